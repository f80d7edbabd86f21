export {
  type CutoffScores,
  type ExpansionEvaluationOptions,
  type ExpansionScores,
  evaluateExpansion,
  type Ranking,
} from './evaluate.js';
export {
  EXPANSION_METHODS,
  EXPANSION_SIGNALS,
  type ExpandOptions,
  type Expansion,
  type ExpansionMethod,
  type ExpansionSignal,
  type Member,
  type MissingTerm,
  type Query,
  type Reason,
  type SeedReading,
} from './query.js';
export { readQueries, readRankings, readSeeds } from './read.js';
