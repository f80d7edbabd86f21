/** What `Corpus.expand` takes and gives. */
import { LexmineError, requireCount } from '../runtime/errors.js';
import type { JobOptions } from '../runtime/job.js';
import type { Member } from './member.js';

/** The ways to expand. The two `paper` methods are Chuang, Lee and Hsu's, with and without their filter. */
export const EXPANSION_METHODS = ['default', 'paper', 'paper-unfiltered'] as const;

/** One of `EXPANSION_METHODS`. */
export type ExpansionMethod = (typeof EXPANSION_METHODS)[number];

/** The kinds of evidence that the default method weighs. */
export const EXPANSION_SIGNALS = [
  'slots',
  'words',
  'neighbours',
  'lists',
  'documents',
  'labels',
  'shape',
  'syntax',
  'feedback',
  'company',
  'priors',
] as const;

/** One of `EXPANSION_SIGNALS`. */
export type ExpansionSignal = (typeof EXPANSION_SIGNALS)[number];

const MAX_QUERY_TERMS = 10_000;
const MAX_TERM_LENGTH = 1000;

/** Examples of a class. */
export interface Query {
  /** Members, in any case and number. One will do; three are much better. */
  readonly seeds: readonly string[];
  /** Members of neighbouring classes, which are pushed away with all that is like them. */
  readonly not?: readonly string[];
}

/** Options of `Corpus.expand` and `Corpus.expandAll`. */
export interface ExpandOptions extends JobOptions {
  /** Members of neighbouring classes, which are pushed away with all that is like them. */
  readonly not?: readonly string[];
  /** The most members to list. Without it, the list ends where the class does. */
  readonly top?: number;
  /** `default` by default. */
  readonly method?: ExpansionMethod;
  /** The most passages of evidence for each member; 2 by default. */
  readonly evidence?: number;
  /** Kinds of evidence to do without, to measure what they are worth. */
  readonly omit?: readonly ExpansionSignal[];
}

/** A seed or counter-example that the corpus lacks. */
export interface MissingTerm {
  /** As it was given. */
  readonly term: string;
  /** Terms of the corpus that are spelled nearly so. */
  readonly suggestions: readonly string[];
}

/** The answer to a query. */
export interface Expansion {
  /** As they were given. */
  readonly seeds: readonly string[];
  /** What the corpus calls the class, such as `states`, if it does. */
  readonly name?: string;
  /** Best first, without the seeds. */
  readonly members: readonly Member[];
  /** The terms of the query that were not found, and so not used. */
  readonly missing: readonly MissingTerm[];
}

/** Names missing terms and their near spellings, on one line. */
export function describeMissing(missing: readonly MissingTerm[]): string {
  const name = ({ term, suggestions }: MissingTerm): string =>
    `"${term}"${suggestions.length > 0 ? ` (did you mean ${suggestions.map((it) => `"${it}"`).join(' or ')}?)` : ''}`;
  return `${missing.map(name).join(', ')} ${missing.length === 1 ? 'is' : 'are'} not in the corpus`;
}

/** Refuses anything but a list of strings, of a size that no real query exceeds. */
export function checkTerms(name: string, terms: unknown, most = MAX_QUERY_TERMS): asserts terms is readonly string[] {
  if (!Array.isArray(terms) || terms.some((term) => typeof term !== 'string')) {
    throw new LexmineError('INVALID_ARGUMENT', `${name} must be a list of strings, such as ["Ohio", "Texas"]`);
  }
  if (terms.length > most)
    throw new LexmineError('LIMIT', `${name} has ${terms.length} terms, over the limit of ${most}`);
  if (terms.some((term) => term.length > MAX_TERM_LENGTH)) {
    throw new LexmineError('LIMIT', `${name} has a term of over ${MAX_TERM_LENGTH} characters; give each on its own`);
  }
}

/** Refuses a value that is not a `Query` with at least one seed. */
export function checkQuery(query: unknown): asserts query is Query {
  const { seeds, not } = (query ?? {}) as Partial<Query>;
  checkTerms('seeds', seeds);
  checkTerms('not', not ?? []);
  if (!seeds.some((seed) => seed.trim())) throw new LexmineError('INVALID_ARGUMENT', 'give at least one seed');
}

export function checkOptions({ not = [], omit = [], top = 1, method = 'default', evidence = 0 }: ExpandOptions): void {
  checkTerms('not', not);
  checkTerms('omit', omit);
  requireCount('top', top);
  requireCount('evidence', evidence, 0);
  if (!EXPANSION_METHODS.includes(method)) {
    throw new LexmineError('INVALID_ARGUMENT', `"${method}" is no method; use ${EXPANSION_METHODS.join(', ')}`);
  }
}
