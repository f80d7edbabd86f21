/** What `Corpus.expand` takes and gives. */
import { LexmineError, requireCount, requireKnown, requireScore } from '../runtime/errors.js';
import type { JobOptions } from '../runtime/job.js';
import { checkTerms } from '../terms/fold.js';
import type { Term } from '../terms/term.js';

/** The ways to expand. The two `paper` methods are Chuang, Lee and Hsu's, with and without their filter. */
export const EXPANSION_METHODS = ['default', 'paper', 'paper-unfiltered'] as const;

/** One of `EXPANSION_METHODS`. */
export type ExpansionMethod = (typeof EXPANSION_METHODS)[number];

/** The kinds of evidence that the default method weighs. */
export const EXPANSION_SIGNALS = [
  'slots',
  'governors',
  'words',
  'neighbours',
  'lists',
  'documents',
  'labels',
  'shape',
  'parts',
  'letters',
  'kinds',
  'syntax',
  'meaning',
  'head',
  'setting',
  'priors',
  'habits',
  'decisions',
  'feedback',
  'company',
] as const;

/** One of `EXPANSION_SIGNALS`. */
export type ExpansionSignal = (typeof EXPANSION_SIGNALS)[number];

const MAX_QUERY_TERMS = 10_000;
const QUERY_FIELDS = ['seeds', 'not', 'skip', 'top', 'label', 'id'];
const OPTIONS = ['not', 'skip', 'top', 'minScore', 'method', 'evidence', 'explain', 'omit', 'ranker'];
/** One object of options may serve for reading a corpus and for asking it. */
const SHARED_OPTIONS = [
  ...['signal', 'onProgress', 'threads', 'terms', 'field', 'language', 'exclude', 'once', 'onProblem', 'onSkip'],
  ...['offline', 'cache', 'timeout', 'onWait', 'resolveHost', 'provider', 'baseUrl', 'pages', 'onDeadPage'],
];

/** Examples of a class. */
export interface Query {
  /** Members, in any case and number. One will do; three are much better. */
  readonly seeds: readonly string[];
  /** Counter-examples: terms outside the class. Terms that resemble them rank lower too. */
  readonly not?: readonly string[];
  /** Terms to leave out of the answer, without counting them for or against the class. */
  readonly skip?: readonly string[];
  /** The most members to list, in place of the call's `top`. */
  readonly top?: number;
  /** The class's name. In one call, the seeds of other labels count as its counter-examples. */
  readonly label?: string;
  /** Anything by which the caller knows the query. The answer repeats it. */
  readonly id?: string | number;
}

/** Options of `Corpus.expand` and `Corpus.expandAll`. */
export interface ExpandOptions extends JobOptions, Pick<Query, 'not' | 'skip'> {
  /** The most members to list. */
  readonly top?: number;
  /** The least score to list. Without it or `top`, the list ends at 0.5. */
  readonly minScore?: number;
  /** Gives each member its `reasons`. */
  readonly explain?: boolean;
  /** A ranker's file, to use in place of the shipped one. */
  readonly ranker?: string;
  /** `default` by default. */
  readonly method?: ExpansionMethod;
  /** The most passages of evidence for each member; 2 by default. */
  readonly evidence?: number;
  /** Kinds of evidence to do without, to measure what they are worth. */
  readonly omit?: readonly ExpansionSignal[];
}

/** What one kind of evidence did for a member. */
export interface Reason {
  /** The kind of evidence. */
  readonly signal: ExpansionSignal;
  /** What it adds to the member's log-odds, against an average candidate; negative if it counts against it. */
  readonly weight: number;
}

/** A term of the seeds' class. */
export interface Member extends Term {
  /** With `explain`: the evidence for its score, the strongest first. */
  readonly reasons?: readonly Reason[];
}

/** A seed or counter-example that the corpus lacks. */
export interface MissingTerm {
  /** As it was given. */
  readonly term: string;
  /** Terms of the corpus that are spelled nearly so. */
  readonly suggestions: readonly string[];
}

/** The term of the corpus that a seed was read as. */
export interface SeedReading {
  /** As it was given. */
  readonly seed: string;
  /** As the corpus spells it. */
  readonly term: string;
  /** Its other spellings there. */
  readonly variants: readonly string[];
  /** Whether the corpus has the seed only within this longer term. */
  readonly isLonger: boolean;
}

/** The answer to a query. */
export interface Expansion extends Pick<Query, 'id' | 'label'> {
  /** As they were given. */
  readonly seeds: readonly string[];
  /** What the corpus calls the class, such as `states`, if it does. */
  readonly name?: string;
  /** Best first, without the seeds. */
  readonly members: readonly Member[];
  /** About how many of the ranked terms below the list's end are members. A large class has more than that. */
  readonly unlisted: number;
  /** For each seed that is a term of the corpus. */
  readonly readings: readonly SeedReading[];
  /** The counter-examples that are also seeds, and so were used only as seeds. */
  readonly conflicts: readonly string[];
  /** The terms of the query that were not found, and so not used. */
  readonly missing: readonly MissingTerm[];
}

/** Names missing terms and their near spellings, on one line. */
export function describeMissing(missing: readonly MissingTerm[]): string {
  const name = ({ term, suggestions }: MissingTerm): string =>
    `"${term}"${suggestions.length > 0 ? ` (did you mean ${suggestions.map((it) => `"${it}"`).join(' or ')}?)` : ''}`;
  return `${missing.map(name).join(', ')} ${missing.length === 1 ? 'is' : 'are'} not in the corpus`;
}

/** Refuses a value that is not a `Query` with at least one seed. */
export function checkQuery(query: unknown): asserts query is Query {
  const { seeds, not, skip, top, label, id } = (query ?? {}) as Partial<Query>;
  checkTerms('seeds', seeds, MAX_QUERY_TERMS);
  requireKnown('field of a query', query as object, QUERY_FIELDS);
  checkTerms('not', not ?? [], MAX_QUERY_TERMS);
  checkTerms('skip', skip ?? []);
  requireCount('top', top ?? 1);
  if (!seeds.some((seed) => seed.trim())) throw new LexmineError('INVALID_ARGUMENT', 'give at least one seed');
  if (label !== undefined && !(typeof label === 'string' && label.trim())) {
    throw new LexmineError('INVALID_ARGUMENT', 'a label must be a name, such as "CITY"');
  }
  if (id !== undefined && typeof id !== 'string' && typeof id !== 'number') {
    throw new LexmineError('INVALID_ARGUMENT', 'an id must be a string or a number');
  }
}

export function checkOptions(options: ExpandOptions): void {
  const own = Object.entries(options).filter(([name]) => !SHARED_OPTIONS.includes(name));
  requireKnown('option of expand', Object.fromEntries(own), OPTIONS);
  const { not = [], skip = [], omit = [], top = 1, minScore = 0, method = 'default', evidence = 0 } = options;
  checkTerms('not', not, MAX_QUERY_TERMS);
  checkTerms('skip', skip);
  checkTerms('omit', omit);
  requireCount('top', top);
  requireScore('minScore', minScore);
  requireCount('evidence', evidence, 0);
  if (!EXPANSION_METHODS.includes(method)) {
    throw new LexmineError('INVALID_ARGUMENT', `"${method}" is no method; use ${EXPANSION_METHODS.join(', ')}`);
  }
}
