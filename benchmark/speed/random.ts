/** Seeded inputs, the same on every run. */

/** Numbers in [0, 1), by mulberry32. */
export function randomNumbers(seed: number): () => number {
  let state = seed;
  return () => {
    state = (state + 0x6d2b79f5) | 0;
    let mixed = Math.imul(state ^ (state >>> 15), state | 1);
    mixed ^= mixed + Math.imul(mixed ^ (mixed >>> 7), mixed | 61);
    return ((mixed ^ (mixed >>> 14)) >>> 0) / 2 ** 32;
  };
}

/** A rank below `size` by Zipf's law, as the frequencies of words have it. */
export function zipf(random: () => number, size: number): number {
  return Math.floor((size + 1) ** random()) - 1;
}
