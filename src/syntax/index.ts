export { Analyser, type AnalyserTrainingOptions, type Treebanks } from './analyser.js';
export type { AnalysedWord } from './analysis.js';
export type { AnalyserScores } from './evaluation.js';
