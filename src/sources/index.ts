export type { Row } from './containers/json.js';
export { readLines, readRecords, readTable, readTerms, type TableOptions } from './lines.js';
export { readDocuments } from './read.js';
export { searchWeb } from './search.js';
export type { InlineSource, ReadOptions, Source, Sources } from './types.js';
