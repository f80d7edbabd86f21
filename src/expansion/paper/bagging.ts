/** Bagging (section 5 of the paper): many runs of three seeds, merged by a vote. */
import { createHash } from 'node:crypto';

export const SEEDS_PER_RUN = 3;
const RUNS = 30;

/** Some seeds, and in how many of the runs they were drawn together. */
export interface Draw {
  readonly seeds: readonly string[];
  runs: number;
}

/** The distinct draws of 30 runs. A hash is the fixed source of chance, so the seeds' order changes nothing. */
export function drawSeeds(seeds: readonly string[]): Draw[] {
  const draws = new Map<string, Draw>();
  for (let run = 0; run < RUNS; run++) {
    const lots = seeds.map((seed) => ({ seed, lot: createHash('sha256').update(`${run} ${seed}`).digest() }));
    const winners = lots.sort((a, b) => a.lot.compare(b.lot)).slice(0, SEEDS_PER_RUN);
    const drawn = winners.map(({ seed }) => seed).sort();
    const draw = draws.get(JSON.stringify(drawn)) ?? { seeds: drawn, runs: 0 };
    draws.set(JSON.stringify(drawn), draw);
    draw.runs++;
  }
  return [...draws.values()];
}

/** The paper's `m / log r` for rank `r` of `m` candidates, moved by one so that the first rank is finite. */
export function vote(rank: number, candidateCount: number): number {
  return candidateCount / Math.log(rank + 1);
}
