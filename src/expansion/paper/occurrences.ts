/** Finds the seeds in the text, and what they look like there. */

import type { Mention, Passage } from './passages.js';
import { BOUNDARY, type FoldedWords } from './words.js';

/** A shape counts if this share of the seeds' words have it. A rarer one is an accident, as `Apple` is among fruits. */
const MIN_SHAPE_SHARE = 0.2;

/** An occurrence of the seed whose number is `seed`. */
export interface Occurrence extends Mention {
  readonly seed: number;
}

/** Matches keys, not words: in Japanese and Chinese the same name is not always cut in the same places. */
export class SeedFinder {
  /** Each seed's number under its keys. */
  readonly #seeds: ReadonlyMap<string, number>;
  readonly #prefixes: ReadonlySet<string>;
  readonly #keys: readonly string[];
  /** By id, whether a seed may start with the word. */
  readonly #opens: readonly boolean[];

  constructor(seeds: ReadonlyMap<string, number>, { keys }: FoldedWords) {
    const prefixes = [...seeds.keys()].flatMap((key) => key.split('').map((_, last) => key.slice(0, last + 1)));
    [this.#seeds, this.#prefixes, this.#keys] = [seeds, new Set(prefixes), keys];
    this.#opens = keys.map((key) => this.#prefixes.has(key));
  }

  find(passage: Passage): Occurrence[] {
    const { ids } = passage;
    const occurrences: Occurrence[] = [];
    for (let from = 0; from < ids.length; from++) {
      if (!this.#opens[ids[from]]) continue;
      for (let to = from + 1, key = this.#keys[ids[from]]; this.#prefixes.has(key); key += this.#keys[ids[to++]]) {
        const seed = this.#seeds.get(key);
        if (seed !== undefined) occurrences.push({ passage, from, to, seed });
      }
    }
    return occurrences;
  }
}

/** The shapes that the seeds' first and last words usually have. A sentence's first word says little about case. */
export function usualShapes(occurrences: readonly Occurrence[]): number {
  const within = occurrences.filter(({ passage, from }) => passage.ids[from - 1] !== BOUNDARY);
  const sample = within.length > 0 ? within : occurrences;
  const counts = new Map<number, number>();
  for (const { passage, from, to } of sample) {
    for (const shape of [passage.shapes[from], passage.shapes[to - 1]]) counts.set(shape, (counts.get(shape) ?? 0) + 1);
  }
  let shapes = 0;
  for (const [shape, count] of counts) if (count >= MIN_SHAPE_SHARE * 2 * sample.length) shapes |= shape;
  return shapes;
}
