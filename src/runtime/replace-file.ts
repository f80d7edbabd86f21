/** Writes a file so that it appears only once it is whole and on the disk. */
import { randomUUID } from 'node:crypto';
import { createWriteStream, renameSync, rmSync } from 'node:fs';
import { chmod, readlink, realpath, stat, writeFile } from 'node:fs/promises';
import { dirname, join, resolve } from 'node:path';
import { pipeline } from 'node:stream/promises';
import { LexmineError, reasonOf } from './errors.js';

export type Chunks = AsyncIterable<string> | Iterable<string | Uint8Array>;

interface ReplaceOptions {
  readonly signal?: AbortSignal;
  /** Asked at the last moment, with no turn of the event loop before the file is replaced. */
  readonly provided?: () => boolean;
}

/** A system's failure to write, as our error. The failures of the work itself have no system call, and stay as they are. */
export function unwritable(path: string, cause: unknown): unknown {
  const { syscall, code } = cause as NodeJS.ErrnoException;
  if (!syscall || code === 'EPIPE') return cause;
  const reason = code === 'ENOENT' ? 'its folder does not exist' : reasonOf(cause);
  return new LexmineError('IO', `cannot write ${path}: ${reason}; choose another file`, { cause });
}

/** The file that a path leads to through any links, whether or not it exists yet. */
async function targetOf(path: string): Promise<string> {
  try {
    return await realpath(path);
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code !== 'ENOENT') throw error;
    const link = await readlink(path).catch(() => undefined);
    return link === undefined ? path : targetOf(resolve(dirname(path), link));
  }
}

async function replace(target: string, chunks: Chunks, { signal, provided }: ReplaceOptions): Promise<boolean> {
  const mode = (await stat(target).catch(() => undefined))?.mode;
  // Hidden, so that a walk of the folder does not read it.
  const draft = join(dirname(target), `.lexmine-${randomUUID()}.tmp`);
  // Synchronous, since a process that is told to stop may exit before the writing ends.
  const discard = (): void => rmSync(draft, { force: true });
  await writeFile(draft, '', { flag: 'wx', mode });
  signal?.addEventListener('abort', discard);
  try {
    await pipeline(chunks, createWriteStream(draft, { flags: 'r+', flush: true }));
    if (mode !== undefined) await chmod(draft, mode);
    signal?.throwIfAborted();
    if (provided && !provided()) return false;
    renameSync(draft, target);
    return true;
  } finally {
    signal?.removeEventListener('abort', discard);
    discard();
  }
}

/** Keeps the file's mode and the links to it. False if `provided` said no, and the file was left alone. */
export async function replaceFile(path: string, chunks: Chunks, options: ReplaceOptions = {}): Promise<boolean> {
  try {
    return await replace(await targetOf(path), chunks, options);
  } catch (error) {
    options.signal?.throwIfAborted();
    throw unwritable(path, error);
  }
}
