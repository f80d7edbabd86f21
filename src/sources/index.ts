export type { Row } from './containers/json.js';
export { readLines, readRecords, readTable, type TableOptions } from './lines.js';
export { readDocuments } from './read.js';
export { searchWeb } from './search.js';
export type { ListedTerm } from './term-lists/entry.js';
export { readTermList, readTerms, type TermListOptions } from './term-lists/read.js';
export type { InlineSource, ReadOptions, Source, Sources } from './types.js';
