import { LexmineError, requireCount } from '../../runtime/errors.js';
import { type JobOptions, runJob } from '../../runtime/job.js';
import { type Native, native } from '../../runtime/native.js';
import type { IdLists } from '../id-lists.js';
import { Encoder, isEncoded, type MiningSentences } from './encoder.js';
import { type PatternKind, type PatternThreshold, thresholdOf } from './kinds.js';
import { type NgramOptions, ngramSettings } from './ngrams.js';

/** @deprecated Use `Partial<PatternThreshold>`, which is the same type. */
export type EmergenceThreshold = Partial<PatternThreshold>;

/** Options of `EmergingPatterns.mine`. Thresholds default to the paper's for English. */
export interface MiningOptions extends NgramOptions {
  /** The threshold for n-grams. */
  readonly ngram?: Partial<PatternThreshold>;
  /** The threshold for subsequences, or `false` for neither them nor subtrees. */
  readonly subsequence?: Partial<PatternThreshold> | false;
  /** The threshold for subtrees, or `false` for none. Only parsed sentences have them. */
  readonly subtree?: Partial<PatternThreshold> | false;
  /** A word that every subsequence must contain, such as `<term>`; its id, if the sentences are ids. */
  readonly anchor?: string | number;
}

/** A pattern that is frequent in one set and rare in the other. */
export interface EmergingPattern {
  /** Its number, as `match` gives it. */
  readonly id: number;
  /** Consecutive words, two n-grams in order, or the part of the tree that covers those. */
  readonly kind: PatternKind;
  /** Such as `<term> is a`, `<term> is * which was *` or `[[<term>] [is] NOUN]`. Ids stand for words given as ids. */
  readonly text: string;
  /** How many sentences of the first and of the second set hold it. */
  readonly counts: readonly [number, number];
  /** Those counts as shares of their sets. */
  readonly supports: readonly [number, number];
  /** The greater support over the lesser; infinite if one set lacks the pattern. */
  readonly growth: number;
}

const TAG_NUMBERS = Array.from({ length: 256 }, (_, tag) => `#${tag}`);

function threshold(kind: PatternKind, given: Partial<PatternThreshold>): PatternThreshold {
  const result = thresholdOf(kind, given);
  if (typeof result.support === 'number' && typeof result.growth === 'number') return result;
  throw new LexmineError('INVALID_ARGUMENT', 'support and growth must be numbers');
}

/** The n-grams, subsequences and dependency subtrees that tell two sets of sentences apart. */
export class EmergingPatterns implements Iterable<EmergingPattern> {
  readonly #patterns: Native.MinedPatterns;
  readonly #encoder: Encoder;
  /** Whether the sentences were given as ids. */
  readonly #encoded: boolean;

  private constructor(patterns: Native.MinedPatterns, encoder: Encoder, encoded: boolean) {
    this.#patterns = patterns;
    this.#encoder = encoder;
    this.#encoded = encoded;
  }

  /** Mines in both directions. */
  static async mine(
    first: MiningSentences,
    second: MiningSentences,
    options: MiningOptions = {},
  ): Promise<EmergingPatterns> {
    const { ngram = {}, subsequence = {}, subtree = {}, anchor } = options;
    const { language, ...limits } = ngramSettings(options);
    const encoded = isEncoded(first);
    if (isEncoded(second) !== encoded || (anchor !== undefined && typeof anchor !== (encoded ? 'number' : 'string'))) {
      throw new LexmineError('INVALID_ARGUMENT', 'give both sets and the anchor as words, or all of them as ids');
    }
    const encoder = new Encoder(language, typeof anchor === 'string' ? anchor : undefined);
    const settings: Native.PatternSettings = {
      ...limits,
      ngram: threshold('ngram', ngram),
      subsequence: subsequence ? threshold('subsequence', subsequence) : undefined,
      subtree: subtree ? threshold('subtree', subtree) : undefined,
    };
    const anchorId = typeof anchor === 'string' ? encoder.idOf(anchor) : anchor && requireCount('anchor', anchor, 0);
    const sets = [await encoder.encode(first, options), await encoder.encode(second, options)];
    const patterns = await runJob(options, (job) => native.minePatterns(job, sets[0], sets[1], settings, anchorId));
    return new EmergingPatterns(patterns, encoder, encoded);
  }

  /** The number of patterns. */
  get size(): number {
    return this.#patterns.size;
  }

  /** The pattern with this id. Ids count from 0: first the n-grams, then the subsequences, then the subtrees. */
  get(id: number): EmergingPattern {
    if (requireCount('id', id, 0) >= this.size) {
      throw new LexmineError('INVALID_ARGUMENT', `there is no pattern ${id} among ${this.size}`);
    }
    const { kind, symbols, ...frequencies } = this.#patterns.get(id);
    const words = symbols.map((symbol) => this.#encoder.words[symbol] ?? String(symbol));
    const tags = this.#encoded ? TAG_NUMBERS : this.#encoder.tags;
    return { id, kind, text: this.#patterns.describe(id, words, kind === 'subtree' ? tags : []), ...frequencies };
  }

  /** Every pattern, by id. */
  *[Symbol.iterator](): Iterator<EmergingPattern> {
    for (let id = 0, size = this.size; id < size; id++) yield this.get(id);
  }

  /** The ids of the patterns in each sentence, ascending: rows for `LinearSvm`. */
  async match(sentences: MiningSentences, options: JobOptions = {}): Promise<IdLists> {
    if (isEncoded(sentences) !== this.#encoded) {
      const form = this.#encoded ? 'ids' : 'words';
      throw new LexmineError(
        'INVALID_ARGUMENT',
        `these patterns were mined from ${form}; give the sentences as ${form}`,
      );
    }
    const lists = await this.#encoder.fork().encode(sentences, options);
    return runJob(options, (job) => this.#patterns.matchAll(job, lists));
  }
}
