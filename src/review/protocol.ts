/** What the page and the server say to each other. Both import it, so it holds only types. */

interface Sense {
  readonly definition: string;
  readonly source: string;
}

/** The cells of a row that the page may change. */
export interface Cells {
  readonly term: string;
  readonly variants: readonly string[];
  readonly status: string;
  readonly label: string;
  readonly note: string;
  readonly definition: string;
  readonly senses: readonly Sense[];
  readonly source: string;
}

/** A row of the file. */
export interface Row extends Cells {
  readonly id: string;
  readonly change?: 'new' | 'changed' | 'unsourced';
  readonly proposal?: string;
  readonly context?: string;
  readonly language?: string;
  /** Its names in other languages, each after its code. */
  readonly translations?: readonly (readonly [string, readonly string[]])[];
}

/** Without `seen` it adds a row, under an id that the page chose. Without `set` it removes one. */
export interface Edit {
  readonly id: string;
  /** What the person saw. If the file now has something else, nothing is written. */
  readonly seen?: Partial<Cells>;
  readonly set?: Partial<Cells>;
}

/** What became of the file's rows since some revision. */
export interface Delta {
  readonly revision: number;
  readonly rows: readonly Row[];
  readonly removed: readonly string[];
}

interface Download {
  readonly name: string;
  readonly title: string;
  readonly file: string;
}

export interface About {
  readonly mode: 'classes' | 'glossary';
  readonly file: string;
  readonly language: string;
  /** The class to start with. */
  readonly label?: string;
  readonly downloads: readonly Download[];
  /** What went wrong in reading, without stopping it. */
  readonly problems: readonly string[];
}

export type State =
  | { readonly phase: 'loading'; readonly stage: string; readonly done: number; readonly total?: number }
  | { readonly phase: 'failed'; readonly message: string }
  | { readonly phase: 'ready'; readonly about: About; readonly delta: Delta; readonly fileProblem?: string };

export interface Mark {
  readonly start: number;
  readonly end: number;
  readonly label?: string;
}

/** Text of the corpus. Its marks are in order and do not overlap. */
export interface Passage {
  readonly source: string;
  readonly text: string;
  readonly marks: readonly Mark[];
}

export interface Word {
  readonly term: string;
  readonly variants: readonly string[];
  readonly frequency: number;
}

export interface Suggestion extends Word {
  readonly score: number;
  readonly passages: readonly Passage[];
}

export interface Preview {
  readonly source: string;
  readonly blocks: readonly Passage[];
  readonly isCut: boolean;
  readonly hasNext: boolean;
}

export interface Context {
  /** The paragraph of the row's definition, then that of each sense; null where the corpus has none. */
  readonly paragraphs: readonly (Passage | null)[];
  /** For a row whose definition has no paragraph. */
  readonly mentions: readonly Passage[];
}

/** Each call is a POST of its argument, as JSON, to `api/NAME`. */
export interface Calls {
  state(query: { since: number }): State;
  edit(query: { since: number; edits: readonly Edit[] }): Delta;
  suggest(query: { label: string; top: number }): Suggestion[];
  search(query: { text: string }): Word[];
  mentions(query: { names: readonly string[] }): Passage[];
  preview(query: { at: number }): Preview | null;
  context(query: { id: string }): Context;
}

export type Query<Name extends keyof Calls> = Parameters<Calls[Name]>[0];
export type Answer<Name extends keyof Calls> = ReturnType<Calls[Name]>;
