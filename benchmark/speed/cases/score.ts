/** `lexmine score`: its start-up on one sentence, and a batch of sentences from the web. */
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { scoreSentences } from 'lexmine';
import { type Bench, brief, type Figure } from '../case.ts';
import { lexmine } from '../command.ts';
import { gzippedLines, sample } from '../data.ts';
import { scaling, stall, time } from '../measure.ts';

/** Returns the scoring of some sentences by the command, which throws unless each gets a result. */
function scoring({ scratch }: Bench, sentences: readonly string[], ...flags: string[]): () => Promise<void> {
  const file = join(scratch, 'sentences.jsonl');
  writeFileSync(file, sentences.map((text) => `${JSON.stringify({ text })}\n`).join(''));
  return async () => {
    const results = (await lexmine('score', file, ...flags)).output.split('\n').length - 1;
    if (results !== sentences.length) throw new Error(`${results} results for ${sentences.length} sentences`);
  };
}

export default async function* (bench: Bench): AsyncIterable<Figure> {
  const one = await time(scoring(bench, ['A glacier is a body of dense ice that moves under its own weight.']), 5);
  yield { key: 'scoreOne', work: '`score` on one sentence, whole process', value: one.seconds, unit: 's', target: 0.3 };
  if (!bench.data) return;

  const sentences = sample(gzippedLines(join(bench.data, 'en/web-sentences.txt.gz')), bench.scale);
  const work = `\`score\` of ${brief(sentences.length)} sentences`;
  // A few of these sentences are not English, and would be reported.
  yield* scaling('score', work, scoring(bench, sentences, '--lang', 'en'), 1);
  yield await stall('score', work, () => scoreSentences(sentences, { language: 'en' }));
}
