import { expandAll, hasSeeds } from '../expansion/answers.js';
import { describeMissing, type ExpandOptions, type Expansion, type Query } from '../expansion/query.js';
import { LexmineError, requireCount } from '../runtime/errors.js';
import { type JobOptions, runJob } from '../runtime/job.js';
import type { Native } from '../runtime/native.js';
import { gather, mapAhead, portions } from '../runtime/pipeline.js';
import type { Sources } from '../sources/types.js';
import { rankedTerms, type TermsOptions } from '../terms/ranking.js';
import type { Term, TermCounts } from '../terms/term.js';
import type { Document } from '../text/document.js';
import { Handle } from './handle.js';
import { type CorpusOptions, indexedDocuments, indexSources, openIndex } from './indexing.js';

/** Results cross from the core in portions, so that the event loop is never held for long. */
const TERMS_PER_CALL = 2048;

const handles = new WeakMap<Corpus, Handle>();
let construct: (index: Native.Index) => Corpus;

/** The core's index behind a corpus, for the library's other stages. */
export const handleOf = (corpus: Corpus): Handle => handles.get(corpus) as Handle;
export const corpusOf = (index: Native.Index): Corpus => construct(index);

/** An indexed body of text. It never changes, so any number of calls may run at once. */
export class Corpus {
  /** The languages of its text, the commonest first. */
  readonly languages: readonly string[];
  /** How many documents with text it holds. */
  readonly documentCount: number;
  /** How many words and punctuation marks it holds. */
  readonly tokenCount: number;
  /** How many distinct terms it holds, with variants counted once. */
  readonly termCount: number;
  readonly #handle: Handle;

  static {
    construct = (index) => new Corpus(index);
  }

  private constructor(index: unknown) {
    const { languages, documents, tokens, terms } = (index as Native.Index).summary();
    [this.languages, this.documentCount, this.tokenCount, this.termCount] = [languages, documents, tokens, terms];
    this.#handle = new Handle(index as Native.Index, languages);
    handles.set(this, this.#handle);
  }

  /**
   * Indexes any sources. A saved index among them is recognised by its content. On its own it is just opened; beside
   * other sources it is brought up to date with them.
   */
  static async from(sources: Sources, options: CorpusOptions = {}): Promise<Corpus> {
    return new Corpus(await indexSources(sources, options));
  }

  /** Opens a file that `save` wrote. */
  static async open(path: string, options: JobOptions = {}): Promise<Corpus> {
    return new Corpus(await openIndex(path, options));
  }

  /** Writes one file that answers queries without the sources. It appears only once it is whole. */
  save(path: string, options: JobOptions = {}): Promise<void> {
    return runJob(options, (job) => this.#handle.index.save(job, path));
  }

  /** Frees its memory and its file now. Later calls fail. */
  close(): void {
    this.#handle.index.close();
  }

  /** The same as `close`, for `using`. */
  [Symbol.dispose](): void {
    this.close();
  }

  /** The words and phrases that are the corpus's own, best first. */
  async terms(options: TermsOptions = {}): Promise<Term[]> {
    return (await gather(rankedTerms(this.#handle, options))).flat();
  }

  /** Ranks the rest of the seeds' class. Fails with `SEED_NOT_FOUND` only if the corpus has none of them. */
  async expand(seeds: readonly string[], options: ExpandOptions = {}): Promise<Expansion> {
    const [expansion] = await this.expandAll([{ seeds }], options);
    if (hasSeeds(expansion)) return expansion;
    throw new LexmineError('SEED_NOT_FOUND', `${describeMissing(expansion.missing)}; try other seeds or more text`);
  }

  /**
   * Answers many queries on every core, in order. One whose seeds are all missing has no members. The seeds of one
   * label count as counter-examples for the others, and no term is listed under two labels.
   */
  expandAll(queries: readonly Query[], options: ExpandOptions = {}): Promise<Expansion[]> {
    return expandAll(this.#handle, queries, options);
  }

  /** Streams its documents, rebuilt from the index, with single spaces. */
  documents(options: JobOptions = {}): AsyncGenerator<Document> {
    return indexedDocuments(this.#handle.index, [...Array(this.documentCount).keys()], options);
  }

  /** The documents that hold the most seeds, best first, rebuilt from the index. */
  retrieve(seeds: readonly string[], limit: number, options: JobOptions = {}): Promise<Document[]> {
    return this.#handle.retrieve(seeds, limit, options);
  }

  /** How common each term is. A mention inside a longer term, as `cell` in `stem cell`, counts only for that term. */
  counts(terms: readonly string[], options: JobOptions = {}): Promise<TermCounts[]> {
    return this.#handle.counts(terms, options);
  }

  /** For each term, up to `count` that are most like it, best first: far cheaper than `expand`, and rougher. */
  async related(terms: readonly string[], count = 5, options: JobOptions = {}): Promise<string[][]> {
    const most = Handle.count(requireCount('count', count));
    const relate = (some: string[]) => runJob(options, (job) => this.#handle.index.related(job, some, most));
    return (await gather(mapAhead(portions(this.#handle.normalize('terms', terms), TERMS_PER_CALL), relate))).flat();
  }
}

/** A corpus that can list its terms but not compare them, and is built in two thirds of the time. */
export const corpusForTerms = async (sources: Sources, options: CorpusOptions): Promise<Corpus> =>
  corpusOf(await indexSources(sources, options, false));

/** Streams the terms of any sources, or of a corpus, best first. */
export async function* extractTerms(
  sources: Sources | Corpus,
  { top, minScore, evidence, ...options }: CorpusOptions & TermsOptions = {},
): AsyncGenerator<Term> {
  const corpus = sources instanceof Corpus ? sources : await corpusForTerms(sources, options);
  try {
    for await (const some of rankedTerms(handleOf(corpus), { ...options, top, minScore, evidence })) yield* some;
  } finally {
    if (corpus !== sources) corpus.close();
  }
}
