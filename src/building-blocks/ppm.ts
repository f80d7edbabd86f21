import { LexmineError, requireCount } from '../runtime/errors.js';
import { type JobOptions, runJob } from '../runtime/job.js';
import { type Native, native } from '../runtime/native.js';
import { mapAhead } from '../runtime/pipeline.js';
import type { IdLists } from './id-lists.js';
import { intern } from './intern.js';
import { packedStretches, type Stretch, type WordSequences, wordStretches } from './sequences.js';

/** Options of `PpmModel.train`. */
export interface PpmOptions extends JobOptions {
  /** The longest context, in tokens, from 0 to 8; 2 by default. */
  readonly order?: number;
  /** What a token costs when no context has seen it; 16 by default. The dearer, the lower the ratios. */
  readonly literalBits?: number;
}

const isWords = (sequences: WordSequences | IdLists): sequences is WordSequences => Array.isArray(sequences);

/** A word-level PPMD compression model. It scores sequences in the form that it was trained on, and never changes. */
export class PpmModel<Sequences extends WordSequences | IdLists = WordSequences> {
  readonly #model: Native.PpmModel;
  /** Absent if the model was trained on ids. */
  readonly #vocabulary: ReadonlyMap<string, number> | undefined;

  private constructor(model: Native.PpmModel, vocabulary: ReadonlyMap<string, number> | undefined) {
    this.#model = model;
    this.#vocabulary = vocabulary;
  }

  /** Learns from sequences of words. No context reaches from one sequence into the next. */
  static train(sequences: WordSequences, options?: PpmOptions): Promise<PpmModel>;
  /** Learns from sequences of ids. Any numbering serves, if training and scoring share it. */
  static train(sequences: IdLists, options?: PpmOptions): Promise<PpmModel<IdLists>>;
  static train(sequences: WordSequences | IdLists, options: PpmOptions = {}): Promise<unknown> {
    const { order = 2, literalBits = 16, onProgress } = options;
    return runJob(options, async (job) => {
      const trie = new native.PpmTrie(Math.min(requireCount('order', order, 0), 2 ** 31), Number(literalBits));
      const vocabulary = new Map<string, number>();
      const [stretches, total] = split(sequences, (word) => intern(vocabulary, word));
      let done = 0;
      for (const stretch of stretches) {
        await trie.learn(job, stretch);
        done += stretch.ends.length;
        onProgress?.({ stage: 'learning', done, total, unit: 'sequences' });
      }
      return new PpmModel(await trie.toModel(job), isWords(sequences) ? vocabulary : undefined);
    });
  }

  /** How many bits the model needs for each sequence. */
  codeLengths(sequences: Sequences, options: JobOptions = {}): Promise<Float64Array> {
    return this.#measure('codeLengths', sequences, options);
  }

  /**
   * Each sequence's code length over that under a blank model which adapts as it codes. The lower, the more the
   * sequence is like the training text; about 1 or more means not at all. An empty sequence gives 1.
   */
  compressionRatios(sequences: Sequences, options: JobOptions = {}): Promise<Float64Array> {
    return this.#measure('compressionRatios', sequences, options);
  }

  #measure(measure: keyof Native.PpmModel, sequences: Sequences, options: JobOptions): Promise<Float64Array> {
    return runJob(options, async (job) => {
      const known = this.#vocabulary;
      if (isWords(sequences) !== (known !== undefined)) {
        const form = known ? 'arrays of words' : 'ids and ends';
        throw new LexmineError('INVALID_ARGUMENT', `this model was trained on ${form}; give it the same form`);
      }
      // The blank model must still tell one unknown word from another.
      const unknown = new Map<string, number>();
      const [stretches, total] = split(sequences, (word) => known?.get(word) ?? intern(unknown, word, known?.size));
      const results = new Float64Array(total);
      let done = 0;
      for await (const part of mapAhead(stretches, (stretch) => this.#model[measure](job, stretch))) {
        results.set(part, done);
        done += part.length;
        options.onProgress?.({ stage: 'compressing', done, total, unit: 'sequences' });
      }
      return results;
    });
  }
}

/** The stretches of a batch, and how many sequences it has. */
function split(sequences: WordSequences | IdLists, idOf: (word: string) => number): [Iterable<Stretch>, number] {
  if (isWords(sequences)) return [wordStretches(sequences, idOf), sequences.length];
  return [packedStretches(sequences ?? {}), sequences?.ends?.length];
}
