/** Clocks for the cases. */
import { execFileSync, spawnSync } from 'node:child_process';
import { availableParallelism } from 'node:os';
import { setTimeout } from 'node:timers/promises';
import { type Figure, speedUp } from './case.ts';

export interface Timed<T> {
  readonly seconds: number;
  readonly result: T;
}

async function fastest<T>(clock: () => number, work: () => T | Promise<T>, runs: number): Promise<Timed<T>> {
  const start = clock();
  const result = await work();
  const seconds = clock() - start;
  return { result, seconds: runs > 1 ? Math.min(seconds, (await fastest(clock, work, runs - 1)).seconds) : seconds };
}

/** The fastest of some runs: interference only ever adds time. Give both sides of a race the same number. */
export function time<T>(work: () => T | Promise<T>, runs = 3): Promise<Timed<T>> {
  return fastest(() => performance.now() / 1000, work, runs);
}

/** As `time`, in the processor time of all this process's threads, which other work on the machine sways less. */
export function processorTime<T>(work: () => Promise<T>, runs: number): Promise<Timed<T>> {
  const clock = (): number => {
    const { user, system } = process.cpuUsage();
    return (user + system) / 1e6;
  };
  return fastest(clock, work, runs);
}

export function median(values: readonly number[]): number {
  return values.toSorted((a, b) => a - b)[values.length >> 1];
}

/** The longest that the event loop is held while `work` runs. */
export async function stall(key: string, work: string, run: () => Promise<unknown>): Promise<Figure> {
  await setTimeout(10);
  let [last, longest] = [performance.now(), 0];
  const tick = (): void => {
    const now = performance.now();
    [last, longest] = [now, Math.max(longest, now - last)];
  };
  const timer = setInterval(tick, 1);
  await run().finally(() => clearInterval(timer));
  tick();
  return { key: `${key}Stall`, work: `${work}: longest event-loop stall`, value: longest, unit: 'ms' };
}

const pid = String(process.pid);
/** The cores that this process may use, as `taskset` lists them; undefined where there is no `taskset`. */
const allowed: string | undefined = spawnSync('taskset', ['-cp', pid], { encoding: 'utf8' }).stdout?.match(
  /[\d,-]+(?=\s*$)/,
)?.[0];

export const canPin = allowed !== undefined;

/** Confines this process, with its threads and whatever it starts, to some cores while `work` runs. Needs `canPin`. */
export async function onCores<T>(count: number, work: () => Promise<T>): Promise<T> {
  if (allowed === undefined) throw new Error('pinning to cores needs taskset');
  const cores = allowed.split(',').flatMap((range) => {
    const [first, last = first] = range.split('-').map(Number);
    return Array.from({ length: last - first + 1 }, (_, offset) => first + offset);
  });
  execFileSync('taskset', ['-acp', cores.slice(0, count).join(), pid]);
  try {
    return await work();
  } finally {
    execFileSync('taskset', ['-acp', allowed, pid]);
  }
}

/** Two cores against one. Yields nothing on a machine that cannot show it. */
export async function* scaling(
  key: string,
  work: string,
  run: () => Promise<unknown>,
  runs: number,
): AsyncIterable<Figure> {
  if (!canPin || availableParallelism() < 2) return;
  const theirs = (await onCores(1, () => time(run, runs))).seconds;
  const ours = (await onCores(2, () => time(run, runs))).seconds;
  yield speedUp({ key: `${key}TwoCores`, work: `${work}, two cores`, against: 'one core', ours, theirs });
}

/** Throws unless two sides' results differ by at most `tolerance` in all. */
export function requireClose(what: string, ours: Float64Array, theirs: Float64Array, tolerance: number): void {
  const distance = ours.reduce((sum, value, index) => sum + Math.abs(value - theirs[index]), 0);
  if (ours.length === theirs.length && distance <= tolerance) return;
  throw new Error(`lexmine and ${what} disagree: their results are ${distance} apart, over ${tolerance}`);
}
