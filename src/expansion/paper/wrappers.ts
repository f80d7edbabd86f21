/**
 * Wrappers: regular expressions over words, of the form `L L (mention) R R?`, made from the seeds' occurrences.
 * Together they are one automaton, keyed by the left side and then the right, so one pass matches them all.
 * `expressions.ts` writes each as a `RegExp` over characters.
 */

import { type Occurrence, usualShapes } from './occurrences.js';
import type { Mention, Passage } from './passages.js';
import { BOUNDARY, CAPITALISED, type FoldedWords, LOWER_CASE, PUNCTUATION } from './words.js';

/** The most words in a mention, unless a seed has more. */
export const MAX_WORDS = 4;
/** `van`, `de` and their like are at most this long. */
const MAX_PARTICLE_LENGTH = 3;

/** A mention with the number of the wrapper around it. */
interface Capture extends Mention {
  readonly wrapper: number;
}

/** Two ids as one exact number. A `Map` holds fewer than 2^26 keys, so every id is below that. */
const pair = (first: number, second: number): number => first * 2 ** 26 + second;

const leftSide = ({ ids }: Passage, from: number): number => pair(ids[from - 2], ids[from - 1]);

/** One token if that is punctuation, else two. */
const rightSide = ({ ids, shapes }: Passage, to: number): number =>
  pair(ids[to], shapes[to] === PUNCTUATION ? BOUNDARY : ids[to + 1]);

/** Names the wrapper around a mention, in the same way in every run. */
export const wrapperKey = ({ passage, from, to }: Mention): string =>
  `${leftSide(passage, from)} ${rightSide(passage, to)}`;

export class Wrappers {
  /** The occurrences that produced the wrappers: those of the seeds' usual shape. */
  readonly producers: (Occurrence & Capture)[] = [];
  readonly #byLeft = new Map<number, Map<number, number>>();
  /** By id, whether a left side ends with the word, which spares most positions the look-up. */
  readonly #endsLeft: Uint8Array;
  readonly #keys: readonly string[];
  /** What the words of a mention may look like. */
  readonly #shapes: number;
  #maxWords = MAX_WORDS;

  constructor(occurrences: readonly Occurrence[], { keys }: FoldedWords) {
    [this.#keys, this.#endsLeft, this.#shapes] = [keys, new Uint8Array(keys.length), usualShapes(occurrences)];
    let count = 0;
    for (const occurrence of occurrences) {
      const { passage, from, to } = occurrence;
      if (!this.#fits(passage, from) && !this.#fits(passage, to - 1)) continue;
      const [left, right] = [leftSide(passage, from), rightSide(passage, to)];
      const byRight = this.#byLeft.get(left) ?? new Map<number, number>();
      const wrapper = byRight.get(right) ?? count++;
      this.#byLeft.set(left, byRight.set(right, wrapper));
      this.#endsLeft[passage.ids[from - 1]] = 1;
      this.#maxWords = Math.max(this.#maxWords, to - from);
      this.producers.push({ ...occurrence, wrapper });
    }
  }

  /** At each position, the shortest mention that a wrapper brackets. */
  capture(passage: Passage): Capture[] {
    const { ids } = passage;
    const captures: Capture[] = [];
    for (let from = 2; from < ids.length; from++) {
      if (!this.#endsLeft[ids[from - 1]] || !this.#fits(passage, from)) continue;
      const byRight = this.#byLeft.get(leftSide(passage, from));
      for (let to = from + 1; byRight && to <= from + this.#maxWords; to++) {
        if (!this.#fits(passage, to - 1)) {
          if (this.#isParticle(passage, to - 1)) continue;
          break;
        }
        const wrapper = byRight.get(rightSide(passage, to));
        if (wrapper === undefined) continue;
        captures.push({ passage, from, to, wrapper });
        break;
      }
    }
    return captures;
  }

  /** Whether a word has one of the seeds' shapes. The capital of a sentence's first word may hide a lower-case word. */
  #fits({ ids, shapes }: Passage, at: number): boolean {
    const opens = shapes[at] === CAPITALISED && ids[at - 1] === BOUNDARY;
    return ((opens ? CAPITALISED | LOWER_CASE : shapes[at]) & this.#shapes) !== 0;
  }

  /** Whether a word may stand inside a name, as in `Bay of Bengal` and `Vincent van Gogh`. */
  #isParticle({ ids, shapes }: Passage, at: number): boolean {
    const key = this.#keys[ids[at]];
    const joins = key === 'of' || (shapes[at] === LOWER_CASE && key.length <= MAX_PARTICLE_LENGTH);
    return joins && this.#shapes === CAPITALISED;
  }
}
