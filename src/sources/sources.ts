/** Opens each kind of source, and counts the bytes read. */

import { createHash } from 'node:crypto';
import { readFile } from 'node:fs';
import { resolve } from 'node:path';
import { promisify } from 'node:util';
import { addIfNew } from '../runtime/collections.js';
import { LexmineError } from '../runtime/errors.js';
import { mapAhead } from '../runtime/pipeline.js';
import type { Document } from '../text/document.js';
import type { Fetcher } from '../web/fetcher.js';
import { isUrl, withoutCredentials } from '../web/urls.js';
import { chunked, counted, nameOf, openBytes } from './bytes.js';
import { type Listed, listFiles } from './files.js';
import { withLineFeeds } from './line-breaks.js';
import { type Input, piecesOf, replyInput } from './pieces.js';
import { problemAt } from './problems.js';
import type { Piece, PieceOptions } from './raw.js';
import { type InlineSource, reportProblem, type Source, type Sources } from './types.js';

/** Sources that are loaded while an earlier one is read. */
const LOADS_AHEAD = 16;
const MAX_SMALL_FILE = 256 * 1024;
const NAMELESS = 'text';
const INLINE_FORMATS = ['text', 'html', 'markdown'];

/** Quicker than its namesake in `fs/promises`. */
const readSmallFile = promisify(readFile);

type SizedInput = Input & { readonly size?: number };
type Entry = Listed | { readonly url: string } | { readonly piece: Piece };

export class SourceReader {
  readonly #options: PieceOptions;
  #fetcher?: Promise<Fetcher>;
  /** With `once`, what has been listed. */
  readonly #listed = new Set<unknown>();
  #done = 0;
  #total?: number;

  constructor(options: PieceOptions) {
    this.#options = options;
  }

  /** An array is listed before anything is read, which gives the progress a total. Other iterables are read lazily. */
  async *read(sources: Sources): AsyncGenerator<Piece[]> {
    const isMany = isObject(sources) && (Symbol.iterator in sources || Symbol.asyncIterator in sources);
    if (isMany && !Array.isArray(sources)) {
      for await (const source of sources as AsyncIterable<Source>) yield* this.#readAll(await this.#list(source));
      return;
    }
    const lists: Entry[][] = [];
    for (const source of (isMany ? sources : [sources]) as Source[]) lists.push(await this.#list(source));
    const entries = lists.flat();
    const sizes = entries.map((entry) => ('path' in entry ? entry.size : 'url' in entry ? undefined : 0));
    if (sizes.every((size) => size !== undefined)) this.#total = sizes.reduce((sum, size) => sum + size, 0);
    yield* this.#readAll(entries);
  }

  async #list(source: Source): Promise<Entry[]> {
    const entries = await this.#entriesOf(source);
    if (!this.#options.once) return entries;
    const isNew = (name: unknown): boolean => !name || addIfNew(this.#listed, name);
    return entries.filter((entry) => isNew(nameOfEntry(entry)));
  }

  async #entriesOf(source: Source): Promise<Entry[]> {
    if (typeof source !== 'string') return [{ piece: inlinePiece(source, this.#options) }];
    if (!isUrl(source)) return listFiles(source, this.#options);
    this.#fetcher ??= import('../web/fetcher.js').then(({ Fetcher }) => new Fetcher(this.#options));
    try {
      (await this.#fetcher).trust(source);
      return [{ url: source }];
    } catch (error) {
      return [problemAt(withoutCredentials(source), error)];
    }
  }

  async *#readAll(entries: readonly Entry[]): AsyncGenerator<Piece[]> {
    for await (const entry of mapAhead(entries, (next) => this.#load(next), LOADS_AHEAD)) {
      this.#options.signal?.throwIfAborted();
      if (entry instanceof LexmineError) reportProblem(this.#options, entry);
      else if ('piece' in entry) yield [entry.piece];
      else if ('bytes' in entry) yield* this.#piecesOf(entry);
      else
        yield* this.#piecesOf({
          ...entry,
          name: nameOf(entry.path),
          bytes: openBytes(entry.path, this.#options.signal),
        });
    }
  }

  /** Pages and small files take longer to ask for than to read, so several are asked for at once. */
  async #load(entry: Entry): Promise<Exclude<Entry, { url: string }> | SizedInput> {
    if ('url' in entry) {
      const fetcher = await (this.#fetcher as Promise<Fetcher>);
      return fetcher.page(entry.url).then(replyInput, (error) => problemAt(withoutCredentials(entry.url), error));
    }
    if (!('path' in entry) || !entry.size || entry.size > MAX_SMALL_FILE) return entry;
    const loaded = (content: Buffer): SizedInput => ({ ...entry, name: entry.path, bytes: chunked(content) });
    return readSmallFile(entry.path).then(loaded, (error) => problemAt(entry.path, error));
  }

  async *#piecesOf(input: SizedInput): AsyncGenerator<Piece[]> {
    const end = this.#done + (input.size ?? 0);
    const bytes = counted(input.bytes, (count) => this.#advance(count));
    try {
      for await (const pieces of piecesOf({ ...input, bytes }, this.#options)) {
        yield pieces.map((piece) => (piece.source === input.name ? piece : { ...piece, file: input.name }));
      }
    } catch (error) {
      this.#options.signal?.throwIfAborted();
      reportProblem(this.#options, problemAt(input.name, error));
    }
    // What was passed over counts as done.
    if (end > this.#done) this.#advance(end - this.#done);
  }

  #advance(count: number): void {
    this.#done += count;
    this.#options.onProgress?.({ stage: 'reading', done: this.#done, total: this.#total, unit: 'bytes' });
  }

  async close(): Promise<void> {
    await (await this.#fetcher)?.close();
  }
}

/** What tells an entry from every other; nothing for a problem, and for text that has no name. */
function nameOfEntry(entry: Entry): string | undefined {
  if ('url' in entry) return entry.url;
  if ('path' in entry) return resolve(entry.path);
  if (!('piece' in entry) || entry.piece.source === NAMELESS) return undefined;
  return createHash('sha1').update(JSON.stringify(entry.piece)).digest('base64');
}

const isObject = (value: unknown): value is object => typeof value === 'object' && value !== null;

function inlinePiece(source: InlineSource | Document, { verbatim }: PieceOptions): Piece {
  if (isObject(source) && 'blocks' in source) return source;
  if (!isObject(source) || typeof source.text !== 'string' || !INLINE_FORMATS.includes(source.format ?? 'text')) {
    const shapes = `a path, a URL or { text, format } with one of ${INLINE_FORMATS.join(', ')}`;
    throw new LexmineError('INVALID_ARGUMENT', `a source must be ${shapes}`);
  }
  const { text, format = 'text' } = source;
  const content = verbatim && format === 'text' ? text : withLineFeeds(text.replace(/^\ufeff/, ''));
  return { format, content, source: source.source ?? NAMELESS, line: 1 };
}
