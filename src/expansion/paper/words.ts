/** Words as the paper's method compares them. */

import { intern } from '../../building-blocks/intern.js';
import { native } from '../../runtime/native.js';

/** The shapes of words, one bit each, so that a number is a set of them. */
export const PUNCTUATION = 0;
export const LOWER_CASE = 1;
export const CAPITALISED = 2;
const NUMBER = 4;
/** Of a script without case. */
const UNCASED = 8;

/** Two ids that no word has. One marks the edge of a sentence, and the other replaces a mention in its context. */
export const BOUNDARY = 0;
export const MASK = 1;

/** A word as the method sees it. */
export interface Word {
  readonly id: number;
  readonly shape: number;
}

/** What a normalised word shares with its variants in case, accents and number. Never empty. */
export const foldWord = (form: string): string => native.foldTerm(form) || form;

function shapeOf(form: string): number {
  if (/\p{Lu}/u.test(form)) return CAPITALISED;
  if (/\p{Ll}/u.test(form)) return LOWER_CASE;
  if (/\p{L}/u.test(form)) return UNCASED;
  return /\p{N}/u.test(form) ? NUMBER : PUNCTUATION;
}

/** Numbers words so that variants share an id. */
export class FoldedWords {
  /** The folded form of each id. Joined, these are the key of a term however it is cut into words. */
  readonly keys: string[] = ['\n', '\n'];
  readonly #ids = new Map<string, number>();
  readonly #words = new Map<string, Word>();

  /** The word that a normalised form spells. */
  describe(form: string): Word {
    let word = this.#words.get(form);
    if (!word) {
      const key = foldWord(form);
      word = { id: intern(this.#ids, key, MASK + 1), shape: shapeOf(form) };
      this.keys[word.id] = key;
      this.#words.set(form, word);
    }
    return word;
  }
}
