/** The order of a dictionary, and the letters under which it files its terms. */

import { readingOf } from '../glossary/editing/own-columns.js';
import type { GlossaryEntry } from '../glossary/entry.js';
import { primaryLanguage } from '../text/language-tags.js';

const LATIN = [...'ABCDEFGHIJKLMNOPQRSTUVWXYZ'];
const KANA_ROWS = [...'あかさたなはまやらわ'];
/** Kanji have several readings, so a term that starts with one has no row unless a person gives its reading. */
const KANJI = '漢字';
const DIGITS_AND_SIGNS = '#';
/** CLDR's Chinese collation sorts this, followed by a letter, before the first character whose pinyin starts so. */
const PINYIN_BOUNDARY = '\ufdd0';
const PINYIN = LATIN.filter((letter) => !'IUV'.includes(letter));

/** Something, with the letter that it is filed under. */
interface Filed<T> {
  readonly item: T;
  readonly initial: string;
}

function initialOf(key: string, language: string, { compare }: Intl.Collator): string {
  const [first = ''] = key;
  const lastOf = (heads: readonly string[], prefix = ''): string | undefined =>
    heads.findLast((head) => compare(prefix + head, first) <= 0);
  if (!/\p{L}/u.test(first)) return DIGITS_AND_SIGNS;
  if (/\p{Script=Han}/u.test(first)) return (language === 'zh' && lastOf(PINYIN, PINYIN_BOUNDARY)) || KANJI;
  if (/[\p{Script=Hiragana}\p{Script=Katakana}]/u.test(first)) return lastOf(KANA_ROWS) ?? KANA_ROWS[0];
  // An accent makes a letter of its own only in some languages. Decomposed, a Hangul syllable starts with its consonant.
  const [bare] = first.normalize('NFD');
  const isSame = (letter: string): boolean => compare(letter, first) === 0;
  return LATIN.find(isSame) ?? [...(isSame(bare) || /\p{Script=Hangul}/u.test(bare) ? bare : first).toUpperCase()][0];
}

/** The items in the order of a language's dictionaries. Chinese goes by pinyin, among the terms in Latin letters. */
export function alphabetical<T>(
  items: readonly T[],
  entryOf: (item: T) => Pick<GlossaryEntry, 'term' | 'extra'>,
  language: string,
): Filed<T>[] {
  const primary = primaryLanguage(language);
  const [letters, words] = [{ sensitivity: 'base' } as const, { numeric: true }].map(
    (options) => new Intl.Collator([primary, 'en'], options),
  );
  const filed = items.map((item) => {
    const entry = entryOf(item);
    const key = (readingOf(entry) ?? entry.term).normalize('NFKC').replace(/^[^\p{L}\p{N}]+/u, '');
    return { item, key, initial: initialOf(key, primary, letters) };
  });
  const isKanji = ({ initial }: Filed<T>): number => Number(initial === KANJI);
  return filed.sort(
    (a, b) => isKanji(a) - isKanji(b) || words.compare(a.initial, b.initial) || words.compare(a.key, b.key),
  );
}
