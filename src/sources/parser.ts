/** Decides where each document is parsed: on this thread while that is quick, and on workers once they are worth starting. */

import { availableParallelism } from 'node:os';
import { setImmediate } from 'node:timers/promises';
import { type LexmineError, requireCount } from '../runtime/errors.js';
import type { JobOptions } from '../runtime/job.js';
import { heard } from '../runtime/pipeline.js';
import type { Document } from '../text/document.js';
import { parse } from './parse.js';
import type { Pool } from './pool.js';
import { problemAt } from './problems.js';
import type { Content, Piece, Raw } from './raw.js';

/** Roughly the characters that a thread parses in a millisecond. A binary file is a task of its own. */
const SPEEDS: Partial<Record<Raw['format'], number>> = {
  text: 100_000,
  html: 10_000,
  xml: 10_000,
  notebook: 5000,
  wikitext: 5000,
  markdown: 2500,
  rst: 2500,
  asciidoc: 1000,
};
/** The formats whose parsers are known to take time in proportion to the size. */
const LINEAR: readonly Raw['format'][] = ['html', 'xml', 'markdown', 'notebook'];

/** Estimated milliseconds: of the longest parse on this thread, of all before workers start, and of a worker's task. */
const MAX_HERE_MS = 10;
const WARM_UP_MS = 300;
const TASK_MS = 60;
/** What even an empty piece costs. */
const PIECE_MS = 0.05;
const MAX_TURN_MS = 10;
const MAX_WORKERS = 16;

type Parsed = (Document & Content) | LexmineError;

/** Pieces in a row, and what a worker makes of the markup among them. */
interface Task {
  readonly pieces: readonly Piece[];
  readonly parsed: Promise<Parsed[]>;
}

/** Plain text is parsed in less time than it takes to send. */
const isMarkup = (piece: Piece): piece is Raw => !('blocks' in piece) && piece.format !== 'text';

const costOf = (piece: Piece): number =>
  PIECE_MS +
  ('blocks' in piece ? piece.blocks.length / 1000 : (piece.content.length + 1) / (SPEEDS[piece.format] ?? 0));

export class Parser {
  readonly #threads: number;
  readonly #closed = new AbortController();
  readonly #signal: AbortSignal;
  #pool?: Promise<Pool>;
  /** The estimated cost of the markup that was parsed here. */
  #spent = 0;
  #turnStart = performance.now();

  constructor({ threads = availableParallelism(), signal }: JobOptions) {
    this.#threads = Math.min(requireCount('threads', threads), MAX_WORKERS);
    this.#signal = AbortSignal.any([this.#closed.signal, ...(signal ? [signal] : [])]);
  }

  /** The documents of the pieces, in order, with a problem in place of each that cannot be parsed. */
  async *parse(batches: AsyncIterable<readonly Piece[]>): AsyncGenerator<Parsed> {
    const tasks: Task[] = [];
    let [open, cost]: [Piece[], number] = [[], 0];
    for await (const pieces of batches) {
      for (const piece of pieces) {
        if (open.length + tasks.length === 0 && !this.#needsWorker(piece)) {
          yield await this.#parseHere(piece);
          continue;
        }
        open.push(piece);
        cost += costOf(piece);
        if (cost < TASK_MS) continue;
        const ahead = this.#threads > 1 && open.some(isMarkup) ? 2 * this.#threads : 0;
        tasks.push(this.#start(open));
        [open, cost] = [[], 0];
        while (tasks.length > ahead) yield* this.#finish(tasks.shift() as Task);
      }
    }
    for (const task of [...tasks, this.#start(open)]) yield* this.#finish(task);
  }

  #needsWorker(piece: Piece): boolean {
    if (!isMarkup(piece)) return false;
    if (!LINEAR.includes(piece.format) || costOf(piece) > MAX_HERE_MS) return true;
    return this.#threads > 1 && this.#spent > WARM_UP_MS;
  }

  async #parseHere(piece: Piece): Promise<Parsed> {
    if (performance.now() - this.#turnStart > MAX_TURN_MS) {
      await setImmediate();
      this.#turnStart = performance.now();
    }
    this.#signal.throwIfAborted();
    if ('blocks' in piece) return piece;
    if (isMarkup(piece)) this.#spent += costOf(piece);
    return parse(piece).catch((error) => problemAt(piece.source, error));
  }

  #start(pieces: readonly Piece[]): Task {
    const markup = pieces.filter(isMarkup);
    if (markup.length === 0) return { pieces, parsed: Promise.resolve([]) };
    this.#pool ??= import('./pool.js').then(({ Pool }) => new Pool(this.#threads, this.#signal));
    return { pieces, parsed: heard(this.#pool.then((pool) => pool.parse(markup))) };
  }

  async *#finish({ pieces, parsed }: Task): AsyncGenerator<Parsed> {
    const results = await parsed;
    let next = 0;
    for (const piece of pieces) {
      this.#signal.throwIfAborted();
      yield isMarkup(piece) ? results[next++] : await this.#parseHere(piece);
    }
  }

  /** Stops the workers. */
  async close(): Promise<void> {
    this.#closed.abort();
    await (await this.#pool)?.close();
  }
}
