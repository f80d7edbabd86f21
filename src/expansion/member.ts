/** A passage that supports a result. */
export interface Evidence {
  /** The file or URL, with the line, page or anchor where one is known. */
  readonly source: string;
  /** The passage. */
  readonly text: string;
}

/** A member of the seeds' class. */
export interface Member {
  /** Its usual spelling in the corpus. */
  readonly term: string;
  /** How sure it is, from 0 to 1. */
  readonly score: number;
  /** Its other spellings: plural, case, accents, short forms. */
  readonly variants: readonly string[];
  /** Where it stands in the corpus. */
  readonly evidence: readonly Evidence[];
}
