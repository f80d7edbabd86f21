/** Worker threads that parse, under a cap on time and memory. */
import { setImmediate } from 'node:timers/promises';
import pLimit, { type LimitFunction } from 'p-limit';
import { Piscina } from 'piscina';
import { LexmineError } from '../runtime/errors.js';
import type { Block, Document } from '../text/document.js';
import { MAX_PARSE_MEGABYTES, MAX_PDF_MEGABYTES, MEGABYTE, overLimit, parseSeconds } from './limits.js';
import type { Raw } from './raw.js';
import type { Outcome } from './worker.js';

const WATCH_INTERVAL_MS = 50;
/** What each of the other threads may add to the process while one is watched. */
const MEGABYTES_A_THREAD = 128;

export class Pool {
  readonly #workers: Piscina<readonly Raw[], Outcome[]>;
  /** A task waits here, not in the pool, so that its time runs only while it does. */
  readonly #inTurn: LimitFunction;
  readonly #signal: AbortSignal;

  constructor(threads: number, signal: AbortSignal) {
    this.#workers = new Piscina({
      filename: new URL('./worker.js', import.meta.url).href,
      minThreads: 0,
      maxThreads: threads,
      idleTimeout: 60_000,
      execArgv: [],
      recordTiming: false,
      // A young generation that holds a whole page's tree frees it without a full collection.
      resourceLimits: { maxOldGenerationSizeMb: MAX_PARSE_MEGABYTES, maxYoungGenerationSizeMb: 96 },
    });
    // The task of a worker that dies fails with the same error.
    this.#workers.on('error', () => {});
    this.#inTurn = pLimit(threads);
    this.#signal = signal;
  }

  /** A document or a problem for each content. Only an aborted signal makes it fail. */
  async parse(raws: readonly Raw[]): Promise<(Document | LexmineError)[]> {
    const results: (Document | LexmineError)[] = [];
    try {
      const outcomes = await this.#inTurn(() => this.#run(raws));
      for (const outcome of outcomes) results.push(await unpack(outcome));
      return results;
    } catch (error) {
      this.#signal.throwIfAborted();
      if (raws.length === 1) return [explain(raws[0].source, error as NodeJS.ErrnoException)];
      // Parsing each alone shows which one made the task fail.
      for (const raw of raws) results.push(...(await this.parse([raw])));
      return results;
    }
  }

  async #run(raws: readonly Raw[]): Promise<Outcome[]> {
    this.#signal.throwIfAborted();
    const size = raws.reduce((sum, { content }) => sum + content.length, 0);
    const seconds = parseSeconds(size);
    const deadline = performance.now() + 1000 * seconds;
    // A PDF's streams are inflated outside the heap, where only the size of the whole process shows them.
    const headroom = MAX_PDF_MEGABYTES + MEGABYTES_A_THREAD * (this.#inTurn.concurrency - 1);
    const maxMemory = raws.some(({ format }) => format === 'pdf') && process.memoryUsage.rss() + headroom * MEGABYTE;
    const stop = new AbortController();
    const watch = setInterval(() => {
      if (this.#signal.aborted) stop.abort();
      else if (performance.now() > deadline) stop.abort(overLimit(`${seconds} s`));
      else if (maxMemory && process.memoryUsage.rss() > maxMemory) stop.abort(overLimit(`${MAX_PDF_MEGABYTES} MB`));
    }, WATCH_INTERVAL_MS);
    try {
      return await this.#workers.run(raws, { signal: stop.signal });
    } catch (error) {
      throw stop.signal.reason ?? error;
    } finally {
      clearInterval(watch);
    }
  }

  async close(): Promise<void> {
    await this.#workers.destroy();
  }
}

async function unpack(outcome: Outcome): Promise<Document | LexmineError> {
  if ('code' in outcome) return new LexmineError(outcome.code, outcome.message);
  const { parts, ...facts } = outcome;
  const blocks: Block[] = [];
  for (const part of parts) {
    if (blocks.length > 0) await setImmediate();
    blocks.push(...(JSON.parse(part) as Block[]));
  }
  return { ...facts, blocks };
}

function explain(source: string, cause: NodeJS.ErrnoException): LexmineError {
  const known = cause.code === 'ERR_WORKER_OUT_OF_MEMORY' ? overLimit(`${MAX_PARSE_MEGABYTES} MB`) : cause;
  return new LexmineError(known instanceof LexmineError ? known.code : 'INTERNAL', `${source}: ${known.message}`, {
    cause,
  });
}
