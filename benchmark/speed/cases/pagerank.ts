/** PageRank with priors, from unsorted edges to scores, on a graph that mixes slowly and on one that mixes fast. */
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { Graph, type PackedEdges } from 'lexmine';
import { baselinePageRank } from '../../baseline/pagerank.ts';
import { BASELINE, type Bench, brief, type Figure, scaled, speedUp } from '../case.ts';
import { requireClose, stall, time } from '../measure.ts';
import { runPeer } from '../peers.ts';
import { randomNumbers } from '../random.ts';

const [RESTART, TOLERANCE] = [0.15, 1e-9];
/** Each side stops within `TOLERANCE / RESTART` of the true scores. */
const AGREEMENT = (2 * TOLERANCE) / RESTART;
const EDGES_PER_NODE = 10;
const SEEDS = 3;

function emptyEdges(nodeCount: number): PackedEdges {
  const length = EDGES_PER_NODE * nodeCount;
  return { nodeCount, sources: new Uint32Array(length), targets: new Uint32Array(length) };
}

/** As set expansion builds it: a fifth of the nodes are wrappers, linked both ways to mentions, with skewed degrees. */
function wrapperMentionGraph(nodeCount: number): PackedEdges {
  const random = randomNumbers(1);
  const edges = emptyEdges(nodeCount);
  const mentions = Math.floor(0.8 * nodeCount);
  for (let edge = 0; edge < edges.sources.length; edge += 2) {
    edges.sources[edge] = edges.targets[edge + 1] = Math.floor(mentions * random() ** 2);
    edges.targets[edge] = edges.sources[edge + 1] = mentions + Math.floor((nodeCount - mentions) * random() ** 2);
  }
  return edges;
}

/** Power iteration needs few steps here, so sorting the edges is much of the work. */
function randomGraph(nodeCount: number): PackedEdges {
  const random = randomNumbers(2);
  const edges = emptyEdges(nodeCount);
  for (let edge = 0; edge < edges.sources.length; edge++) {
    edges.sources[edge] = Math.floor(nodeCount * random());
    edges.targets[edge] = Math.floor(nodeCount * random());
  }
  return edges;
}

async function* race(bench: Bench, key: string, kind: string, edges: PackedEdges): AsyncIterable<Figure> {
  const priors = new Float64Array(edges.nodeCount).fill(1, 0, SEEDS);
  const run = async (): Promise<Float64Array> =>
    (await Graph.from(edges)).pageRank(priors, { restart: RESTART, tolerance: TOLERANCE });
  const { seconds: ours, result } = await time(run);
  const baseline = await time(() => baselinePageRank(edges, priors, RESTART, TOLERANCE));
  requireClose(BASELINE, result, baseline.result, AGREEMENT);
  const work = `PageRank, ${brief(edges.sources.length)} ${kind} edges`;
  yield speedUp({ key, work, against: BASELINE, ours, theirs: baseline.seconds });
  yield await stall(key, work, run);
  if (!bench.peers) return;

  const file = (name: string): string => join(bench.scratch, `${name}.bin`);
  for (const [name, array] of Object.entries({ sources: edges.sources, targets: edges.targets, priors })) {
    writeFileSync(file(name), array);
  }
  const peers = Object.entries(
    runPeer<Record<string, number>>('pypi', 'pagerank.py', [bench.scratch, RESTART, TOLERANCE]),
  );
  for (const [peer] of peers) {
    requireClose(peer, result, new Float64Array(new Uint8Array(readFileSync(file(peer))).buffer), AGREEMENT);
  }
  const [[faster, theirs], [slower]] = peers.sort(([, a], [, b]) => a - b);
  yield speedUp({ key: `${key}Peer`, work, against: `${faster} (faster than ${slower})`, ours, theirs });
}

export default async function* (bench: Bench): AsyncIterable<Figure> {
  const nodeCount = Math.max(10, scaled(bench, 1_000_000));
  yield* race(bench, 'pageRank', 'wrapper–mention', wrapperMentionGraph(nodeCount));
  yield* race(bench, 'pageRankRandom', 'random', randomGraph(nodeCount));
}
