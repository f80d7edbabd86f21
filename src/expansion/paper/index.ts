export { expandByPaper, type PaperOptions, type Retriever } from './expand.js';
export { type Edge, Graph, type PackedEdges, type PageRankOptions, pageRank } from './page-rank.js';
export { PpmModel, type PpmOptions } from './ppm.js';
export type { PackedSequences, WordSequences } from './sequences.js';
