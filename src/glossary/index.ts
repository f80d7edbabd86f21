export type { EntryChanges, GlossaryEdit } from './editing/decisions.js';
export type { GlossarySummary } from './editing/draft.js';
export type { Change } from './editing/row.js';
export type { Verdict } from './editing/status.js';
export type { DefiningSentence, GlossaryEntry, Sense } from './entry.js';
export type { TermChoice } from './findings.js';
export { GLOSSARY_FORMATS, type GlossaryFormat } from './formats.js';
export {
  type FormatOptions,
  GLOSSARY_ORDERS,
  Glossary,
  type GlossaryOptions,
  type GlossaryRow,
  type MergeOptions,
  type SaveOptions,
} from './glossary.js';
export { readDefinitions } from './read-definitions.js';
