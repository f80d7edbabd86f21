/** What a user may choose about training, and the paper's choices. */
import {
  PATTERN_KINDS,
  type PatternKind,
  type PatternThreshold,
  thresholdOf,
} from '../../building-blocks/mining/kinds.js';
import { LexmineError } from '../../runtime/errors.js';
import type { Native } from '../../runtime/native.js';
import type { ReadOptions } from '../../sources/types.js';
import type { Analyser } from '../../syntax/analyser.js';

/** Options of training. */
export interface TrainingOptions extends ReadOptions {
  /** The kinds of pattern to mine; all three by default. Each needs those before it. */
  readonly kinds?: readonly PatternKind[];
  /** Replaces some of the paper's thresholds. */
  readonly thresholds?: { readonly [kind in PatternKind]?: Partial<PatternThreshold> };
  /** Tries thresholds around those on a tenth of the sentences, and trains with the best. */
  readonly tune?: boolean;
  /** The paper's method alone: every noun phrase is judged, by patterns only. */
  readonly paper?: boolean;
  /** The SVM's weight of errors against the regulariser. */
  readonly c?: number;
  /** The score from which the model calls a sentence a definition; 0.5 by default. */
  readonly threshold?: number;
  /** An analyser for a language that has no shipped one. It is saved inside the model. */
  readonly analyser?: Analyser;
}

/** The paper's thresholds assume millions of sentences. On fewer, they would keep patterns that were seen once. */
const MIN_COUNT = 5;
const MAX_NGRAM = 4;

function invalid(message: string): LexmineError {
  return new LexmineError('INVALID_ARGUMENT', message);
}

export function patternSettings(
  language: string,
  { kinds = PATTERN_KINDS, thresholds = {} }: TrainingOptions,
): Native.PatternSettings {
  const needed = PATTERN_KINDS.slice(0, new Set(kinds).size);
  if (kinds.length === 0 || !kinds.every((kind) => needed.includes(kind))) {
    throw invalid(
      `the kinds must be the first one, two or three of ${PATTERN_KINDS.join(', ')}, since each is built from the last`,
    );
  }
  const [ngram, subsequence, subtree] = needed.map((kind): PatternThreshold => {
    const { support, growth } = thresholdOf(kind, thresholds[kind] ?? {}, language);
    if (support >= 0 && support <= 1 && growth >= 1) return { support, growth };
    throw invalid(
      `${kind} patterns need a support from 0 to 1 and a growth of at least 1, not ${support} and ${growth}`,
    );
  });
  return { ngram, subsequence, subtree, minCount: MIN_COUNT, maxNgram: MAX_NGRAM };
}

export function fitting({ c = 0.02, threshold = 0.5, analyser }: TrainingOptions): Native.Fitting {
  return { c, threshold, embedAnalyser: analyser !== undefined };
}

/** The settings that tuning tries, the given ones first. */
export function neighbours(settings: Native.PatternSettings): Native.PatternSettings[] {
  const scaled = (bySupport: number, byGrowth: number): Native.PatternSettings => {
    const scale = ({ support, growth }: PatternThreshold): PatternThreshold => ({
      support: Math.min(1, support * bySupport),
      growth: Math.max(1, growth * byGrowth),
    });
    const { ngram, subsequence, subtree, minCount } = settings;
    const kinds = {
      ngram: scale(ngram),
      subsequence: subsequence && scale(subsequence),
      subtree: subtree && scale(subtree),
    };
    return { ...settings, ...kinds, minCount: Math.ceil(minCount * bySupport) };
  };
  return [settings, scaled(0.5, 1), scaled(3, 1), scaled(1, 0.6), scaled(1, 2)];
}
