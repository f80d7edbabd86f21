import type { Native } from '../runtime/native.js';

/** How well definitions were told from other sentences. All but accuracy are of the definitions. */
export interface DefinitionScores {
  /** The share of accepted sentences that are definitions. */
  readonly precision: number;
  /** The share of definitions that were accepted. */
  readonly recall: number;
  /** The harmonic mean of the two. */
  readonly f1: number;
  /** The share of all answers that were right. */
  readonly accuracy: number;
}

export function scoresOf(confusions: readonly Native.Confusion[]): DefinitionScores {
  const total = (cell: keyof Native.Confusion): number =>
    confusions.reduce((sum, confusion) => sum + confusion[cell], 0);
  const [hits, falseAlarms, misses, rejections] = [
    total('truePositives'),
    total('falsePositives'),
    total('falseNegatives'),
    total('trueNegatives'),
  ];
  return {
    precision: hits / (hits + falseAlarms || 1),
    recall: hits / (hits + misses || 1),
    f1: (2 * hits) / (2 * hits + falseAlarms + misses || 1),
    accuracy: (hits + rejections) / (hits + falseAlarms + misses + rejections || 1),
  };
}

export function confusionOf(truth: boolean, answer: boolean): Native.Confusion {
  return {
    truePositives: Number(truth && answer),
    falsePositives: Number(!truth && answer),
    falseNegatives: Number(truth && !answer),
    trueNegatives: Number(!truth && !answer),
  };
}
