import { normalizeToken } from './normalize.js';

/** Numbers the distinct tokens of a batch. A string is made only the first time a spelling is seen. */
export class Vocabulary {
  readonly spellings: string[] = [];
  /** Open addressing, at most half full. A slot is three numbers: hash, id + 1 (0 when free), offset in `#units`. */
  #slots = new Int32Array(3 * 1024);
  #mask = 1023;
  /** Each spelling's length, then its code units. */
  #units = new Uint16Array(4096);
  #unitCount = 0;

  idOf(text: string, start: number, end: number): number {
    let hash = 0;
    for (let at = start; at < end; at++) hash = Math.imul(hash ^ text.charCodeAt(at), 0x2c1b3c6d) ^ (hash >>> 15);
    const slots = this.#slots;
    const units = this.#units;
    for (let index = (hash ^ (hash >>> 13)) & this.#mask; ; index = (index + 1) & this.#mask) {
      const slot = 3 * index;
      if (slots[slot + 1] === 0) return this.#add(text, start, end, hash, slot);
      let unit = slots[slot + 2];
      if (slots[slot] !== hash || units[unit++] !== end - start) continue;
      let at = start;
      while (at < end && units[unit++] === text.charCodeAt(at)) at++;
      if (at === end) return slots[slot + 1] - 1;
    }
  }

  /** The normalised form of every spelling, by id. */
  words(language: string): string[] {
    return this.spellings.map((spelling) => normalizeToken(spelling, language));
  }

  #add(text: string, start: number, end: number, hash: number, slot: number): number {
    const count = this.spellings.push(text.slice(start, end));
    this.#slots[slot] = hash;
    this.#slots[slot + 1] = count;
    this.#slots[slot + 2] = this.#unitCount;
    if (this.#unitCount + end - start >= this.#units.length) {
      const units = new Uint16Array(2 * this.#units.length);
      units.set(this.#units);
      this.#units = units;
    }
    this.#units[this.#unitCount++] = end - start;
    for (let at = start; at < end; at++) this.#units[this.#unitCount++] = text.charCodeAt(at);
    if (2 * count > this.#mask) this.#grow();
    return count - 1;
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
