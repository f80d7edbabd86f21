/** Feeds the core's builder. */
import { LexmineError } from '../runtime/errors.js';
import { type JobOptions, runJob } from '../runtime/job.js';
import { type Native, native } from '../runtime/native.js';
import { mapAhead } from '../runtime/pipeline.js';
import { shippedAnalyser } from '../syntax/shipped.js';
import { normalizeTerm } from '../terms/fold.js';
import { type BatchOptions, type DocumentBatch, tokenizeDocuments } from '../text/batches.js';
import type { Document } from '../text/document.js';
import { Catalogue, isIndexed } from './catalogue.js';

/** Another job that reads the analysis which the index is built from, so that no text is analysed twice. */
export interface Companion {
  /** The analyser that it reads a language through, if that is not the shipped one. */
  analyserOf(language: string): Promise<Native.Analyser | undefined>;
  read(batch: DocumentBatch, analysis: Native.BatchAnalysis): Promise<void>;
}

/** Tokenizes and tags documents, and shows each batch to the companion and to `visit`. */
export async function analysedBatches(
  documents: AsyncIterable<Document> | Iterable<Document>,
  { signal, threads, ...options }: BatchOptions & JobOptions,
  companion?: Companion,
  visit?: Companion['read'],
): Promise<void> {
  const read = async (batch: DocumentBatch): Promise<void> => {
    const { language, tokens } = batch;
    const analyser = (await companion?.analyserOf(language)) ?? (await shippedAnalyser(language));
    const analysis = await runJob({ signal, threads }, (job) =>
      native.analyseBatch(job, tokens, analyser, !!companion),
    );
    await Promise.all([visit?.(batch, analysis), companion?.read(batch, analysis)]);
    analysis.release();
  };
  const readAll = (batches: DocumentBatch[]) => Promise.all(batches.filter(({ texts }) => texts.length > 0).map(read));
  const steps = tokenizeDocuments(documents, { ...options, accept: isIndexed });
  for await (const _ of mapAhead(steps, readAll)) signal?.throwIfAborted();
}

/** Gathers documents into an index. */
export class IndexBuilder {
  readonly #builder = new native.IndexBuilder();
  readonly #catalogue = new Catalogue();
  readonly #options: JobOptions;
  readonly #languages = new Set<string>();

  constructor(options: JobOptions) {
    this.#options = options;
  }

  /** Tokenizes and tags the documents. It may be called only once. */
  async add(
    documents: AsyncIterable<Document> | Iterable<Document>,
    options: BatchOptions,
    companion?: Companion,
  ): Promise<void> {
    const { signal, threads } = this.#options;
    const add = async (batch: DocumentBatch, analysis: Native.BatchAnalysis): Promise<void> => {
      const blocks = this.#catalogue.blocksOf(batch);
      this.#languages.add(batch.language);
      await runJob({ signal, threads }, (job) => this.#builder.add(job, batch.language, analysis, blocks));
    };
    await analysedBatches(documents, { ...options, signal, threads }, companion, add);
  }

  /** Takes some documents of another index, as they were analysed. */
  async keep(index: Native.Index, numbers: readonly number[]): Promise<void> {
    if (numbers.length === 0) return;
    for (const language of index.summary().languages) this.#languages.add(language);
    await runJob(this.#options, (job) => this.#builder.keep(job, index, Uint32Array.from(numbers)));
  }

  /** `terms` are the user's dictionary. Without views, the index can rank its terms but not compare them. */
  async finish(terms: readonly (readonly string[])[], hasViews = true): Promise<Native.Index> {
    if (this.#languages.size === 0) {
      throw new LexmineError('EMPTY_CORPUS', 'the corpus has no text; check the sources, and --field');
    }
    const { documents, labels } = this.#catalogue;
    const dictionary = dictionaryOf(terms, [...this.#languages]);
    return runJob(this.#options, (job) => this.#builder.finish(job, documents, labels, dictionary, hasViews));
  }
}

/** A list of terms as the core takes and stores it: normalised, sorted, one a line and with tabs between names. */
export function dictionaryOf(terms: readonly (readonly string[])[], languages: readonly string[]): string {
  // Only Chinese is normalised in a way of its own.
  const readings = [...new Set(languages.map((language) => (language === 'zh' ? 'zh' : 'en')))].sort();
  const lineOf = (names: readonly string[]): string => {
    const normalized = names.flatMap((name) => readings.map((language) => normalizeTerm(name, language)));
    return `${[...new Set(normalized)].join('\t')}\n`;
  };
  return [...new Set(terms.map(lineOf))].sort().join('');
}
