import { LexmineError } from '../runtime/errors.js';
import { type JobOptions, runJob } from '../runtime/job.js';
import { type Native, native } from '../runtime/native.js';
import { mapAhead } from '../runtime/pipeline.js';
import { readLines } from '../sources/lines.js';
import { readDocuments } from '../sources/read.js';
import type { ReadOptions, Sources } from '../sources/types.js';
import { tokenizeDocuments } from '../text/batches.js';
import { type ConlluBlock, readConllu } from '../text/conllu.js';
import { canonicalLanguage, documentLanguage } from '../text/language.js';
import { tokenizeSentences } from '../text/tokens.js';
import { type AnalysedWord, analyseBatch } from './analysis.js';
import { type AnalyserScores, evaluateAnalyser } from './evaluation.js';
import { SHIPPED_LANGUAGES, shippedAnalyser } from './shipped.js';
import { encodeTreebank, stretches } from './treebank.js';

/** The paths of one or more CoNLL-U files, which may be compressed; `-` is standard input. */
export type Treebanks = string | readonly string[];

/** Options of {@link Analyser.train}. The language is detected from the treebank unless it is given. */
export interface AnalyserTrainingOptions extends ReadOptions {
  /**
   * Plain text in the language, from which it learns about the words that the treebank lacks. The first 32 million
   * tokens are read.
   */
  readonly background?: Sources;
}

const MAX_BACKGROUND_TOKENS = 32_000_000;

/** What is taken for a language and not for a file. */
const LANGUAGE_CODE = /^[a-z]{2,3}(?:[-_][a-z]{2}|[-_]han[st])*$/i;

/** The core's handle on an analyser. */
export let nativeAnalyser: (analyser: Analyser) => Native.Analyser;

/** Finds the words, parts of speech and dependency tree of sentences in one language. */
export class Analyser {
  readonly #handle: Native.Analyser;

  static {
    nativeAnalyser = (analyser) => analyser.#handle;
  }

  private constructor(handle: Native.Analyser) {
    this.#handle = handle;
  }

  /** Loads the shipped analyser of a language (`en`, `ja` or `zh`), or a file that {@link save} wrote. */
  static async load(languageOrPath: string, options: JobOptions = {}): Promise<Analyser> {
    if (!LANGUAGE_CODE.test(languageOrPath)) {
      return new Analyser(await runJob(options, (job) => native.loadAnalyser(job, languageOrPath)));
    }
    const handle = await shippedAnalyser(canonicalLanguage(languageOrPath));
    if (handle) return new Analyser(handle);
    throw new LexmineError(
      'UNSUPPORTED_LANGUAGE',
      `there is no analyser for "${languageOrPath}", only for ${SHIPPED_LANGUAGES.join(', ')}; make one with lexmine train-analyser`,
    );
  }

  /** Trains an analyser on Universal Dependencies treebanks. The same input gives the same analyser. */
  static async train(treebanks: Treebanks, options: AnalyserTrainingOptions = {}): Promise<Analyser> {
    const blocks = await readTreebanks(treebanks, options);
    const language = canonicalLanguage(options.language ?? documentLanguage({ source: 'treebank', blocks }));
    const treebank = await encodeTreebank(blocks, language, options.signal);
    const background = await readBackground(options.background ?? [], { ...options, language });
    return new Analyser(await runJob(options, (job) => native.trainAnalyser(job, language, treebank, background)));
  }

  /** The code of its language, such as `en`. */
  get language(): string {
    return this.#handle.language;
  }

  /** The words of each sentence, which form a tree. A sentence may have up to 4,096 words. */
  async analyse(sentences: readonly string[], options: JobOptions = {}): Promise<AnalysedWord[][]> {
    if (!Array.isArray(sentences) || sentences.some((sentence) => typeof sentence !== 'string')) {
      throw new LexmineError('INVALID_ARGUMENT', 'analyse takes an array of sentences, each a string');
    }
    const { signal, threads, onProgress } = options;
    const analyse = (texts: string[]): Promise<AnalysedWord[][]> =>
      analyseBatch(this.#handle, tokenizeSentences(texts, this.language), { signal, threads });
    const results: AnalysedWord[][] = [];
    for await (const stretch of mapAhead(stretches(sentences, signal), analyse)) {
      results.push(...stretch);
      onProgress?.({ stage: 'analysing', done: results.length, total: sentences.length, unit: 'sentences' });
    }
    return results;
  }

  /** Scores it against treebanks that it was not trained on. */
  async evaluate(treebanks: Treebanks, options: JobOptions = {}): Promise<AnalyserScores> {
    return evaluateAnalyser(this.#handle, await readTreebanks(treebanks, options), options);
  }

  /** Writes it to a file, which appears only once it is whole. */
  save(path: string, options: JobOptions = {}): Promise<void> {
    return runJob(options, (job) => this.#handle.save(job, path));
  }
}

async function readBackground(sources: Sources, options: ReadOptions): Promise<Native.AnalyserBackground> {
  const background = new native.AnalyserBackground();
  let count = 0;
  for await (const batches of tokenizeDocuments(readDocuments(sources, options), options)) {
    options.signal?.throwIfAborted();
    for (const { tokens } of batches) {
      background.add(tokens);
      count += tokens.ids.length;
    }
    if (count >= MAX_BACKGROUND_TOKENS) break;
  }
  return background;
}

async function readTreebanks(treebanks: Treebanks, options: ReadOptions): Promise<ConlluBlock[]> {
  const blocks: ConlluBlock[] = [];
  for (const path of [treebanks].flat()) {
    const before = blocks.length;
    for await (const block of readConllu(readLines(path, options), path))
      if (block.parse.length > 0) blocks.push(block);
    if (blocks.length === before)
      throw new LexmineError('INVALID_INPUT', `${path} has no sentences; give a treebank in CoNLL-U`);
  }
  if (blocks.length === 0) throw new LexmineError('INVALID_ARGUMENT', 'give at least one treebank');
  return blocks;
}
