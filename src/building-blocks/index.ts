export type { EncodedSentences, IdLists, PackedSequences } from './id-lists.js';
export type { MiningSentence, MiningSentences, TreeWord } from './mining/encoder.js';
export { PATTERN_KINDS, type PatternKind, type PatternThreshold } from './mining/kinds.js';
export { countNgrams, type NgramCounts, type NgramOptions } from './mining/ngrams.js';
export {
  type EmergenceThreshold,
  type EmergingPattern,
  EmergingPatterns,
  type MiningOptions,
} from './mining/patterns.js';
export { type Edge, Graph, type PackedEdges, type PageRankOptions, pageRank } from './page-rank.js';
export { PpmModel, type PpmOptions } from './ppm.js';
export type { WordSequences } from './sequences.js';
export { LinearSvm, type SvmOptions } from './svm.js';
