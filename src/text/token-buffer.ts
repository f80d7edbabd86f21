import { classAt, SPACE } from './characters.js';
import { tokenEnd } from './scanner.js';
import { Vocabulary } from './vocabulary.js';

/** The flag of a token that follows a space. */
export const SPACE_BEFORE = 1;

const FIRST_CAPACITY = 512;
/** Two 30-bit integers hold this many letters of six bits. */
const MAX_PACKED_LETTERS = 10;

/** Plain words met lately, by any buffer. A slot is a word's two integers, the buffer's serial and the word's id. */
const RECENT_BITS = 13;
const recent = new Int32Array(4 << RECENT_BITS);
let serials = 0;

/** Tokens as parallel arrays, of which the first `count` entries are in use. */
export class TokenBuffer {
  readonly vocabulary = new Vocabulary();
  ids: Uint32Array = new Uint32Array(FIRST_CAPACITY);
  starts: Uint32Array = new Uint32Array(FIRST_CAPACITY);
  ends: Uint32Array = new Uint32Array(FIRST_CAPACITY);
  flags: Uint8Array = new Uint8Array(FIRST_CAPACITY);
  count = 0;
  readonly #serial = ++serials | 0;

  /**
   * Adds the token at `from`, or a run of up to `most` plain words, none of which can end a sentence. No token crosses
   * `limit`. Returns the offset to go on from.
   */
  scan(text: string, from: number, limit: number, most: number): number {
    if (this.count + most > this.ids.length) this.#grow();
    const flag = from > 0 && classAt(text, from - 1) === SPACE ? SPACE_BEFORE : 0;
    const resumed = isAsciiLetter(text.charCodeAt(from)) ? this.#scanPlainWords(text, from, limit, most, flag) : from;
    if (resumed > from) return resumed;
    const end = Math.min(tokenEnd(text, from), limit);
    this.#push(this.vocabulary.idOf(text, from, end), from, end, flag);
    return end;
  }

  /**
   * Three English tokens in four are short runs of ASCII letters that a space or a comma ends. Such a word is packed
   * into two integers as it is read, and these find its id with no second look at the text.
   */
  #scanPlainWords(text: string, from: number, limit: number, most: number, firstFlag: number): number {
    const serial = this.#serial;
    let start = from;
    for (let taken = 0; taken < most; taken++) {
      const stop = Math.min(limit, start + MAX_PACKED_LETTERS + 1);
      let high = 0;
      let low = 0;
      let unit = 0;
      let end = start;
      for (; end < stop; end++) {
        unit = text.charCodeAt(end);
        if (!isAsciiLetter(unit)) break;
        high = (high << 6) | (low >>> 24);
        low = ((low & 0xffffff) << 6) | (unit & 0x3f);
      }
      if (end === start || (unit !== 0x20 && unit !== 0x2c)) break;
      const slot = 4 * (Math.imul(low ^ Math.imul(high, 0x2c1b3c6d), 0x9e3779b1) >>> (32 - RECENT_BITS));
      if (recent[slot] !== low || recent[slot + 1] !== high || recent[slot + 2] !== serial) {
        recent[slot] = low;
        recent[slot + 1] = high;
        recent[slot + 2] = serial;
        recent[slot + 3] = this.vocabulary.idOf(text, start, end);
      }
      this.#push(recent[slot + 3], start, end, taken === 0 ? firstFlag : SPACE_BEFORE);
      start = unit === 0x20 ? end + 1 : end;
    }
    return start;
  }

  #push(id: number, start: number, end: number, flag: number): void {
    const index = this.count++;
    this.ids[index] = id;
    this.starts[index] = start;
    this.ends[index] = end;
    this.flags[index] = flag;
  }

  /** Grows eightfold until a full batch fits, so that few tokens are ever copied. */
  #grow(): void {
    const length = this.ids.length * (this.ids.length < 1 << 18 ? 8 : 2);
    const moved = <T extends Uint8Array | Uint32Array>(old: T, larger: T): T => {
      larger.set(old);
      return larger;
    };
    this.ids = moved(this.ids, new Uint32Array(length));
    this.starts = moved(this.starts, new Uint32Array(length));
    this.ends = moved(this.ends, new Uint32Array(length));
    this.flags = moved(this.flags, new Uint8Array(length));
  }
}

function isAsciiLetter(unit: number): boolean {
  return ((unit | 0x20) - 0x61) >>> 0 < 26;
}
