export type { Row } from './containers/json.js';
export type { TableOptions } from './lines.js';
export { readDocuments, readLines, readRecords, readTable, readTerms } from './read.js';
export { searchWeb } from './search.js';
export type { InlineSource, ReadOptions, Source, Sources } from './types.js';
