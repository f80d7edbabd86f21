export { DEFINITION_ORIGINS, type Definition, type DefinitionOrigin } from './definition.js';
export type { DefinitionScores } from './evaluation.js';
export { type Extent, type LabelledSentence, type LabelledTerm, readLabelledSentences } from './labelled.js';
export {
  DefinitionModel,
  evaluateDefinitions,
  extractDefinitions,
  type LearnedPattern,
  type ModelOptions,
  scoreSentences,
} from './model.js';
export { scoreRecords } from './records.js';
export type { JudgeOptions, ScoreResult, Sentence } from './scoring.js';
export type { TrainingData } from './training/set.js';
export type { TrainingOptions } from './training/settings.js';
export { type CrossValidationOptions, crossValidate } from './training/train.js';
