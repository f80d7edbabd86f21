import { LexmineError, requireCount } from '../runtime/errors.js';
import { type JobOptions, runJob } from '../runtime/job.js';
import type { Native } from '../runtime/native.js';
import { mapAhead } from '../runtime/pipeline.js';
import type { ReadOptions, Sources } from '../sources/types.js';
import { SEGMENTED_LANGUAGES } from '../syntax/shipped.js';
import { type Document, locate } from '../text/document.js';
import { foldTerm, normalizeTerm } from './fold.js';
import { indexedDocuments, indexSources, openIndex } from './indexing.js';
import type { Member } from './member.js';
import {
  checkOptions,
  checkQuery,
  checkTerms,
  describeMissing,
  type ExpandOptions,
  type Expansion,
  type Query,
} from './query.js';

/** Results cross from the core in portions, so that the event loop is never held for long. */
const QUERIES_PER_CALL = 8;
const TERMS_PER_CALL = 2048;
/** The most that the core's 32-bit counts are given. */
const MAX_COUNT = 2 ** 31;

/** How common a term is. */
export interface TermCounts {
  /** Its occurrences as a whole term, in any variant. */
  readonly frequency: number;
  /** The documents that hold it. */
  readonly documents: number;
}

/** An indexed body of text. It never changes, so any number of calls may run at once. */
export class Corpus {
  /** The languages of its text, the commonest first. */
  readonly languages: readonly string[];
  /** How many documents with text it holds. */
  readonly documentCount: number;
  /** How many words and punctuation marks it holds. */
  readonly tokenCount: number;
  /** How many distinct words and phrases it holds, with variants counted once. */
  readonly termCount: number;
  readonly #index: Native.Index;

  private constructor(index: unknown) {
    this.#index = index as Native.Index;
    const { languages, documents, tokens, terms } = this.#index.summary();
    [this.languages, this.documentCount, this.tokenCount, this.termCount] = [languages, documents, tokens, terms];
  }

  /** Indexes any sources. A saved index among them is recognised by its content, and on its own is just opened. */
  static async from(sources: Sources, options: ReadOptions = {}): Promise<Corpus> {
    return new Corpus(await indexSources(sources, options));
  }

  /** Opens a file that `save` wrote. */
  static async open(path: string, options: JobOptions = {}): Promise<Corpus> {
    return new Corpus(await openIndex(path, options));
  }

  /** Writes one file that answers queries without the sources. It appears only once it is whole. */
  save(path: string, options: JobOptions = {}): Promise<void> {
    return runJob(options, (job) => this.#index.save(job, path));
  }

  /** Ranks the rest of the seeds' class. Fails with `SEED_NOT_FOUND` only if the corpus has none of them. */
  async expand(seeds: readonly string[], options: ExpandOptions = {}): Promise<Expansion> {
    const [expansion] = await this.expandAll([{ seeds }], options);
    if (hasSeeds(expansion)) return expansion;
    throw new LexmineError('SEED_NOT_FOUND', `${describeMissing(expansion.missing)}; try other seeds or more text`);
  }

  /** Answers many queries on every core, in order. One whose seeds are all missing has no members. */
  async expandAll(queries: readonly Query[], options: ExpandOptions = {}): Promise<Expansion[]> {
    checkOptions(options);
    if (!Array.isArray(queries)) throw new LexmineError('INVALID_ARGUMENT', 'queries must be a list of { seeds }');
    queries.forEach(checkQuery);
    const { method = 'default', onProgress, ...rest } = options;
    const full = queries.map(({ seeds, not }) => ({ seeds, not: [...(not ?? []), ...(options.not ?? [])] }));
    if (method !== 'default' && full.some(({ not }) => not.length > 0)) {
      throw new LexmineError(
        'INVALID_ARGUMENT',
        "the paper's methods take no counter-examples; use the default method",
      );
    }
    const answer = (some: Required<Query>[]): Promise<Expansion[]> =>
      method === 'default' ? this.#byDefault(some, rest) : this.#byPaper(some[0], method === 'paper', rest);
    const expansions: Expansion[] = [];
    for await (const some of mapAhead(portions(full, method === 'default' ? QUERIES_PER_CALL : 1), answer, 2)) {
      expansions.push(...some);
      onProgress?.({ stage: 'expanding', done: expansions.length, total: full.length, unit: 'queries' });
    }
    return expansions;
  }

  /** The documents that hold the most seeds, best first, spelled again from the index and so without their marks. */
  async retrieve(seeds: readonly string[], limit: number, options: JobOptions = {}): Promise<Document[]> {
    const [terms, most] = [this.#normalize('seeds', seeds), Math.min(requireCount('limit', limit), MAX_COUNT)];
    const numbers = await runJob(options, (job) => this.#index.search(job, terms, most));
    const documents: Document[] = [];
    for await (const document of indexedDocuments(this.#index, numbers, options)) documents.push(document);
    return documents;
  }

  /** How common each term is, from one pass over the text. `cell` in `stem cell` counts for the longer term. */
  async counts(terms: readonly string[], options: JobOptions = {}): Promise<TermCounts[]> {
    const normalized = this.#normalize('terms', terms);
    const counts = await runJob(options, (job) => this.#index.counts(job, normalized));
    return terms.map((_, at) => ({ frequency: counts[2 * at], documents: counts[2 * at + 1] }));
  }

  /** For each term, up to `count` that are most like it, best first: far cheaper than `expand`, and rougher. */
  async related(terms: readonly string[], count = 5, options: JobOptions = {}): Promise<string[][]> {
    const most = Math.min(requireCount('count', count), MAX_COUNT);
    const related: string[][] = [];
    for (const some of portions(this.#normalize('terms', terms), TERMS_PER_CALL)) {
      related.push(...(await runJob(options, (job) => this.#index.related(job, some, most))));
    }
    return related;
  }

  async #byDefault(queries: readonly Required<Query>[], options: ExpandOptions): Promise<Expansion[]> {
    const requests = queries.map(({ seeds, not }) => ({
      seeds: this.#normalize('seeds', seeds),
      not: this.#normalize('not', not),
      top: options.top && Math.min(options.top, MAX_COUNT),
      evidence: Math.min(options.evidence ?? 2, MAX_COUNT),
      omit: [...(options.omit ?? [])],
    }));
    const answers = await runJob(options, (job) => this.#index.expand(job, requests));
    return answers.map(({ name, members, missing }, at) => {
      const { seeds, not } = queries[at];
      const given = (position: number): string => seeds[position] ?? not[position - seeds.length];
      return {
        seeds,
        ...(name && { name }),
        members: members.map(toMember),
        missing: missing.map(({ position, suggestions }) => ({ term: given(position), suggestions })),
      };
    });
  }

  async #byPaper(query: Required<Query>, filter: boolean, options: ExpandOptions): Promise<Expansion[]> {
    const { top, evidence = 2, signal, threads } = options;
    // A query for no members only looks the seeds up.
    const [checked] = await this.#byDefault([query], { ...options, top: 0 });
    const lacking = new Set(checked.missing.map(({ term }) => term));
    const seeds = query.seeds.filter((seed) => !lacking.has(seed));
    if (seeds.length === 0) return [checked];
    const { expandByPaper } = await import('./paper/expand.js');
    const retrieve = (some: readonly string[], limit: number) => this.retrieve(some, limit, options);
    const seedKeys = new Set(seeds.map((seed) => foldTerm(seed)));
    const members = (await expandByPaper(retrieve, seeds, { filter, signal, threads }))
      .filter(({ term }) => !seedKeys.has(foldTerm(term)))
      .slice(0, top)
      .map((member) => ({ ...member, evidence: member.evidence.slice(0, evidence) }));
    return [{ ...checked, members }];
  }

  #normalize(name: string, terms: readonly string[]): string[] {
    checkTerms(name, terms, Number.POSITIVE_INFINITY);
    // Han characters are read as the commoner of the two languages reads them.
    const language = this.languages.find((code) => SEGMENTED_LANGUAGES.includes(code)) ?? 'en';
    return terms.map((term) => normalizeTerm(term, language));
  }
}

/** Whether any seed of an answered query was found. */
export function hasSeeds({ seeds, missing }: Expansion): boolean {
  const lacking = new Set(missing.map(({ term }) => term));
  return seeds.some((seed) => !lacking.has(seed));
}

function toMember({ term, score, variants, evidence }: Native.Member): Member {
  return {
    term,
    score: Math.round(score * 1000) / 1000,
    variants,
    evidence: evidence.map((passage) => ({ source: locate(passage.source, passage), text: passage.text })),
  };
}

function* portions<T>(items: readonly T[], size: number): Generator<T[]> {
  for (let start = 0; start < items.length; start += size) yield items.slice(start, start + size);
}
