import { setImmediate } from 'node:timers/promises';
import type { JobOptions } from './job.js';

const SLICE_MS = 15;

/** Visits items in slices of time, between which the event loop runs, progress is told and the signal is heard. */
export async function paced<T>(
  items: readonly T[],
  stage: string,
  { signal, onProgress }: JobOptions,
  visit: (item: T) => void,
): Promise<void> {
  let since = performance.now();
  for (const [done, item] of items.entries()) {
    visit(item);
    if (performance.now() - since < SLICE_MS) continue;
    onProgress?.({ stage, done, total: items.length });
    await setImmediate();
    signal?.throwIfAborted();
    since = performance.now();
  }
}
