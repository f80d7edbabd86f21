/** Streams of bytes: opening, looking ahead and reading to the end. */
import { createReadStream } from 'node:fs';
import { addAbortSignal } from 'node:stream';
import { MAX_DOCUMENT_SIZE, tooLarge } from './limits.js';

export type Bytes = AsyncIterable<Buffer>;

export const CHUNK_SIZE = 256 * 1024;

/** What results and errors call a path. */
export const nameOf = (path: string): string => (path === '-' ? 'stdin' : path);

/** A file, or standard input for `-`. */
export function openBytes(path: string, signal?: AbortSignal): Bytes {
  const stream = path === '-' ? process.stdin : createReadStream(path, { highWaterMark: CHUNK_SIZE });
  return signal ? addAbortSignal(signal, stream) : stream;
}

/** Bytes in memory as a stream. */
export async function* chunked(content: Buffer): Bytes {
  for (let at = 0; at < content.length; at += CHUNK_SIZE) yield content.subarray(at, at + CHUNK_SIZE);
}

export async function* counted(bytes: Bytes, onBytes: (count: number) => void): Bytes {
  for await (const chunk of bytes) {
    onBytes(chunk.length);
    yield chunk;
  }
}

/** The first chunks of a stream, of at least `length` in all unless it ends sooner, and the whole stream again. */
export async function peek<T extends Buffer | string>(
  stream: AsyncIterable<T>,
  length: number,
): Promise<[head: T[], whole: AsyncIterableIterator<T>]> {
  const rest = stream[Symbol.asyncIterator]();
  const head: T[] = [];
  for (let seen = 0; seen < length; ) {
    const { done, value } = await rest.next();
    if (done) break;
    head.push(value);
    seen += value.length;
  }
  const unread = [...head];
  // Not a generator: one that never started would not close its source.
  const whole: AsyncIterableIterator<T> = {
    [Symbol.asyncIterator]: () => whole,
    next: async () => (unread.length > 0 ? { value: unread.shift() as T } : rest.next()),
    return: async () => (await rest.return?.()) ?? { done: true, value: undefined },
  };
  return [head, whole];
}

/** A stream that holds one document, which must be within the limit on size. */
async function allChunks<T extends Buffer | string>(stream: AsyncIterable<T>): Promise<T[]> {
  const chunks: T[] = [];
  let size = 0;
  for await (const chunk of stream) {
    size += chunk.length;
    if (size > MAX_DOCUMENT_SIZE) throw tooLarge('the document');
    chunks.push(chunk);
  }
  return chunks;
}

export const allBytes = async (bytes: Bytes): Promise<Buffer> => Buffer.concat(await allChunks(bytes));
export const allText = async (text: AsyncIterable<string>): Promise<string> => (await allChunks(text)).join('');
