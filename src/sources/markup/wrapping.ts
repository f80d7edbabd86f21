/** Puts together lines that were broken to fit a width. */
import { isEnglishWord } from './english-words.js';

/** Scripts that are written without spaces, with their punctuation. */
const UNSPACED = /[\u2e80-\u30ff\u3400-\u9fff\uf900-\ufaff\uff01-\uff9f\ud840-\ud8bf]/;
/** What follows the slash at which a path or a URL was broken, as against a word after the name of a folder. */
const REST_OF_PATH = /^[\w.-]{0,80}(?:\/|[._-]\w)/;
/** These keep their hyphen before a word that they are not listed with. */
const PREFIXES = ['non', 'anti', 'multi', 'semi', 'quasi', 'pseudo'];
const SENTENCE_END = /[.!?:。！？：．…]["'”’)\]）」』]{0,2}$/;

export const isUnspaced = (character: string): boolean => UNSPACED.test(character);

export const endsSentence = (line: string): boolean => SENTENCE_END.test(line.slice(-3));

/** Whether a line could be the rest of a sentence. */
export const continuesSentence = (line: string): boolean => /^\p{Ll}/u.test(line) || isUnspaced(line.charAt(0));

/** The width in columns of a terminal. */
export function widthOf(line: string): number {
  let width = line.length;
  for (let at = 0; at < line.length; at++) if (line.charCodeAt(at) >= 0x2e80) width++;
  return width;
}

/** Decides how the lines of one document join, by how it spells its words elsewhere. */
export class LineJoiner {
  readonly #text: () => string;
  readonly #isTypeset: boolean;
  #words?: Set<string>;

  /** A typesetter hyphenates any word, while in plain text a hyphen is as likely to be the word's own. */
  constructor(text: () => string, isTypeset: boolean) {
    this.#text = text;
    this.#isTypeset = isTypeset;
  }

  /** Whether the document has a word, which is given in lower case. */
  spells(word: string): boolean {
    this.#words ??= wordsOf(this.#text());
    return this.#words.has(word);
  }

  /** `line` with the end that it has before `next`: a space, nothing, or its hyphen taken off. */
  before(line: string, next: string): string {
    if (isUnspaced(line.slice(-1)) || isUnspaced(next.charAt(0))) return line;
    if (line.endsWith('/') && REST_OF_PATH.test(next)) return line;
    if (line.endsWith('\u00ad')) return line.slice(0, -1);
    if (!/[\p{L}\d][-‐]$/u.test(line.slice(-2)) || /^(?:and|or) /.test(next)) return `${line} `;
    const first = /\p{L}*$/u.exec(line.slice(-40, -1))?.[0].toLowerCase();
    const second = /^\p{L}*/u.exec(next)?.[0].toLowerCase();
    if (!first || !second) return line;
    if (this.spells(`${first}-${second}`)) return line;
    const mayBeSplit = this.#isTypeset || line.endsWith('‐') || this.#isOneWord(first, second, next);
    const isHyphenated = mayBeSplit && continuesSentence(next);
    return isHyphenated || this.spells(first + second) ? line.slice(0, -1) : line;
  }

  /** Whether two parts are syllables: they spell a word, or the first is none and no hyphen follows the second. */
  #isOneWord(first: string, second: string, next: string): boolean {
    if (isEnglishWord(first + second)) return true;
    const isWord = isEnglishWord(first) || this.spells(`${first} `) || PREFIXES.includes(first);
    return first.length > 1 && !isWord && next[second.length] !== '-';
  }
}

/** Each `word` of a text, each `word-word`, and `word ` with its space for each word that a space follows. */
function wordsOf(text: string): Set<string> {
  const words = new Set<string>();
  for (const [word, after] of text.toLowerCase().matchAll(/\p{L}+(?=(-\p{L}+| )?)/gu)) {
    words.add(word);
    if (after) words.add(word + after);
  }
  return words;
}
