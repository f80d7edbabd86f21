/** `lexmine score`: its start-up on one sentence, and sentences from the web against spaCy tagging and parsing them. */
import { join } from 'node:path';
import { scoreSentences } from 'lexmine';
import { type Bench, brief, costs, type Figure, rateRatio } from '../case.ts';
import { countWords, gzippedLines, sample, sentenceFile } from '../data.ts';
import { scaling, stall, time } from '../measure.ts';
import { spacyRate } from '../peers.ts';
import { lexmine, type Usage } from '../process.ts';

/** Returns the scoring of some sentences by the command, which throws unless each gets a result. */
function scoring(bench: Bench, sentences: readonly string[], ...flags: string[]): () => Promise<Usage> {
  const file = sentenceFile(bench, 'sentences.jsonl', sentences);
  return async () => {
    const usage = await lexmine('score', file, ...flags);
    if (usage.lines !== sentences.length) throw new Error(`${usage.lines} results for ${sentences.length} sentences`);
    return usage;
  };
}

export default async function* (bench: Bench): AsyncIterable<Figure> {
  const one = await time(scoring(bench, ['A glacier is a body of dense ice that moves under its own weight.']), 5);
  yield { key: 'scoreOne', work: '`score` on one sentence, whole process', value: one.seconds, unit: 's' };
  if (!bench.data) return;

  const sentences = sample(gzippedLines(join(bench.data, 'en/web-sentences.txt.gz')), bench.scale);
  const words = countWords(sentences);
  const work = `\`score\` of ${brief(sentences.length)} sentences, ${brief(words)} words`;
  // A few of these sentences are not English, and would be reported.
  const run = scoring(bench, sentences, '--lang', 'en');
  const usage = await run();
  if (bench.peers)
    yield rateRatio({ key: 'scorePeer', work, ours: words / usage.seconds, ...spacyRate(bench, sentences) });
  yield* costs('score', work, usage);
  yield* scaling('score', work, run, 1);
  yield await stall('score', work, () => scoreSentences(sentences, { language: 'en' }));
}
