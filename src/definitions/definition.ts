import type { Span } from '../text/document.js';

/** A term and the words that define it. */
export interface Definition {
  /** The term, whole and without its article. */
  readonly term: Span;
  /** The defining words. */
  readonly definition: Span;
  /** The sentence that the spans index. */
  readonly sentence: string;
  /** The probability that the sentence defines the term. */
  readonly score: number;
  /** The file or URL, with the line, page or anchor where one is known. */
  readonly source: string;
  /** The sentence's language, such as `en`. */
  readonly language: string;
  /** What kind of thing the term is, where the definition says: `enzyme` in "an enzyme that digests starch". */
  readonly hypernym?: Span;
  /** The term's abbreviation, or its long form if the term is the abbreviation, where the sentence gives one. */
  readonly alias?: Span;
}
