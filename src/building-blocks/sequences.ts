/** Token sequences, as users hold them and as the core takes them. */
import { LexmineError } from '../runtime/errors.js';
import type { Native } from '../runtime/native.js';
import { firstAtOrAfter } from '../text/tokens.js';
import type { IdLists } from './id-lists.js';

/** Sequences of words, such as `[['rivers', 'such', 'as']]`. Words are compared exactly. */
export type WordSequences = readonly (readonly string[])[];

/** A stretch of a batch, small enough to prepare and copy in a few milliseconds. */
export type Stretch = Native.PpmSequences;

const STRETCH_IDS = 1 << 18;
const STRETCH_WORDS = 1 << 15;

export function* packedStretches({ ids, ends }: IdLists): Generator<Stretch> {
  if (!(ids instanceof Uint32Array && ends instanceof Uint32Array)) {
    throw new LexmineError('INVALID_ARGUMENT', 'give arrays of words, or ids and ends as two Uint32Arrays');
  }
  if ((ends.at(-1) ?? 0) !== ids.length) {
    throw new LexmineError('INVALID_ARGUMENT', `the last of ends must be the number of ids, ${ids.length}`);
  }
  for (let first = 0; first < ends.length; ) {
    const origin = first === 0 ? 0 : ends[first - 1];
    const last = firstAtOrAfter(ends, origin + STRETCH_IDS, first, Math.min(first + STRETCH_IDS, ends.length - 1));
    yield { ids: ids.subarray(origin, ends[last]), ends: ends.subarray(first, last + 1), origin };
    first = last + 1;
  }
}

export function* wordStretches(sequences: WordSequences, idOf: (word: string) => number): Generator<Stretch> {
  for (let next = 0; next < sequences.length; ) {
    const [ids, ends]: number[][] = [[], []];
    while (next < sequences.length && ids.length + ends.length < STRETCH_WORDS) {
      const sequence = sequences[next++];
      if (!Array.isArray(sequence)) {
        throw new LexmineError('INVALID_ARGUMENT', `sequence ${next - 1} is not an array; split each text into words`);
      }
      for (const word of sequence) ids.push(idOf(word));
      ends.push(ids.length);
    }
    yield { ids: new Uint32Array(ids), ends: new Uint32Array(ends), origin: 0 };
  }
}
