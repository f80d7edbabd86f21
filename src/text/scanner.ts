/** Finds where tokens end, without making a string for each. */
import { asciiAt, CJK, classAt, classOf, DIGIT, LOWER, MARK, SYMBOL, UPPER } from './characters.js';

/** Longer runs are cut, so that a token's cost is bounded. */
export const MAX_TOKEN_LENGTH = 128;

const [HASH, AMPERSAND, APOSTROPHE, PLUS, COMMA, HYPHEN, PERIOD, COLON] = [..."#&'+,-.:"].map((c) => c.charCodeAt(0));

const CLITIC = /(?:n['’]t|['’](?:s|re|ve|ll|d|m))(?![\p{L}\p{N}])/iuy;
const DOTTED = /^(?:\p{L}{1,2}\.)+\p{L}$/u;
const ABBREVIATIONS = new Set(
  `Mr Mrs Ms Dr Prof Rev Hon St Mt Ft Gen Col Lt Sgt Capt Gov Sen Rep Jr Sr Inc Ltd Co Corp Bros No Nos Fig Figs Eq Sec
  Ch Vol Art Jan Feb Apr Aug Sep Sept Oct Nov Dec etc vs v cf al approx ca c b d p pp fig vol viz resp esp incl lit
  pl abbr`.split(/\s+/),
);

/** The end of the token that starts at `start`, which is not a space. */
export function tokenEnd(text: string, start: number): number {
  const first = text.codePointAt(start) as number;
  const kind = classOf(first);
  if (kind >= DIGIT) return wordEnd(text, start);
  let end = start + (first > 0xffff ? 2 : 1);
  if (kind === SYMBOL) {
    const code = asciiAt(text, start);
    if (code === APOSTROPHE && start > 0 && classAt(text, start - 1) >= DIGIT && cliticEnd(text, start)) {
      return cliticEnd(text, start);
    }
    if (code === PERIOD || code === HYPHEN) {
      while (asciiAt(text, end) === code && end - start < MAX_TOKEN_LENGTH) end++;
      // `.NET`, `.profile` and `--force` are words, where a space comes before them.
      const opens = end - start <= 2 && (start === 0 || text.charCodeAt(start - 1) <= 0x20);
      if (opens && classAt(text, end) >= LOWER) return wordEnd(text, end);
    }
  }
  while (classAt(text, end) === MARK && end - start < MAX_TOKEN_LENGTH) end += widthAt(text, end);
  return end;
}

function widthAt(text: string, at: number): number {
  return (text.codePointAt(at) as number) > 0xffff ? 2 : 1;
}

function cliticEnd(text: string, at: number): number {
  CLITIC.lastIndex = at;
  return CLITIC.test(text) ? CLITIC.lastIndex : 0;
}

/** Keeps `Node.js`, `kebab-case`, `AT&T`, `3,000`, `C++` and `Dr.` whole, and cuts `'s` and `n't` off. */
function wordEnd(text: string, start: number): number {
  const limit = Math.min(text.length, start + MAX_TOKEN_LENGTH);
  let end = start;
  for (;;) {
    while (end < limit) {
      const unit = text.charCodeAt(end);
      if (unit >= 0x61 && unit <= 0x7a) end++;
      else if (unit !== 0x20 && classAt(text, end) >= MARK) end += widthAt(text, end);
      else break;
    }
    if (end >= limit) return end;
    const code = asciiAt(text, end);
    if (code === 0x20) return end;
    const next = classAt(text, end + 1);
    if (code === APOSTROPHE) {
      if (cliticEnd(text, end)) return end;
      if (end - 1 > start && cliticEnd(text, end - 1)) return end - 1;
    }
    if (!joins(code, classAt(text, end - 1), next)) return end + suffixLength(text, start, end, code, next);
    end++;
  }
}

function joins(code: number, before: number, after: number): boolean {
  if (code === COMMA || code === COLON) return before === DIGIT && after === DIGIT;
  if (code === AMPERSAND) return before === UPPER && after === UPPER;
  return after >= DIGIT && (code === HYPHEN || code === PERIOD || code === APOSTROPHE);
}

/** How much of the punctuation after a word belongs to it. */
function suffixLength(text: string, start: number, end: number, code: number, next: number): number {
  if (code === PLUS && asciiAt(text, end + 1) === PLUS) return 2;
  if (code === PLUS || code === HASH) return end - start <= 2 && next < DIGIT && classAt(text, start) === UPPER ? 1 : 0;
  if (code !== PERIOD || end - start > 7 || end + 1 === text.length || next === CJK) return 0;
  if (end - start === 1 && classAt(text, start) === UPPER) return 1;
  const word = text.slice(start, end);
  return ABBREVIATIONS.has(word) || DOTTED.test(word) ? 1 : 0;
}
