export type { MiningSentence, MiningSentences, TreeWord } from './encoder.js';
export type { EncodedSentences, IdLists } from './lists.js';
export { countNgrams, type NgramCounts, type NgramOptions } from './ngrams.js';
export { type EmergenceThreshold, type EmergingPattern, EmergingPatterns, type MiningOptions } from './patterns.js';
export { LinearSvm, type SvmOptions } from './svm.js';
