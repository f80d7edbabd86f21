import { isPlainUnit, normalizeToken } from './normalize.js';

const LINE_FEED = 0x0a;
const HYPHEN = 0x2d;

/** Numbers the distinct tokens of a batch, without making a string for any but those that need normalising. */
export class Vocabulary {
  /** Open addressing, at most half full. A slot is three numbers: hash, id + 1 (0 when free), offset in `#units`. */
  #slots = new Int32Array(3 * 256);
  #mask = 255;
  #count = 0;
  /** Every spelling, followed by a line feed. */
  #units = new Uint16Array(1024);
  #unitCount = 0;
  /** The start and end in `#units` of each spelling that normalising may change. */
  readonly #unusual: number[] = [];

  idOf(text: string, start: number, end: number): number {
    let hash = 0;
    for (let at = start; at < end; at++) hash = Math.imul(hash ^ text.charCodeAt(at), 0x2c1b3c6d) ^ (hash >>> 15);
    const slots = this.#slots;
    const units = this.#units;
    for (let index = (hash ^ (hash >>> 13)) & this.#mask; ; index = (index + 1) & this.#mask) {
      const slot = 3 * index;
      if (slots[slot + 1] === 0) return this.#add(text, start, end, hash, slot);
      if (slots[slot] !== hash) continue;
      let unit = slots[slot + 2];
      let at = start;
      while (at < end && units[unit] === text.charCodeAt(at)) {
        at++;
        unit++;
      }
      if (at === end && units[unit] === LINE_FEED) return slots[slot + 1] - 1;
    }
  }

  /** The spellings by id, and their normalised words, each followed by a line feed. */
  lines(language: string): { spellings: string; words: string } {
    const spellings = Buffer.from(this.#units.buffer, 0, 2 * this.#unitCount).toString('utf16le');
    const parts: string[] = [];
    let copied = 0;
    for (let index = 0; index < this.#unusual.length; index += 2) {
      const start = this.#unusual[index];
      const end = this.#unusual[index + 1];
      parts.push(spellings.slice(copied, start), normalizeToken(spellings.slice(start, end), language));
      copied = end;
    }
    return { spellings, words: parts.join('') + spellings.slice(copied) };
  }

  #add(text: string, start: number, end: number, hash: number, slot: number): number {
    const first = this.#unitCount;
    if (first + end - start >= this.#units.length) {
      const larger = new Uint16Array(4 * this.#units.length);
      larger.set(this.#units);
      this.#units = larger;
    }
    const units = this.#units;
    let next = first;
    let isPlain = text.charCodeAt(start) !== HYPHEN;
    for (let at = start; at < end; at++) {
      units[next] = text.charCodeAt(at);
      isPlain &&= isPlainUnit(units[next]);
      next++;
    }
    if (!isPlain) this.#unusual.push(first, next);
    units[next] = LINE_FEED;
    this.#unitCount = next + 1;
    this.#slots[slot] = hash;
    this.#slots[slot + 1] = ++this.#count;
    this.#slots[slot + 2] = first;
    if (2 * this.#count > this.#mask) this.#grow();
    return this.#count - 1;
  }

  #grow(): void {
    const old = this.#slots;
    const slots = new Int32Array(4 * old.length);
    const mask = 4 * this.#mask + 3;
    for (let slot = 0; slot < old.length; slot += 3) {
      if (old[slot + 1] === 0) continue;
      let index = (old[slot] ^ (old[slot] >>> 13)) & mask;
      while (slots[3 * index + 1] !== 0) index = (index + 1) & mask;
      for (let field = 0; field < 3; field++) slots[3 * index + field] = old[slot + field];
    }
    this.#slots = slots;
    this.#mask = mask;
  }
}
