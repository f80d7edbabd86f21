/** `lexmine glossary` over the encyclopedia, against the two commands whose work it joins. */
import { join } from 'node:path';
import { type Bench, brief, costs, type Figure, timesAsLong } from '../case.ts';
import { encyclopedia } from '../data.ts';
import { lexmine, type Usage } from '../process.ts';

/** The faster of two runs, since the sides differ by little more than one run does from the next. */
async function faster(...args: string[]): Promise<Usage> {
  const [first, second] = [await lexmine(...args), await lexmine(...args)];
  return first.seconds < second.seconds ? first : second;
}

export default async function* (bench: Bench): AsyncIterable<Figure> {
  if (!bench.data) return;
  const { path, words } = encyclopedia(bench, bench.data);
  const usage = await faster('glossary', path, '--format', 'jsonl');
  if (usage.lines === 0) throw new Error('the glossary is empty');
  const index = await faster('index', path, '--out', join(bench.scratch, 'encyclopedia.index'));
  const define = await faster('define', path, '--format', 'jsonl');
  const work = `\`glossary\` of ${brief(words)} words`;
  const theirs = index.seconds + define.seconds;
  yield timesAsLong({ key: 'glossaryParts', work, against: '`index` and then `define`', ours: usage.seconds, theirs });
  yield* costs('glossary', work, usage);
}
