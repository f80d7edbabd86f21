/** What a file in `cases/` is given, and what it gives back. */
import type { Usage } from './process.ts';

/** The settings of a run. */
export interface Bench {
  /** Multiplies the size of every input. */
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
  readonly unit: '×' | 'times as long' | 's' | 'ms' | 'MB';
  /** The two sides of a ratio. */
  readonly sides?: { readonly against: string; readonly ours: string; readonly theirs: string };
  /** A time that goes in the grid of commands, and not in the table. `work` names its row. */
  readonly cell?: Cell;
}

export interface Cell {
  readonly size: string;
  readonly column: string;
  /** Absent for a job that does not go through its input. */
  readonly words?: number;
  /** Absent for a call of the API, which shares its process. */
  readonly megabytes?: number;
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
}

export const BASELINE = 'TypeScript baseline';

export function speedUp({ against, ours, theirs, ...figure }: Race): Figure {
  const sides = { against, ours: `${ours.toPrecision(3)} s`, theirs: `${theirs.toPrecision(3)} s` };
  return { ...figure, value: theirs / ours, unit: '×', sides };
}

/** The inverse of `speedUp`, for work that is compared with a part of itself. */
export function timesAsLong(race: Race): Figure {
  return { ...speedUp(race), value: race.ours / race.theirs, unit: 'times as long' };
}

/** As `speedUp`, for sides that read different amounts of text: `ours` and `theirs` are words a second. */
export function rateRatio({ against, ours, theirs, ...figure }: Race): Figure {
  const rate = (value: number): string => `${brief(value)} words/s`;
  return { ...figure, value: ours / theirs, unit: '×', sides: { against, ours: rate(ours), theirs: rate(theirs) } };
}

/** The time and peak memory of a whole process. */
export function costs(
  key: string,
  work: string,
  { seconds, megabytes }: Omit<Usage, 'cpuSeconds' | 'lines'>,
): Figure[] {
  return [
    { key: `${key}Seconds`, work: `${work}, whole process`, value: seconds, unit: 's' },
    { key: `${key}Memory`, work: `${work}: peak memory`, value: megabytes, unit: 'MB' },
  ];
}

/** A count as `500K` or `10M`. */
export function brief(count: number): string {
  return count.toLocaleString('en', { notation: 'compact', maximumSignificantDigits: 3 });
}

/** A size under `--scale`. */
export function scaled({ scale }: Bench, size: number): number {
  return Math.max(1, Math.round(size * scale));
}
