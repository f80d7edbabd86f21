/** SVM training on rows of mined patterns. Each side runs at the coarsest tolerance that comes near the optimum. */

import { EmergingPatterns, type IdLists, LinearSvm } from 'lexmine';
import { type Bench, brief, type Figure, scaled, speedUp } from '../case.ts';
import { scratchFile } from '../data.ts';
import { time } from '../measure.ts';
import { runPeer } from '../peers.ts';
import { randomSentences } from '../sentences.ts';

const C = 0.1;
/** How far above the optimum, as a share of it, the racing runs may stop. */
const GAP = 1e-3;
/** How far apart the two optima may be. */
const AGREEMENT = 1e-5;
const TOLERANCES = Array.from({ length: 16 }, (_, step) => 2 / 2 ** step);

interface Report {
  readonly optimum: number;
  /** The objective of our weights, as the peer's script computes it. */
  readonly ours: number;
  readonly seconds: Record<string, number>;
}

/** A third of the rows are positive, as in the paper. */
async function examples(size: number): Promise<{ rows: IdLists; labels: Uint8Array }> {
  const positives = Math.ceil(size / 3);
  const [first, second] = [randomSentences(positives, 1), randomSentences(size - positives, 2)];
  const patterns = await EmergingPatterns.mine(first, second, {
    ngram: { growth: 1.2 },
    subsequence: { support: 2e-4 },
  });
  const ids = new Uint32Array(first.ids.length + second.ids.length);
  ids.set(first.ids);
  ids.set(second.ids, first.ids.length);
  const ends = Uint32Array.from([...first.ends, ...second.ends.map((end) => end + first.ids.length)]);
  return { rows: await patterns.match({ ids, ends }), labels: new Uint8Array(size).fill(1, 0, positives) };
}

export default async function* (bench: Bench): AsyncIterable<Figure> {
  if (!bench.peers) return;
  const { rows, labels } = await examples(Math.max(100, scaled(bench, 500_000)));
  const train = (tolerance: number): Promise<LinearSvm> => LinearSvm.train(rows, labels, { c: C, tolerance });
  const best = await train(1e-3);
  const weights = Float32Array.from([...best.weights, best.bias]);
  for (const [name, array] of Object.entries({ ...rows, labels, weights })) {
    scratchFile(bench, `${name}.bin`, array);
  }
  const { optimum, ours, seconds } = runPeer<Report>('pypi', 'svm.py', [bench.scratch, C, GAP, ...TOLERANCES]);
  if (![ours, best.objective].every((objective) => Math.abs(objective / optimum - 1) <= AGREEMENT)) {
    throw new Error(`liblinear reaches ${optimum}; lexmine reports ${best.objective}, and its weights give ${ours}`);
  }

  const [[solver, theirs]] = Object.entries(seconds).sort(([, a], [, b]) => a - b);
  const [work, against] = [`SVM training, ${brief(labels.length)} rows`, `liblinear (${solver}, its faster solver)`];
  for (const tolerance of TOLERANCES) {
    if ((await train(tolerance)).objective > optimum * (1 + GAP)) continue;
    const ours = (await time(() => train(tolerance), 2)).seconds;
    yield speedUp({ key: 'svmPeer', work, against, ours, theirs });
    return;
  }
  throw new Error(`lexmine did not come within ${GAP} of the optimum`);
}
