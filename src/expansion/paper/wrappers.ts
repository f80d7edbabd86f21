/** Wrappers: the regular expressions `L L (mention) R R?` over words, made from the seeds' occurrences. */
import { BOUNDARY, CAPITALISED, FUNCTION_WORD, type Lexicon, LOWER_CASE, NUMBER, PUNCTUATION } from './lexicon.js';
import type { Passage, Stretch } from './passages.js';
import { intern } from './sequences.js';

export const T: Record<string, number> = {
  max: 4,
  shape: 1,
  whole: 1,
  right: 0,
  side: 3,
  order: 2,
  literal: 16,
  theta: 0.3,
  restart: 0.15,
  weight: 0,
  inner: 1,
  split: 0,
  docs: 0,
  prune: 0,
  share: 0.2,
  pw: 0,
};

/** A stretch that a wrapper captured. */
export interface Capture extends Stretch {
  readonly wrapper: number;
}

/** Every stretch whose key is one of `keys`. */
export function findOccurrences(passages: readonly Passage[], keys: readonly string[], lexicon: Lexicon): Stretch[] {
  const opens = Uint8Array.from(lexicon.keys, (word) => Number(keys.some((key) => key.startsWith(word))));
  const occurrences: Stretch[] = [];
  for (const passage of passages) {
    const { ids } = passage;
    for (let from = 0; from < ids.length; from++) {
      if (!opens[ids[from]]) continue;
      let read = '';
      for (let to = from + 1; ids[to - 1] !== BOUNDARY; to++) {
        read += lexicon.keys[ids[to - 1]];
        if (keys.includes(read)) occurrences.push({ passage, from, to });
        if (!keys.some((key) => key.startsWith(read))) break;
      }
    }
  }
  return occurrences;
}

export function isWhole({ passage: { shapes, ids }, from, to }: Stretch): boolean {
  if (!(shapes[from] & CAPITALISED)) return true;
  if (T.whole === 2) return shapes[to] !== CAPITALISED;
  return !(shapes[from - 1] === CAPITALISED && ids[from - 2] !== BOUNDARY) && shapes[to] !== CAPITALISED;
}

const pair = (first: number, second: number): number => first * 2 ** 26 + second;

function rightSide({ ids, shapes }: Passage, at: number): number {
  return pair(ids[at], shapes[at] === PUNCTUATION || T.right ? 0 : ids[at + 1]);
}

export class Wrappers {
  readonly #byLeft = new Map<number, Map<number, number>>();
  readonly #numbers = new Map<string, number>();
  readonly #endsLeft: Uint8Array;
  #shapes = 0;

  constructor(occurrences: readonly Stretch[], lexicon: Lexicon) {
    this.#endsLeft = new Uint8Array(lexicon.keys.length);
    const counts = new Map<number, number>();
    let total = 0;
    for (const { passage, from, to } of occurrences) {
      const { ids, shapes } = passage;
      const [left, right] = [pair(ids[from - 2], ids[from - 1]), rightSide(passage, to)];
      const byRight = this.#byLeft.get(left) ?? new Map();
      this.#byLeft.set(left, byRight.set(right, intern(this.#numbers, `${left} ${right}`)));
      this.#endsLeft[ids[from - 1]] = 1;
      if (ids[from - 1] === BOUNDARY) continue;
      total++;
      for (const at of [from, to - 1]) counts.set(shapes[at], (counts.get(shapes[at]) ?? 0) + 0.5);
    }
    for (const [shape, count] of counts) if (count >= T.share * total) this.#shapes |= shape;
    if (!T.shape || !this.#shapes) this.#shapes = 255 & ~FUNCTION_WORD & ~NUMBER;
  }

  get count(): number {
    return this.#numbers.size;
  }

  capture(passage: Passage, captures: Capture[]): void {
    const { ids, shapes } = passage;
    const allowed = this.#shapes;
    for (let from = 2; from < ids.length; from++) {
      const first =
        ids[from - 1] === BOUNDARY && shapes[from] === CAPITALISED ? CAPITALISED | LOWER_CASE : shapes[from];
      if (!this.#endsLeft[ids[from - 1]] || !(first & allowed)) continue;
      const byRight = this.#byLeft.get(pair(ids[from - 2], ids[from - 1]));
      if (!byRight) continue;
      for (let to = from + 1; to <= from + T.max && shapes[to - 1] !== PUNCTUATION; to++) {
        if (!((to - 1 === from && T.pw ? first : shapes[to - 1]) & allowed)) {
          if (T.inner === 0 || (T.inner === 2 && !(allowed & CAPITALISED))) break;
          continue;
        }
        const wrapper = byRight.get(rightSide(passage, to));
        if (wrapper === undefined) continue;
        captures.push({ passage, from, to, wrapper });
        break;
      }
    }
  }
}
