/** Scores ranked terms against a list of right answers. */
import { LexmineError, requireCount } from '../runtime/errors.js';
import { foldTerm } from '../terms/fold.js';
import type { TermList } from '../terms/term.js';

/** Terms in the order in which an expander gave them. An `Expansion` is one. */
export interface Ranking {
  /** The seeds, which count as neither right nor wrong. */
  readonly seeds?: readonly string[];
  /** Best first. */
  readonly members: readonly (string | { readonly term: string })[];
}

/** Options of `evaluateExpansion`. */
export interface ExpansionEvaluationOptions {
  /** The ranks at which to measure; 10, 20, 50 and 100 by default. */
  readonly cutoffs?: readonly number[];
  /** `zh` folds traditional and simplified script together. */
  readonly language?: string;
  /** How many of the members the corpus has, where the gold list holds more; all of them by default. */
  readonly size?: number;
}

/** Quality at one rank. Both figures divide by `k`, or by the members there are to find if those are fewer. */
export interface CutoffScores {
  /** The rank. */
  readonly k: number;
  /** P@k. */
  readonly precision: number;
  /** MAP@k. */
  readonly meanAveragePrecision: number;
}

/** Means over the rankings. */
export interface ExpansionScores {
  /** One for each cutoff. */
  readonly cutoffs: readonly CutoffScores[];
  /** The share of a whole list that is right. */
  readonly precision: number;
  /** The share of the members that a whole list finds. */
  readonly recall: number;
  /** The harmonic mean of a whole list's precision and recall. */
  readonly f1: number;
}

/**
 * P@k, MAP and F1 of rankings of one class. Each entry of `gold` is a member, or its names. Terms are compared by
 * `foldTerm`; a seed, or another name of a member already listed, is passed over.
 */
export function evaluateExpansion(
  rankings: readonly Ranking[],
  gold: TermList,
  { cutoffs = [10, 20, 50, 100], language, size }: ExpansionEvaluationOptions = {},
): ExpansionScores {
  const members = new Map<string, number>();
  for (const [member, names] of gold.entries()) {
    for (const key of [names].flat().map((name) => foldTerm(name, language))) {
      if (key && !members.has(key)) members.set(key, member);
    }
  }
  if (members.size === 0) throw new LexmineError('INVALID_INPUT', 'the gold list has no members');
  if (rankings.length === 0) throw new LexmineError('INVALID_INPUT', 'there is no ranking to score');
  const total = size === undefined ? new Set(members.values()).size : requireCount('size', size);
  const judged = rankings.map((ranking) => judge(ranking, total, (term) => members.get(foldTerm(term, language))));
  const mean = (score: (judged: Judged) => number): number => sum(judged.map(score)) / judged.length;
  const at = (k: number): CutoffScores => ({
    k: requireCount('a cutoff', k),
    precision: mean(({ ranks, findable }) => share(ranks.filter((rank) => rank <= k).length, Math.min(k, findable))),
    meanAveragePrecision: mean(({ ranks, findable }) =>
      share(sum(ranks.filter((rank) => rank <= k).map((rank, found) => (found + 1) / rank)), Math.min(k, findable)),
    ),
  });
  return {
    cutoffs: cutoffs.map(at),
    precision: mean(({ ranks, length }) => share(ranks.length, length)),
    recall: mean(({ ranks, findable }) => share(ranks.length, findable)),
    f1: mean(({ ranks, length, findable }) => share(2 * ranks.length, length + findable)),
  };
}

interface Judged {
  /** The ranks of the right answers, from 1. */
  readonly ranks: readonly number[];
  readonly length: number;
  readonly findable: number;
}

function judge({ seeds = [], members }: Ranking, size: number, memberOf: (term: string) => number | undefined): Judged {
  const listed = new Set(seeds.map(memberOf).filter((member) => member !== undefined));
  const findable = size - listed.size;
  const ranks: number[] = [];
  let length = 0;
  for (const entry of members) {
    const member = memberOf(typeof entry === 'string' ? entry : entry.term);
    if (member === undefined) length++;
    else if (!listed.has(member) && ranks.length < findable) ranks.push(++length);
    if (member !== undefined) listed.add(member);
  }
  return { ranks, length, findable };
}

const sum = (values: readonly number[]): number => values.reduce((total, value) => total + value, 0);
const share = (part: number, whole: number): number => (whole > 0 ? part / whole : 0);
