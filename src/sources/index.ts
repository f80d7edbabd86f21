export { readDocuments, readLines } from './read.js';
export type { InlineSource, ReadOptions, Source, Sources } from './types.js';
