/** How a PDF's lines join. A typesetter hyphenates any word, so a hyphen at a line's end goes unless it is the word's own. */
import { isEnglishWord } from '../markup/english-words.js';
import { LineJoiner } from '../markup/wrapping.js';
import type { Line } from './lines.js';

/** The letters before the hyphen, after the end of any word that comes before them in their sentence. */
const FIRST_PART = /(\p{Ll},? )?(\p{L}+)[-‐]$/u;

export class Hyphens {
  readonly #joiner: LineJoiner;
  /** A writer that breaks words with soft hyphens draws a hard one only where the word has it. */
  readonly #hasSoft: boolean;

  constructor(lines: readonly Line[]) {
    this.#hasSoft = lines.some(({ text }) => text.endsWith('\u00ad'));
    this.#joiner = new LineJoiner(() => lines.map(({ text }) => text).join('\n'), true);
  }

  /** `line` with the end that it has before `next`: a space, nothing, or its hyphen taken off. */
  before(line: string, next: string): string {
    const joined = this.#joiner.before(line, next);
    return joined.length < line.length && this.#isOwn(line, next) ? line : joined;
  }

  #isOwn(line: string, next: string): boolean {
    const [, lead, part] = FIRST_PART.exec(line.slice(-40)) ?? [];
    if (!part) return false;
    const [first, second] = [part, /^\p{L}*/u.exec(next)?.[0] ?? ''].map((letters) => letters.toLowerCase());
    if (this.#hasSoft) return true;
    if (this.#joiner.spells(first + second) || isEnglishWord(first + second)) return false;
    // A hyphen after a capital is an abbreviation's own. A capitalised word within a sentence is a name that was broken.
    if (/\p{Lu}$/u.test(part)) return true;
    if (lead && part !== first) return false;
    return isEnglishWord(first) && isEnglishWord(second);
  }
}
