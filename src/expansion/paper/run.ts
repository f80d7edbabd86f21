/** One run: Algorithm 1 of the paper. `docs/papers/set-expansion.md` gives the reasons for the constants. */

import { type Edge, pageRank } from '../../building-blocks/page-rank.js';
import { PpmModel } from '../../building-blocks/ppm.js';
import { entryOf } from '../../runtime/collections.js';
import type { JobOptions } from '../../runtime/job.js';
import { NominalTest } from './nominals.js';
import { type Occurrence, SeedFinder } from './occurrences.js';
import { contextsOf, inTurns, keyOf, type Mention, type Passage } from './passages.js';
import type { FoldedWords } from './words.js';
import { Wrappers } from './wrappers.js';

const THETA = 0.3;
const ORDER = 2;
const LITERAL_BITS = 64;
/** Words on each side of a seed that the model learns, and on each side of a mention that it compresses. */
const SEED_SIDE = 25;
const MENTION_SIDE = 5;
/** A mention's edge weighs `exp(-SHARPNESS * ratio)`. */
const SHARPNESS = 8;
const RESTART = 0.05;
const TOLERANCE = 1e-7;

/** A mention that passed the filter, with its compression ratio; 0 if there is no filter. */
export interface Sighting extends Mention {
  readonly ratio: number;
}

/** A candidate: all the mentions with one key. */
interface Ranked {
  readonly key: string;
  /** Its PageRank. */
  readonly score: number;
  readonly sightings: readonly Sighting[];
}

/** A seed is its number in the graph, a candidate its key, and a wrapper the complement (`~`) of its number. */
type Vertex = number | string;

/** The candidates, best first, and the seeds' occurrences that made wrappers. `seeds` numbers the seeds by their keys. */
export async function runOnce(
  passages: readonly Passage[],
  seeds: ReadonlyMap<string, number>,
  folded: FoldedWords,
  filter: boolean,
  options: JobOptions,
): Promise<{ candidates: Ranked[]; producers: readonly Mention[] }> {
  const finder = new SeedFinder(seeds, folded);
  const found: Occurrence[][] = [];
  for await (const some of inTurns(passages, options)) found.push(some.flatMap((passage) => finder.find(passage)));
  const wrappers = new Wrappers(found.flat(), folded);
  const { producers } = wrappers;
  const settings = { ...options, order: ORDER, literalBits: LITERAL_BITS };
  const model = filter ? await PpmModel.train(contextsOf(producers, SEED_SIDE), settings) : undefined;
  const nominal = await NominalTest.like(producers, options);

  // A wrapper and a mention have one edge however often they meet: boilerplate repeats, and proves nothing by it.
  const weights = new Map<Vertex, Map<Vertex, number>>();
  const link = (mention: Vertex, wrapper: number, ratio: number): void => {
    const links = weights.get(mention) ?? new Map<Vertex, number>();
    weights.set(mention, links.set(~wrapper, Math.max(links.get(~wrapper) ?? 0, Math.exp(-SHARPNESS * ratio))));
  };
  for (const { seed, wrapper } of producers) link(seed, wrapper, 0);
  const priors = [...weights.keys()];

  const sightings = new Map<string, Sighting[]>();
  for await (const some of inTurns(passages, options)) {
    const captures = some.flatMap((passage) => wrappers.capture(passage));
    const ratios = await model?.compressionRatios(contextsOf(captures, MENTION_SIDE), options);
    const kept = captures
      .map((capture, at) => ({ ...capture, ratio: ratios?.[at] ?? 0 }))
      .filter(({ ratio }) => ratio <= THETA);
    for (const sighting of await nominal.filter(kept)) {
      const key = keyOf(sighting, folded);
      if (seeds.has(key)) continue;
      link(key, sighting.wrapper, sighting.ratio);
      entryOf(sightings, key, () => []).push(sighting);
    }
  }

  const edges: Edge<Vertex>[] = [];
  for (const [mention, links] of weights) {
    for (const [wrapper, weight] of links) edges.push([mention, wrapper, weight], [wrapper, mention, weight]);
  }
  const scores = await pageRank(edges, priors, { ...options, restart: RESTART, tolerance: TOLERANCE });
  const candidates = Array.from(sightings, ([key, sightings]) => ({ key, score: scores.get(key) ?? 0, sightings }));
  return { candidates: candidates.sort((a, b) => b.score - a.score), producers };
}
