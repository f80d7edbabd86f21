/** `lexmine define` over the encyclopedia, against spaCy doing no more than tag and parse a sample of it. */
import { extractDefinitions } from 'lexmine';
import { type Bench, brief, type Figure, rateRatio, scaled } from '../case.ts';
import { lexmine } from '../command.ts';
import { countWords, encyclopedia, sample } from '../data.ts';
import { scaling, stall, time } from '../measure.ts';
import { SPACY_MODELS } from '../peers.ts';
import { parseWithSpacy } from '../spacy.ts';

/** spaCy would need a quarter of an hour for the whole. */
const SAMPLE_WORDS = 300_000;

export default async function* (bench: Bench): AsyncIterable<Figure> {
  if (!bench.data) return;
  const { path, articles, words } = encyclopedia(bench, bench.data);
  const run = () => lexmine('define', path, '--format', 'jsonl');
  const { seconds, result } = await time(run, 1);
  const work = `\`define\` over ${brief(words)} words`;
  if (bench.peers) {
    const paragraphs = articles.flatMap((article) => article.split('\n\n'));
    const texts = sample(paragraphs, scaled(bench, SAMPLE_WORDS) / words);
    const theirs = countWords(texts) / parseWithSpacy(bench, SPACY_MODELS.en, texts).seconds;
    const against = `spaCy tagging and parsing ${brief(countWords(texts))} of them`;
    yield rateRatio({ key: 'definePeer', work, against, ours: words / seconds, theirs, target: 40 });
  }
  yield { key: 'defineSeconds', work: `${work}, whole process`, value: seconds, unit: 's' };
  yield { key: 'defineMemory', work: `${work}: peak memory`, value: result.peakMegabytes, unit: 'MB' };
  yield* scaling('define', work, run, 1);

  let found = 0;
  yield await stall('define', work, async () => {
    for await (const _ of extractDefinitions(path)) found++;
  });
  const printed = result.output.split('\n').length - 1;
  if (found === 0 || found !== printed)
    throw new Error(`the library finds ${found} definitions, the command ${printed}`);
}
