import { requireCount } from '../../runtime/errors.js';
import { type JobOptions, runJob } from '../../runtime/job.js';
import { native } from '../../runtime/native.js';
import { canonicalLanguage } from '../../text/language.js';
import type { IdLists } from '../id-lists.js';
import { Encoder, type MiningSentences } from './encoder.js';

/** Options of `countNgrams`. */
export interface NgramOptions extends JobOptions {
  /** The most words in an n-gram, up to 32; 4 by default. */
  readonly maxLength?: number;
  /** The fewest sentences that must hold a pattern; 2 by default. */
  readonly minCount?: number;
  /** The language whose rules normalise text; `en` by default. */
  readonly language?: string;
}

/** N-grams, in the order of their word ids. Iterating gives each one's text and count, as a `Map` takes them. */
export interface NgramCounts extends IdLists, Iterable<[string, number]> {
  /** How many sentences hold each n-gram. */
  readonly counts: Uint32Array;
  /** The word that each id stands for; empty if the sentences were given as ids. */
  readonly words: readonly string[];
}

const MAX_UINT32 = 0xffffffff;

/** The options' values, checked and with defaults. */
export function ngramSettings({ maxLength = 4, minCount = 2, language = 'en' }: NgramOptions): {
  maxNgram: number;
  minCount: number;
  language: string;
} {
  return {
    maxNgram: Math.min(requireCount('maxLength', maxLength), MAX_UINT32),
    minCount: Math.min(requireCount('minCount', minCount), MAX_UINT32),
    language: canonicalLanguage(language),
  };
}

/** Finds every frequent n-gram and the number of sentences that hold it. */
export async function countNgrams(sentences: MiningSentences, options: NgramOptions = {}): Promise<NgramCounts> {
  const { maxNgram, minCount, language } = ngramSettings(options);
  const encoder = new Encoder(language);
  const lists = await encoder.encode(sentences, options);
  const { ids, ends, counts } = await runJob(options, (job) => native.countNgrams(job, lists, maxNgram, minCount));
  const { words } = encoder;
  return {
    ids,
    ends,
    counts,
    words,
    *[Symbol.iterator]() {
      for (let index = 0; index < ends.length; index++) {
        const ngram = ids.subarray(ends[index - 1] ?? 0, ends[index]);
        yield [Array.from(ngram, (id) => words[id] ?? id).join(' '), counts[index]];
      }
    },
  };
}
