import { setImmediate } from 'node:timers/promises';
import { intern } from '../../building-blocks/intern.js';
import { LexmineError } from '../../runtime/errors.js';
import type { JobOptions } from '../../runtime/job.js';
import { paced } from '../../runtime/pace.js';
import { checkTerms, foldTerm } from '../../terms/fold.js';
import type { Document } from '../../text/document.js';
import { type Draw, drawSeeds, SEEDS_PER_RUN, vote } from './bagging.js';
import { Expressions } from './expressions.js';
import { keysOfTerm, type Passage, readPassages } from './passages.js';
import { runOnce } from './run.js';
import { type Candidate, Tally } from './tally.js';
import { FoldedWords } from './words.js';

/** Finds up to `limit` documents that best match some seeds, as a search engine does. */
export type Retriever = (seeds: readonly string[], limit: number) => Promise<readonly Document[]>;

/** Options of `expandByPaper`. */
export interface PaperOptions extends JobOptions {
  /** Whether compression ratios filter and weigh the mentions; true by default. False is the paper's baseline. */
  readonly filter?: boolean;
  /** Documents added to every retrieval, as in the paper's test of robustness. */
  readonly noise?: readonly Document[];
  /** The language of all the text, such as `en`; detected for each document by default. */
  readonly language?: string;
}

const DOCUMENTS_PER_RUN = 50;
/** Candidates that are tallied between two turns of the event loop. */
const CANDIDATES_PER_TURN = 2048;

/**
 * Set expansion as Chuang, Lee and Hsu (2011) describe it: every candidate but the seeds, best first, with scores as
 * shares of the best. More than three seeds are tried three at a time, and the lists are merged by a vote. The list is
 * empty if no retrieved document holds a seed.
 */
export async function expandByPaper(
  retrieve: Retriever,
  seeds: readonly string[],
  options: PaperOptions = {},
): Promise<Candidate[]> {
  const distinct = distinctSeeds(seeds);
  const { filter = true, noise = [], language, signal, threads, onProgress } = options;
  const job = { signal, threads };
  const bagged = distinct.length > SEEDS_PER_RUN;
  const draws = bagged ? drawSeeds(distinct) : [{ seeds: distinct, runs: 1 }];
  const { documents, picks } = await retrieveAll(retrieve, draws, options);
  const folded = new FoldedWords();
  const read = await readPassages([...documents, ...noise], folded, language, job);
  const expressions = new Expressions();
  const tallies = new Map<string, Tally>();
  for (const [index, draw] of draws.entries()) {
    const passages = [...picks[index].map((number) => read[number]), ...read.slice(documents.length)].flat();
    const { candidates, producers } = await runOnce(passages, numberedKeys(draw.seeds, passages), folded, filter, job);
    for (const occurrence of producers) expressions.add(occurrence);
    // The seeds of other draws take up ranks like any member, but are not listed.
    const unlisted = numberedKeys(distinct, passages);
    for (const [rank, { key, score, sightings }] of candidates.entries()) {
      if (rank % CANDIDATES_PER_TURN === 0) await setImmediate();
      if (unlisted.has(key)) continue;
      const tally = tallies.get(key) ?? new Tally(expressions);
      tallies.set(key, tally);
      tally.add(bagged ? vote(rank + 1, candidates.length) : score, draw.runs, sightings);
    }
    onProgress?.({ stage: 'expanding', done: index + 1, total: draws.length, unit: 'runs' });
  }
  const ranked = [...tallies.values()].sort((a, b) => b.score - a.score);
  const candidates: Candidate[] = [];
  await paced(ranked, 'writing wrappers', { signal }, (tally) => candidates.push(tally.toCandidate(ranked[0].score)));
  return candidates;
}

/** Draws share most of their documents, so each is kept once, and a draw's picks are numbers into the list. */
async function retrieveAll(
  retrieve: Retriever,
  draws: readonly Draw[],
  { signal, onProgress }: JobOptions,
): Promise<{ documents: Document[]; picks: number[][] }> {
  const numbers = new Map<string, number>();
  const documents: Document[] = [];
  const picks: number[][] = [];
  for (const { seeds } of draws) {
    signal?.throwIfAborted();
    const pick = (await retrieve(seeds, DOCUMENTS_PER_RUN)).map((document) => {
      const number = intern(numbers, [document.source, ...document.blocks.map(({ text }) => text)].join('\n'));
      documents[number] ??= document;
      return number;
    });
    picks.push(pick);
    onProgress?.({ stage: 'retrieving', done: picks.length, total: draws.length, unit: 'queries' });
  }
  return { documents, picks };
}

/** One spelling of each seed. */
function distinctSeeds(seeds: readonly string[]): string[] {
  checkTerms('seeds', seeds);
  const byKey = new Map(seeds.toSorted().map((seed) => [foldTerm(seed), seed]));
  byKey.delete('');
  if (byKey.size > 0) return [...byKey.values()];
  throw new LexmineError('INVALID_ARGUMENT', 'give at least one seed, such as ["Ohio", "Texas", "Utah"]');
}

/** Each seed's number under every key that it may have in these passages. */
function numberedKeys(seeds: readonly string[], passages: readonly Passage[]): Map<string, number> {
  const numbers = new Map<string, number>();
  for (const language of new Set(passages.map((passage) => passage.language))) {
    for (const [number, seed] of seeds.entries())
      for (const key of keysOfTerm(seed, language)) numbers.set(key, number);
  }
  return numbers;
}
