/** `lexmine glossary` over the encyclopedia, against the two commands whose work it joins. */
import { join } from 'node:path';
import { type Bench, brief, type Figure, speedUp } from '../case.ts';
import { lexmine } from '../command.ts';
import { encyclopedia } from '../data.ts';
import { time } from '../measure.ts';

export default async function* (bench: Bench): AsyncIterable<Figure> {
  if (!bench.data) return;
  const { path, words } = encyclopedia(bench, bench.data);
  const { seconds: ours, result } = await time(() => lexmine('glossary', path, '--format', 'jsonl'), 1);
  if (result.output === '') throw new Error('the glossary is empty');
  const { seconds: theirs } = await time(async () => {
    await lexmine('index', path, '--out', join(bench.scratch, 'encyclopedia.index'));
    await lexmine('define', path, '--format', 'jsonl');
  }, 1);
  const work = `\`glossary\` of ${brief(words)} words`;
  yield speedUp({ key: 'glossaryParts', work, against: '`index` and then `define`', ours, theirs, target: 1 / 1.15 });
  yield { key: 'glossaryMemory', work: `${work}: peak memory`, value: result.peakMegabytes, unit: 'MB' };
}
