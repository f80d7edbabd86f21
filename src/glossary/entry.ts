import type { Evidence } from '../terms/term.js';
import type { Span } from '../text/document.js';

/** A sentence that defines a term. */
export interface DefiningSentence extends Evidence {
  /** The term in `text`. */
  readonly term: Span;
  /** The defining words in `text`. */
  readonly definition: Span;
}

/** A further definition of a term that says something else than the first. */
export interface Sense {
  /** The defining words. */
  readonly definition: string;
  /** Where they stand; empty if a user wrote them. */
  readonly source: string;
}

/** One term of a glossary. */
export interface GlossaryEntry {
  /** Its usual spelling. */
  readonly term: string;
  /** Its best definition; empty if the corpus never defines it. */
  readonly definition: string;
  /** Whether `definition` is empty. Every entry of a `Glossary` has it. */
  readonly needsDefinition?: boolean;
  /** While it needs a definition, the first sentence of its `evidence`, which best explains it but does not define it. */
  readonly context?: string;
  /** Its other spellings and its abbreviations. */
  readonly variants: readonly string[];
  /** Its term in other languages, by their codes. Absent if it has none. */
  readonly translations?: Readonly<Record<string, string>>;
  /** What kind of thing it is, where a definition says; else empty. */
  readonly broader: string;
  /** Other entries of the same kind, closest first. */
  readonly related: readonly string[];
  /** Its other definitions, best first. */
  readonly senses: readonly Sense[];
  /** Where the best definition stands. */
  readonly source: string;
  /** The sentence of the best definition, then those of the senses; or, without a definition, mentions. */
  readonly evidence: readonly (DefiningSentence | Evidence)[];
  /** The probability that the first sentence defines the term. */
  readonly score: number;
  /** How often the corpus mentions it, in any spelling. */
  readonly frequency: number;
  /** Its place by importance to the corpus, from 1. */
  readonly rank: number;
  /** Its language, such as `en`. */
  readonly language: string;
  /** What a user wrote in the `status` column, such as `approved`. */
  readonly status?: string;
  /** The columns or fields that a user added. */
  readonly extra?: Readonly<Record<string, unknown>>;
}

/** Whether a piece of evidence has spans. */
export const isDefining = (evidence: Evidence): evidence is DefiningSentence => 'term' in evidence;

/** The entry with the fields that follow from its others. It is the same object if they were right. */
export function withDerived(entry: GlossaryEntry): GlossaryEntry {
  const { context: former, ...rest } = entry;
  const needsDefinition = entry.definition === '';
  const context = needsDefinition ? entry.evidence.at(0)?.text : undefined;
  if (entry.needsDefinition === needsDefinition && former === context) return entry;
  return { ...rest, needsDefinition, ...(context !== undefined && { context }) };
}
