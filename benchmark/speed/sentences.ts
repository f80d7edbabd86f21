/** Seeded sentences whose n-grams recur about as those of real text do. */
import type { IdLists } from 'lexmine';
import { randomNumbers, zipf } from './random.ts';

const WORDS = 200_000;
const PHRASES = 1 << 20;

/** Sentences of about 22 words, strung from Zipfian words and stock phrases. `style` favours some of the phrases. */
export function randomSentences(count: number, style = 0): IdLists {
  const random = randomNumbers(1 + style);
  const ids: number[] = [];
  const ends = Uint32Array.from({ length: count }, () => {
    for (const end = ids.length + 6 + 32 * random(); ids.length < end; ) {
      if (random() < 0.7) {
        ids.push(zipf(random, WORDS));
        continue;
      }
      const phrase = zipf(random, PHRASES);
      const spelling = randomNumbers(random() < 0.5 ? phrase : phrase + style * PHRASES);
      for (let word = 0; word < 2 + (phrase % 3); word++) ids.push(zipf(spelling, WORDS));
    }
    return ids.length;
  });
  return { ids: new Uint32Array(ids), ends };
}

/** The list at `index`. */
export function listAt({ ids, ends }: IdLists, index: number): Uint32Array {
  return ids.subarray(ends[index - 1] ?? 0, ends[index]);
}
