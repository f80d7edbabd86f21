/** Support counting: every frequent n-gram of up to four words, with the number of sentences that hold it. */

import { countNgrams, type IdLists } from 'lexmine';
import { baselineNgrams } from '../../baseline/counting.ts';
import { BASELINE, type Bench, brief, type Figure, scaled, speedUp } from '../case.ts';
import { scratchFile } from '../data.ts';
import { scaling, stall, time } from '../measure.ts';
import { runPeer } from '../peers.ts';
import { listAt, randomSentences } from '../sentences.ts';

/** The paper's threshold for English n-grams. */
const SUPPORT = 5e-5;
const MAX_LENGTH = 4;

function entries(ngrams: IdLists & { counts: Uint32Array }): [string, number][] {
  return Array.from(ngrams.counts, (count, index) => [listAt(ngrams, index).join(' '), count]);
}

function requireSame(rival: string, ours: Map<string, number>, theirs: readonly [string, number][]): void {
  const odd = theirs.find(([ngram, count]) => ours.get(ngram) !== count);
  if (!odd && ours.size === theirs.length && ours.size > 0) return;
  throw new Error(`lexmine and ${rival} disagree: ${ours.size} n-grams against ${theirs.length}, first at ${odd}`);
}

export default async function* (bench: Bench): AsyncIterable<Figure> {
  const size = scaled(bench, 500_000);
  const sentences = randomSentences(size);
  const options = { maxLength: MAX_LENGTH, minCount: Math.max(2, Math.round(SUPPORT * size)) };
  const run = () => countNgrams(sentences, options);
  const { seconds: ours, result } = await time(run);
  const baseline = await time(() => baselineNgrams(sentences, MAX_LENGTH, options.minCount));
  requireSame(BASELINE, new Map(result), entries(baseline.result));
  const [key, work] = ['counting', `Support counting, ${brief(size)} sentences`];
  yield speedUp({ key, work, against: BASELINE, ours, theirs: baseline.seconds });
  yield* scaling(key, work, run, 5);
  yield await stall(key, work, run);
  if (!bench.peers) return;

  // CountVectorizer takes only text, so here both sides start from it.
  const spell = (id: number): string => `w${id.toString(36)}`;
  const texts = Array.from({ length: size }, (_, index) => Array.from(listAt(sentences, index), spell).join(' '));
  const file = scratchFile(bench, 'sentences.txt', texts.join('\n'));
  const fromText = await time(() => countNgrams(texts, options), 1);
  const args = [file, MAX_LENGTH, options.minCount];
  const peer = runPeer<{ seconds: number; counts: [string, number][] }>('pypi', 'counting.py', args);
  const against = 'scikit-learn’s CountVectorizer';
  requireSame(against, new Map(fromText.result), peer.counts);
  yield speedUp({ key: `${key}Peer`, work: `${work} as text`, against, ours: fromText.seconds, theirs: peer.seconds });
}
