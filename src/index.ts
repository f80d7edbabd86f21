/** The public API. Each folder's `index.ts` lists what it adds. */

// What every call shares.

export { ERROR_CODES, type ErrorCode, LexmineError } from './runtime/errors.js';
export type { JobOptions, Progress } from './runtime/job.js';
export type { Block, BlockKind, Document, Mark, MarkKind, ParsedWord, Place, Span } from './text/document.js';

// Reading and analysing text.

export * from './sources/index.js';
export * from './syntax/index.js';
export * from './web/index.js';

// The main jobs.

export * from './corpus/index.js';
export * from './definitions/index.js';
export * from './expansion/index.js';
export * from './glossary/index.js';
export * from './review/index.js';
export * from './tagging/index.js';
export * from './terms/index.js';

// The two papers' algorithms, for use on their own: PPMD, PageRank, pattern mining, the SVM and expansion by wrappers.

export * from './building-blocks/index.js';
export { expandByPaper, type PaperOptions, type Retriever } from './expansion/paper/expand.js';
export type { Candidate } from './expansion/paper/tally.js';

// The steps of training on many machines, which spark/driver.py runs.

export * from './definitions/training/shards.js';
