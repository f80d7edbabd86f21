export type { DefiningSentence, GlossaryEntry, Sense } from './entry.js';
export { GLOSSARY_FORMATS, type GlossaryFormat } from './formats/index.js';
export { type FormatOptions, GLOSSARY_ORDERS, Glossary, type GlossaryOptions, type MergeOptions } from './glossary.js';
export { readDefinitions } from './read-definitions.js';
