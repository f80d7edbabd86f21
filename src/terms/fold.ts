import { LexmineError } from '../runtime/errors.js';
import { native } from '../runtime/native.js';
import { normalizeToken } from '../text/normalize.js';
import type { TermList } from './term.js';

export const MAX_TERM_LENGTH = 1000;

/** A term with each word normalised as the tokens of a text in that language are. */
export function normalizeTerm(term: string, language: string): string {
  const words = term.split(/[\s\0]+/).filter(Boolean);
  return words.map((word) => normalizeToken(word, language)).join(' ');
}

/**
 * The key that a term shares with its variants in case, accents, width, hyphenation and number, and for `zh` in
 * script. It is for comparing, not for display.
 */
export function foldTerm(term: string, language = 'en'): string {
  return native.foldTerm(normalizeTerm(term, language));
}

/** Refuses anything but a list of strings, of a size that no real one exceeds. */
export function checkTerms(
  name: string,
  terms: unknown,
  most = Number.POSITIVE_INFINITY,
): asserts terms is readonly string[] {
  if (!Array.isArray(terms) || terms.some((term) => typeof term !== 'string')) {
    throw new LexmineError('INVALID_ARGUMENT', `${name} must be a list of strings, such as ["Ohio", "Texas"]`);
  }
  if (terms.length > most)
    throw new LexmineError('LIMIT', `${name} has ${terms.length} terms, over the limit of ${most}`);
  if (terms.some((term) => term.length > MAX_TERM_LENGTH)) {
    throw new LexmineError('LIMIT', `${name} has a term of over ${MAX_TERM_LENGTH} characters; give each on its own`);
  }
}

/** The names of each term of a list that has any. */
export function namesOf(terms: TermList): string[][] {
  checkTerms('terms', Array.isArray(terms) ? terms.flat() : terms);
  return terms.map((names) => [names].flat().filter((name) => name.trim())).filter((names) => names.length > 0);
}

/** Whether `long`, from its first word to its last, is what `short` stands for. */
export const abbreviates = (short: string, long: string): boolean => native.abbreviates(short, long);
