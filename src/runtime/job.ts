import { availableParallelism } from 'node:os';
import { fromNative, requireCount } from './errors.js';
import { type Native, native } from './native.js';

/** How far a long call has come. */
export interface Progress {
  /** What is being done, such as `reading`. */
  readonly stage: string;
  /** Finished steps of this stage. */
  readonly done: number;
  /** All steps of this stage, where that is known. */
  readonly total?: number;
  /** What a step is, such as `bytes`. */
  readonly unit?: string;
}

/** Options of every long call. */
export interface JobOptions {
  /** Stops the call, which then rejects with the signal's reason. */
  readonly signal?: AbortSignal;
  /** Called from time to time while the call runs. */
  readonly onProgress?: (progress: Progress) => void;
  /** The most threads that the core may use; every core by default. Results do not depend on it. */
  readonly threads?: number;
}

const PROGRESS_INTERVAL_MS = 100;
const MAX_THREADS = 256;

/** The jobs that each signal is to cancel. One listener serves them all, since Node warns of more than ten. */
const running = new WeakMap<AbortSignal, Set<Native.Job>>();

function jobsOf(signal: AbortSignal): Set<Native.Job> {
  const known = running.get(signal);
  if (known) return known;
  const jobs = new Set<Native.Job>();
  running.set(signal, jobs);
  signal.addEventListener('abort', () => {
    for (const job of jobs) job.cancel();
  });
  return jobs;
}

/** Runs one core call under the options' signal, progress and threads. */
export async function runJob<T>(options: JobOptions, start: (job: Native.Job) => Promise<T>): Promise<T> {
  const { signal, onProgress, threads = availableParallelism() } = options;
  signal?.throwIfAborted();
  const job = new native.Job(Math.min(requireCount('threads', threads), MAX_THREADS));
  const thrown: unknown[] = [];
  const report = (): void => {
    const progress = job.progress();
    try {
      if (progress) onProgress?.(progress);
    } catch (error) {
      // Thrown from a timer, it would end the process.
      thrown.push(error);
      job.cancel();
    }
  };
  const jobs = signal && jobsOf(signal).add(job);
  const timer = onProgress && setInterval(report, PROGRESS_INTERVAL_MS);
  try {
    return await start(job);
  } catch (error) {
    signal?.throwIfAborted();
    throw thrown.length > 0 ? thrown[0] : fromNative(error);
  } finally {
    clearInterval(timer);
    jobs?.delete(job);
  }
}
