/** The kinds of pattern of Yan, Hashimoto and Torisawa, and their thresholds. */

/** Consecutive words; two n-grams in order; and the part of the dependency tree that covers those two. */
export const PATTERN_KINDS = ['ngram', 'subsequence', 'subtree'] as const;

/** One of {@link PATTERN_KINDS}. */
export type PatternKind = (typeof PATTERN_KINDS)[number];

/** What a pattern must reach, in either of two sets of sentences, in order to be kept. */
export interface PatternThreshold {
  /** The least share of one set's sentences that hold it, from 0 to 1. */
  readonly support: number;
  /** The least ratio of that share to its share of the other set. */
  readonly growth: number;
}

/** The paper's Table 5: the least supports of the three kinds, and the least growth of n-grams. */
const TABLE_5: Readonly<Record<string, Readonly<Record<PatternKind | 'ngramGrowth', number>>>> = {
  en: { ngram: 5.0e-5, subsequence: 2.0e-5, subtree: 5.0e-6, ngramGrowth: 5 },
  ja: { ngram: 6.7e-5, subsequence: 2.6e-5, subtree: 6.7e-6, ngramGrowth: 2 },
  zh: { ngram: 6.7e-5, subsequence: 3.3e-5, subtree: 1.7e-5, ngramGrowth: 2 },
};
const OTHER_GROWTH = 2;

/** A threshold, with the paper's values where none are given. A language that the paper lacks takes English ones. */
export function thresholdOf(
  kind: PatternKind,
  given: Partial<PatternThreshold> = {},
  language = 'en',
): PatternThreshold {
  const row = TABLE_5[language] ?? TABLE_5.en;
  return {
    support: given.support ?? row[kind],
    growth: given.growth ?? (kind === 'ngram' ? row.ngramGrowth : OTHER_GROWTH),
  };
}
