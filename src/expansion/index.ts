export { Corpus, type TermCounts } from './corpus.js';
export {
  type CutoffScores,
  type ExpansionEvaluationOptions,
  type ExpansionScores,
  evaluateExpansion,
  type Ranking,
} from './evaluate.js';
export { foldTerm } from './fold.js';
export type { Evidence, Member } from './member.js';
export {
  EXPANSION_METHODS,
  EXPANSION_SIGNALS,
  type ExpandOptions,
  type Expansion,
  type ExpansionMethod,
  type ExpansionSignal,
  type MissingTerm,
  type Query,
} from './query.js';
