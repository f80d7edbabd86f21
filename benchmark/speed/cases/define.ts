/** `lexmine define` over the encyclopedia, against spaCy doing no more than tag and parse a sample of it. */
import { extractDefinitions } from 'lexmine';
import { type Bench, brief, costs, type Figure, rateRatio } from '../case.ts';
import { encyclopedia } from '../data.ts';
import { scaling, stall } from '../measure.ts';
import { spacyRate } from '../peers.ts';
import { lexmine } from '../process.ts';

export default async function* (bench: Bench): AsyncIterable<Figure> {
  if (!bench.data) return;
  const { path, articles, words } = encyclopedia(bench, bench.data);
  const run = () => lexmine('define', path, '--format', 'jsonl');
  const usage = await run();
  const work = `\`define\` over ${brief(words)} words`;
  if (bench.peers) {
    const paragraphs = articles.flatMap((article) => article.split('\n\n'));
    yield rateRatio({ key: 'definePeer', work, ours: words / usage.seconds, ...spacyRate(bench, paragraphs) });
  }
  yield* costs('define', work, usage);
  yield* scaling('define', work, run, 1);

  let found = 0;
  yield await stall('define', work, async () => {
    for await (const _ of extractDefinitions(path)) found++;
  });
  if (found === 0 || found !== usage.lines) {
    throw new Error(`the library finds ${found} definitions, the command ${usage.lines}`);
  }
}
