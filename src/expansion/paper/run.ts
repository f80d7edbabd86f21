/** Algorithm 1 of the paper. */
import type { JobOptions } from '../../runtime/job.js';
import { BOUNDARY, type Lexicon, MASK } from './lexicon.js';
import { Graph } from './page-rank.js';
import { keyOf, type Passage, type Stretch, sentenceOf } from './passages.js';
import { PpmModel } from './ppm.js';
import { intern, type PackedSequences } from './sequences.js';
import { type Capture, findOccurrences, isWhole, T, Wrappers } from './wrappers.js';

export interface Candidate {
  readonly key: string;
  readonly score: number;
  readonly mentions: readonly Stretch[];
}

function contexts(stretches: readonly Stretch[]): PackedSequences {
  const ids: number[] = [];
  const ends = Uint32Array.from(stretches, ({ passage, from, to }) => {
    let [first, last] = [from, to];
    while (first > from - T.side && (first === from || passage.ids[first] !== BOUNDARY)) first--;
    while (last < to + T.side && (last === to || passage.ids[last - 1] !== BOUNDARY)) last++;
    for (let at = first; at < from; at++) ids.push(passage.ids[at]);
    ids.push(MASK);
    for (let at = to; at < last; at++) ids.push(passage.ids[at]);
    return ids.length;
  });
  return { ids: new Uint32Array(ids), ends };
}

export async function runOnce(
  passages: readonly Passage[],
  seeds: readonly string[],
  lexicon: Lexicon,
  filter: boolean,
  options: JobOptions,
): Promise<Candidate[]> {
  const found = findOccurrences(passages, seeds, lexicon);
  const whole = found.filter(isWhole);
  const occurrences = T.whole && whole.length > 0 ? whole : found;
  const wrappers = new Wrappers(occurrences, lexicon);
  let captures: Capture[] = [];
  for (const passage of passages) wrappers.capture(passage, captures);
  if (captures.length === 0) return [];
  let ratios: Float64Array = new Float64Array(captures.length);
  if (filter) {
    const model = await PpmModel.train(contexts(occurrences), { ...options, order: T.order, literalBits: T.literal });
    const all = await model.compressionRatios(contexts(captures), options);
    const keep = captures.map((capture, index) => all[index] <= T.theta || seeds.includes(keyOf(capture, lexicon)));
    captures = captures.filter((_, index) => keep[index]);
    ratios = all.filter((_, index) => keep[index]);
  }
  const nodes = new Map<unknown, number>(seeds.map((seed, index) => [seed, index]));
  const mentions = new Map<string, Stretch[]>();
  const edges = new Map<number, number>();
  const link = (a: number, b: number, w: number) => {
    const k = a * 2 ** 26 + b;
    edges.set(k, T.weight & 1 ? (edges.get(k) ?? 0) + w : Math.max(edges.get(k) ?? 0, w));
  };
  for (const [index, capture] of captures.entries()) {
    const key = keyOf(capture, lexicon);
    if (!mentions.get(key)?.push(capture)) mentions.set(key, [capture]);
    link(intern(nodes, key), intern(nodes, capture.wrapper), T.weight & 2 ? Math.max(0.01, 1 - ratios[index]) ** 2 : 1);
    if (T.docs) link(intern(nodes, key), intern(nodes, sentenceOf(capture).origin.document), T.docs);
  }
  const [a, b] = [[...edges.keys()].map((k) => Math.floor(k / 2 ** 26)), [...edges.keys()].map((k) => k % 2 ** 26)];
  const w = [...edges.values()].map((v) => (T.weight & 4 ? Math.sqrt(v) : v));
  const graph = await Graph.from(
    {
      nodeCount: nodes.size,
      sources: new Uint32Array([...a, ...b]),
      targets: new Uint32Array([...b, ...a]),
      weights: new Float32Array([...w, ...w]),
    },
    options,
  );
  const scores = await graph.pageRank(new Float64Array(nodes.size).fill(1, 0, seeds.length), {
    ...options,
    restart: T.restart,
  });
  return [...mentions]
    .filter(([key]) => !seeds.includes(key))
    .map(([key, mentions]) => ({ key, mentions, score: scores[nodes.get(key) as number] }))
    .sort((a, b) => b.score - a.score);
}
