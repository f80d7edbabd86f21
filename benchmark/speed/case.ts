/** What a file in `cases/` is given, and what it gives back. */

/** The settings of a run. */
export interface Bench {
  /** Multiplies the size of every input; targets hold at 1. */
  readonly scale: number;
  /** Whether to run the Python peers too. */
  readonly peers: boolean;
  /** The folder of public data sets, if one was named. */
  readonly data: string | undefined;
  /** A folder that all cases share, removed when the run ends. */
  readonly scratch: string;
}

/** One row of the results. */
export interface Figure {
  /** Its name in the JSON line. */
  readonly key: string;
  /** What was measured. */
  readonly work: string;
  readonly value: number;
  /** `×` marks a speed-up, for which more is better. For the others, less is. */
  readonly unit: '×' | 's' | 'ms' | 'MB';
  readonly target?: number;
  /** The two sides of a speed-up. */
  readonly sides?: { readonly against: string; readonly ours: string; readonly theirs: string };
}

/** The default export of a file in `cases/`. It throws if the two sides disagree, and skips what it has no input for. */
export type Case = (bench: Bench) => AsyncIterable<Figure>;

/** What two sides took for the same work. */
export interface Race {
  readonly key: string;
  readonly work: string;
  readonly against: string;
  /** In seconds. */
  readonly ours: number;
  readonly theirs: number;
  readonly target?: number;
}

export const BASELINE = 'TypeScript baseline';

export function speedUp({ against, ours, theirs, ...figure }: Race): Figure {
  const sides = { against, ours: `${ours.toPrecision(3)} s`, theirs: `${theirs.toPrecision(3)} s` };
  return { ...figure, value: theirs / ours, unit: '×', sides };
}

/** As `speedUp`, for sides that read different amounts of text: `ours` and `theirs` are words a second. */
export function rateRatio({ against, ours, theirs, ...figure }: Race): Figure {
  const rate = (value: number): string => `${brief(value)} words/s`;
  return { ...figure, value: ours / theirs, unit: '×', sides: { against, ours: rate(ours), theirs: rate(theirs) } };
}

/** A count as `500K` or `10M`. */
export function brief(count: number): string {
  return count.toLocaleString('en', { notation: 'compact', maximumSignificantDigits: 3 });
}

/** A size under `--scale`. */
export function scaled({ scale }: Bench, size: number): number {
  return Math.max(1, Math.round(size * scale));
}
