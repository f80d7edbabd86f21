/** Opens each kind of source, and counts the bytes read. */
import { LexmineError } from '../runtime/errors.js';
import { mapAhead } from '../runtime/pipeline.js';
import type { Document } from '../text/document.js';
import type { Fetcher } from '../web/fetcher.js';
import { isUrl, withoutCredentials } from '../web/urls.js';
import { counted, nameOf, openBytes } from './bytes.js';
import { type File, type Listed, listFiles } from './files.js';
import { withLineFeeds } from './line-breaks.js';
import { type Input, piecesOf, replyInput } from './pieces.js';
import { problemAt } from './problems.js';
import type { Piece } from './raw.js';
import { type InlineSource, type ReadOptions, reportProblem, type Source, type Sources } from './types.js';

/** URLs that are fetched while an earlier source is read. */
const FETCHES_AHEAD = 8;
const INLINE_FORMATS = ['text', 'html', 'markdown'];

type Entry = Listed | { readonly url: string } | { readonly piece: Piece };

export class SourceReader {
  readonly #options: ReadOptions;
  #fetcher?: Promise<Fetcher>;
  #done = 0;
  #total?: number;

  constructor(options: ReadOptions) {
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
    if (typeof source !== 'string') return [{ piece: inlinePiece(source) }];
    if (!isUrl(source)) return listFiles(source, this.#options.signal);
    this.#fetcher ??= import('../web/fetcher.js').then(({ Fetcher }) => new Fetcher(this.#options));
    try {
      (await this.#fetcher).trust(source);
      return [{ url: source }];
    } catch (error) {
      return [problemAt(withoutCredentials(source), error)];
    }
  }

  async *#readAll(entries: readonly Entry[]): AsyncGenerator<Piece[]> {
    const fetched = async (entry: Entry): Promise<Exclude<Entry, { url: string }> | Input> =>
      'url' in entry ? this.#fetch(entry.url) : entry;
    for await (const entry of mapAhead(entries, fetched, FETCHES_AHEAD)) {
      this.#options.signal?.throwIfAborted();
      if (entry instanceof LexmineError) reportProblem(this.#options, entry);
      else if ('piece' in entry) yield [entry.piece];
      else yield* 'path' in entry ? this.#piecesOf(this.#open(entry), entry.size) : this.#piecesOf(entry);
    }
  }

  async #fetch(url: string): Promise<Input | LexmineError> {
    try {
      return replyInput(await (await (this.#fetcher as Promise<Fetcher>)).page(url));
    } catch (error) {
      return problemAt(withoutCredentials(url), error);
    }
  }

  #open({ path, isFound }: File): Input {
    return { name: nameOf(path), bytes: openBytes(path, this.#options.signal), isFound };
  }

  async *#piecesOf(input: Input, size = 0): AsyncGenerator<Piece[]> {
    const end = this.#done + size;
    const bytes = counted(input.bytes, (count) => this.#advance(count));
    try {
      yield* piecesOf({ ...input, bytes }, this.#options);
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

const isObject = (value: unknown): value is object => typeof value === 'object' && value !== null;

function inlinePiece(source: InlineSource | Document): Piece {
  if (isObject(source) && 'blocks' in source) return source;
  if (!isObject(source) || typeof source.text !== 'string' || !INLINE_FORMATS.includes(source.format ?? 'text')) {
    const shapes = `a path, a URL or { text, format } with one of ${INLINE_FORMATS.join(', ')}`;
    throw new LexmineError('INVALID_ARGUMENT', `a source must be ${shapes}`);
  }
  const content = withLineFeeds(source.text.replace(/^\ufeff/, ''));
  return { format: source.format ?? 'text', content, source: source.source ?? 'text', line: 1 };
}
