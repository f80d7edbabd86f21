/** PageRank with priors in plain TypeScript: power iteration over typed arrays in compressed sparse rows. */
import type { PackedEdges } from 'lexmine';

/** The edges that enter each node. */
interface Incoming {
  readonly starts: Uint32Array;
  readonly sources: Uint32Array;
  readonly weights: Float32Array | undefined;
  readonly outWeights: Float64Array;
}

function incomingEdges({ nodeCount, sources, targets, weights }: PackedEdges): Incoming {
  const starts = new Uint32Array(nodeCount + 1);
  const outWeights = new Float64Array(nodeCount);
  for (let edge = 0; edge < sources.length; edge++) {
    starts[targets[edge] + 1]++;
    outWeights[sources[edge]] += weights ? weights[edge] : 1;
  }
  for (let node = 0; node < nodeCount; node++) starts[node + 1] += starts[node];
  const next = starts.slice();
  const sortedSources = new Uint32Array(sources.length);
  const sortedWeights = weights && new Float32Array(sources.length);
  for (let edge = 0; edge < sources.length; edge++) {
    const slot = next[targets[edge]]++;
    sortedSources[slot] = sources[edge];
    if (sortedWeights) sortedWeights[slot] = weights[edge];
  }
  return { starts, sources: sortedSources, weights: sortedWeights, outWeights };
}

/** One step of the walk, in place. Returns how much the scores changed. */
function step(graph: Incoming, priors: Float64Array, restart: number, scores: Float64Array, shares: Float64Array) {
  const { starts, sources, weights, outWeights } = graph;
  let atDeadEnds = 0;
  for (let node = 0; node < scores.length; node++) {
    if (outWeights[node] > 0) shares[node] = scores[node] / outWeights[node];
    else atDeadEnds += scores[node];
  }
  const restarting = restart + (1 - restart) * atDeadEnds;
  let change = 0;
  for (let node = 0; node < scores.length; node++) {
    const end = starts[node + 1];
    let inflow = 0;
    if (weights) for (let edge = starts[node]; edge < end; edge++) inflow += shares[sources[edge]] * weights[edge];
    else for (let edge = starts[node]; edge < end; edge++) inflow += shares[sources[edge]];
    const score = (1 - restart) * inflow + restarting * priors[node];
    change += Math.abs(score - scores[node]);
    scores[node] = score;
  }
  return change;
}

export function baselinePageRank(
  edges: PackedEdges,
  priorWeights: Float64Array,
  restart: number,
  tolerance: number,
): Float64Array {
  const graph = incomingEdges(edges);
  const sum = priorWeights.reduce((total, weight) => total + weight, 0);
  const priors = priorWeights.map((weight) => weight / sum);
  const [scores, shares] = [priors.slice(), new Float64Array(edges.nodeCount)];
  for (let change = 1; change >= tolerance; ) change = step(graph, priors, restart, scores, shares);
  return scores;
}
