/** Batch compression ratios, as the θ filter asks for them. */
import { type PackedSequences, PpmModel } from 'lexmine';
import { BaselinePpm } from '../../baseline/ppm.ts';
import { BASELINE, type Bench, brief, type Figure, scaled, speedUp } from '../case.ts';
import { requireClose, scaling, stall, time } from '../measure.ts';
import { randomNumbers, zipf } from '../random.ts';

const [ORDER, LITERAL_BITS] = [2, 16];
const VOCABULARY = 50_000;
const SIDE = 5;
const WIDTH = 2 * SIDE + 1;

/** Five words on each side of a mask. Words follow Zipf's law, and one in three is the usual one after the last. */
function contexts(count: number, seed: number): PackedSequences {
  const random = randomNumbers(seed);
  const ids = new Uint32Array(count * WIDTH);
  for (let at = 0; at < ids.length; at++) {
    if (at % WIDTH === SIDE) ids[at] = VOCABULARY;
    else ids[at] = at > 0 && random() < 1 / 3 ? (7 * ids[at - 1] + 3) % 1000 : zipf(random, VOCABULARY);
  }
  return { ids, ends: Uint32Array.from({ length: count }, (_, index) => (index + 1) * WIDTH) };
}

export default async function* (bench: Bench): AsyncIterable<Figure> {
  const [training, batch] = [contexts(2000, 1), contexts(scaled(bench, 1_000_000), 2)];
  const model = await PpmModel.train(training, { order: ORDER, literalBits: LITERAL_BITS });
  const baseline = new BaselinePpm(training, ORDER, LITERAL_BITS);
  const run = (): Promise<Float64Array> => model.compressionRatios(batch);
  const ours = await time(run);
  const theirs = await time(() => baseline.compressionRatios(batch));
  requireClose(BASELINE, ours.result, theirs.result, 1e-6);

  const work = `Compression ratios, ${brief(batch.ends.length)} contexts`;
  yield speedUp({ key: 'ppm', work, against: BASELINE, ours: ours.seconds, theirs: theirs.seconds });
  yield* scaling('ppm', work, run, 5);
  yield await stall('ppm', work, run);
}
