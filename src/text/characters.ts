/** Character classes for the scanner, in a table that fills as characters are met. */

export const SPACE = 1;
/** Punctuation and symbols: one token each. */
export const SYMBOL = 2;
/** Kana and Han: one token each, for the core's segmenter to join. */
export const CJK = 3;
/** Combining marks and invisible characters, which stay with what they follow. */
export const MARK = 4;
/** Classes from here up make words. */
export const DIGIT = 5;
export const LOWER = 6;
export const UPPER = 7;

const classes = new Uint8Array(0x110000);

function classify(character: string): number {
  if (/[\s\p{Cc}\u200b]/u.test(character)) return SPACE;
  if (/[\p{M}\p{Cf}\uff9e\uff9f]/u.test(character)) return MARK;
  if (/[\p{Script=Han}\p{Script=Hiragana}\p{Script=Katakana}ーｰ〆]/u.test(character)) return CJK;
  if (/[\p{Lu}\p{Lt}]/u.test(character)) return UPPER;
  if (/[\p{L}_＿]/u.test(character)) return LOWER;
  return /\p{Nd}/u.test(character) ? DIGIT : SYMBOL;
}

export function classOf(codePoint: number): number {
  classes[codePoint] ||= classify(String.fromCodePoint(codePoint));
  return classes[codePoint];
}

/** The class of the character at an offset; the end of the text counts as space. */
export function classAt(text: string, at: number): number {
  return at < text.length ? classOf(text.codePointAt(at) as number) : SPACE;
}

/** The code unit at an offset, with full-width forms, curly apostrophes and hyphens as ASCII; 0 past the end. */
export function asciiAt(text: string, at: number): number {
  if (at >= text.length) return 0;
  const code = text.charCodeAt(at);
  if (code < 0x2010) return code;
  if (code >= 0xff01 && code <= 0xff5e) return code - 0xfee0;
  if (code === 0x2019) return 0x27;
  return code <= 0x2011 ? 0x2d : code;
}
