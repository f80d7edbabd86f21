import { intern } from './sequences.js';

/** The shapes of words, one bit each, so that a number is a set of them. */
export const PUNCTUATION = 0;
export const FUNCTION_WORD = 1;
export const NUMBER = 2;
export const LOWER_CASE = 4;
export const CAPITALISED = 8;
/** Of a script without case. */
export const UNCASED = 16;

/** Ids that no word has: the edge of a sentence, and what stands for a mention in its context. */
export const BOUNDARY = 0;
export const MASK = 1;

const FUNCTION_WORDS = new Set(
  `the a an and or nor 's of in on at to for from by with as is are was were be been has have had it its this that these
  those which who he she they his her their not but also such other others including etc more most some many both all
  than then there when where while will would can may one two into between however so if only`.split(/\s+/),
);

/** A word as the method sees it. */
export interface Word {
  readonly id: number;
  readonly shape: number;
}

/** Numbers words so that variants in case, accents and number share an id. */
export class Lexicon {
  readonly #ids = new Map<string, number>();
  /** The folded form of each id. Joined, these are the key of a term however it is cut into words. */
  readonly keys: string[] = ['\n', '\n'];

  describe(words: readonly string[], _language: string): Word[] {
    return words.map((word) => {
      const lower = word.toLowerCase();
      const key = lower.length > 3 ? lower.replace(/(?<![siu])s$/, '') : lower;
      const id = intern(this.#ids, key, MASK + 1);
      this.keys[id] = key;
      if (FUNCTION_WORDS.has(lower) || /^[ぁ-ゟ]+$/.test(word)) return { id, shape: FUNCTION_WORD };
      if (!/\p{L}/u.test(word)) return { id, shape: /\p{N}/u.test(word) ? NUMBER : PUNCTUATION };
      return { id, shape: word !== lower ? CAPITALISED : /\p{Ll}/u.test(word) ? LOWER_CASE : UNCASED };
    });
  }
}
