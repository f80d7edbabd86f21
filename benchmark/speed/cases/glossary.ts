/** `lexmine glossary` over the encyclopedia, against the two commands whose work it joins. */
import { join } from 'node:path';
import { type Bench, brief, costs, type Figure, timesAsLong } from '../case.ts';
import { encyclopedia } from '../data.ts';
import { lexmine } from '../process.ts';

export default async function* (bench: Bench): AsyncIterable<Figure> {
  if (!bench.data) return;
  const { path, words } = encyclopedia(bench, bench.data);
  const usage = await lexmine('glossary', path, '--format', 'jsonl');
  if (usage.lines === 0) throw new Error('the glossary is empty');
  const index = await lexmine('index', path, '--out', join(bench.scratch, 'encyclopedia.index'));
  const define = await lexmine('define', path, '--format', 'jsonl');
  const work = `\`glossary\` of ${brief(words)} words`;
  const theirs = index.seconds + define.seconds;
  yield timesAsLong({ key: 'glossaryParts', work, against: '`index` and then `define`', ours: usage.seconds, theirs });
  yield* costs('glossary', work, usage);
}
