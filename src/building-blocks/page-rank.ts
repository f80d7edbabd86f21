import { setImmediate } from 'node:timers/promises';
import { LexmineError, requireCount } from '../runtime/errors.js';
import { type JobOptions, runJob } from '../runtime/job.js';
import { type Native, native } from '../runtime/native.js';
import { mapAhead } from '../runtime/pipeline.js';
import { intern } from './intern.js';

/** Directed edges between numbered nodes. Parallel edges add up. Leave the arrays alone during a call. */
export interface PackedEdges {
  /** Nodes are numbered from 0 to one less than this. */
  readonly nodeCount: number;
  /** Where each edge starts. */
  readonly sources: Uint32Array;
  /** Where each edge ends. */
  readonly targets: Uint32Array;
  /** How strongly each edge draws the walk; all alike by default. */
  readonly weights?: Float32Array;
}

/** A directed edge between any two values, which are compared as a `Map` compares keys. Its weight is 1 by default. */
export type Edge<Node> = readonly [source: Node, target: Node, weight?: number];

/** Options of PageRank with priors. */
export interface PageRankOptions extends JobOptions {
  /** The chance that a step goes back to the priors, which is one minus the damping factor; 0.15 by default. */
  readonly restart?: number;
  /** The iteration ends when the scores change by less than this in all; 1e-9 by default. */
  readonly tolerance?: number;
}

const MAX_NODES = 2 ** 28;
/** Edges that are copied or numbered between two turns of the event loop. */
const PACKED_STRETCH = 1 << 18;
const NAMED_STRETCH = 1 << 14;

/** A graph that is built once and ranked under any number of priors. */
export class Graph {
  readonly #graph: Native.Graph;

  private constructor(graph: Native.Graph) {
    this.#graph = graph;
  }

  /** Builds a graph from edges in any order. For an undirected one, give each edge in both directions. */
  static async from(edges: PackedEdges, options: JobOptions = {}): Promise<Graph> {
    const { nodeCount, sources, targets, weights } = checked(edges);
    return runJob(options, async (job) => {
      const starts = Array.from({ length: Math.ceil(sources.length / PACKED_STRETCH) }, (_, n) => n * PACKED_STRETCH);
      const batches: Native.EdgeBatch[] = [];
      const copy = (start: number): Promise<Native.EdgeBatch> => {
        const range = [start, start + PACKED_STRETCH];
        const [from, to] = [sources.subarray(...range), targets.subarray(...range)];
        return native.batchEdges(job, nodeCount, from, to, weights?.subarray(...range));
      };
      for await (const batch of mapAhead(starts, copy)) batches.push(batch);
      return new Graph(await native.buildGraph(job, nodeCount, batches));
    });
  }

  /**
   * The share of its time that a random walk spends at each node. `priors` has a weight for each node, in proportion
   * to which the walk restarts there. It also restarts wherever no edge leads on.
   */
  pageRank(priors: Float64Array, options: PageRankOptions = {}): Promise<Float64Array> {
    const { restart = 0.15, tolerance = 1e-9 } = options;
    return runJob(options, (job) => {
      if (priors instanceof Float64Array) return this.#graph.pageRank(job, priors, Number(restart), Number(tolerance));
      throw new LexmineError('INVALID_ARGUMENT', 'priors must be a Float64Array with a weight for each node');
    });
  }
}

function checked(edges: PackedEdges): PackedEdges {
  if (!(edges?.sources instanceof Uint32Array && edges.targets instanceof Uint32Array)) {
    throw new LexmineError('INVALID_ARGUMENT', 'sources and targets must be Uint32Arrays');
  }
  const { nodeCount, sources, targets, weights } = edges;
  if (weights !== undefined && !(weights instanceof Float32Array)) {
    throw new LexmineError('INVALID_ARGUMENT', 'weights must be a Float32Array');
  }
  if (targets.length !== sources.length || (weights && weights.length !== sources.length)) {
    throw new LexmineError('INVALID_ARGUMENT', 'sources, targets and weights must be of one length');
  }
  if (requireCount('nodeCount', nodeCount) > MAX_NODES) {
    throw new LexmineError('LIMIT', `nodeCount is ${nodeCount}, over the limit of ${MAX_NODES}`);
  }
  return edges;
}

/**
 * PageRank with priors over named nodes: every node with its score, in order of first appearance. `priors` lists the
 * nodes where the walk restarts, or maps them to weights. For millions of edges, `Graph` is much faster.
 */
export async function pageRank<Node>(
  edges: readonly Edge<Node>[],
  priors: readonly Node[] | ReadonlyMap<Node, number>,
  options: PageRankOptions = {},
): Promise<Map<Node, number>> {
  if (!Array.isArray(edges) || !(Array.isArray(priors) || priors instanceof Map)) {
    throw new LexmineError('INVALID_ARGUMENT', 'give an array of edges, and the priors as an array of nodes or a Map');
  }
  const ids = new Map<Node, number>();
  const [sources, targets] = [new Uint32Array(edges.length), new Uint32Array(edges.length)];
  const weights = new Float32Array(edges.length);
  await forEachInTurns<Edge<Node>>(edges, options, (edge, index) => {
    if (!Array.isArray(edge) || edge.length < 2) {
      throw new LexmineError('INVALID_ARGUMENT', `edge ${index} is not [source, target] or [source, target, weight]`);
    }
    sources[index] = intern(ids, edge[0]);
    targets[index] = intern(ids, edge[1]);
    weights[index] = edge[2] ?? 1;
  });
  const priorById = new Float64Array(ids.size);
  await forEachInTurns<Node>(priors instanceof Map ? priors.keys() : priors, options, (node) => {
    const id = ids.get(node);
    if (id === undefined) throw new LexmineError('INVALID_ARGUMENT', `the prior ${String(node)} is on no edge`);
    priorById[id] = priors instanceof Map ? priors.get(node) : 1;
  });
  if (ids.size === 0) return new Map();
  const graph = await Graph.from({ nodeCount: ids.size, sources, targets, weights }, options);
  const scores = await graph.pageRank(priorById, options);
  await forEachInTurns(ids.keys(), options, (node, id) => ids.set(node, scores[id]));
  return ids;
}

async function forEachInTurns<T>(
  items: Iterable<T>,
  { signal }: JobOptions,
  visit: (item: T, index: number) => void,
): Promise<void> {
  let index = 0;
  for (const item of items) {
    visit(item, index++);
    if (index % NAMED_STRETCH > 0) continue;
    await setImmediate();
    signal?.throwIfAborted();
  }
}
