import { native } from '../runtime/native.js';
import { normalizeToken } from '../text/normalize.js';

/** A term with each word normalised as the tokens of a text in that language are. */
export function normalizeTerm(term: string, language: string): string {
  const words = term.split(/\s+/).filter(Boolean);
  return words.map((word) => normalizeToken(word, language)).join(' ');
}

/**
 * The key that a term shares with its variants in case, accents, width, hyphenation and number, and for `zh` in
 * script. It is for comparing, not for display.
 */
export function foldTerm(term: string, language = 'en'): string {
  return native.foldTerm(normalizeTerm(term, language));
}
