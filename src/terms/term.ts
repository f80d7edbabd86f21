import type { Native } from '../runtime/native.js';
import { locate } from '../text/document.js';

/** A passage that supports a result. */
export interface Evidence {
  /** The file or URL, with the row, line, page or anchor where one is known. */
  readonly source: string;
  /** The passage. */
  readonly text: string;
}

/** How common a term is. */
export interface TermCounts {
  /** Its mentions in any variant, except those inside a longer term, as `cell` is in `stem cell`. */
  readonly frequency: number;
  /** The documents that hold it. */
  readonly documents: number;
}

/** A term of a corpus. */
export interface Term extends TermCounts {
  /** Its usual spelling in the corpus. */
  readonly term: string;
  /** How sure the ranking is of it, from 0 to 1. */
  readonly score: number;
  /** Its other spellings in the corpus: plural, case, accents, abbreviation, surname. */
  readonly variants: readonly string[];
  /** Where it stands in the corpus. */
  readonly evidence: readonly Evidence[];
}

/** The user's own terms. Each is a name, or a list of its names with the main one first. */
export type TermList = readonly (string | readonly string[])[];

export function toTerm({ term, score, variants, frequency, documents, evidence }: Native.Term): Term {
  return {
    term,
    score: Math.round(score * 1000) / 1000,
    variants,
    frequency,
    documents,
    evidence: evidence.map((passage) => ({ source: locate(passage.source, passage), text: passage.text })),
  };
}
