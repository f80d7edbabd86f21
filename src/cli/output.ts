/** Where results go. */
import { randomUUID } from 'node:crypto';
import { constants, createWriteStream, fstatSync, rmSync, type Stats } from 'node:fs';
import { access, chmod, readlink, realpath, rename, rm, stat, writeFile } from 'node:fs/promises';
import { dirname, join, resolve } from 'node:path';
import { pipeline } from 'node:stream/promises';
import { LexmineError } from '../runtime/errors.js';
import { type File, identity, listFiles } from '../sources/files.js';
import { reasonOf } from '../sources/problems.js';
import { isUrl } from '../web/urls.js';
import { isEarlierResult } from './earlier-output.js';
import { signal } from './run.js';

const STANDARD_OUTPUT = /^(?:-|\/dev\/stdout|\/(?:dev|proc\/self)\/fd\/1)$/;
/** These stand for an open file, which may be a regular one that the shell is appending to. */
const DESCRIPTOR = /^\/(?:dev\/stderr|(?:dev|proc\/self)\/fd\/\d+)$/;

const statOrNothing = (path: string): Promise<Stats | undefined> => stat(path).catch(() => undefined);

function unwritable(out: string, cause: unknown): LexmineError {
  const isMissing = (cause as NodeJS.ErrnoException).code === 'ENOENT';
  const reason = isMissing ? 'its folder does not exist' : reasonOf(cause);
  return new LexmineError('IO', `cannot write ${out}: ${reason}; choose another --out`, { cause });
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

/** Hidden, so that a walk of the folder does not read it. */
const draftBeside = (target: string): string => join(dirname(target), `.lexmine-${randomUUID()}.tmp`);

/**
 * Refuses an `--out` that cannot be written or is one of the inputs. A file that a folder or glob merely holds is no
 * input if it is empty or `isOwn` knows it for earlier output; `run` leaves it out of the reading. Call this before any work.
 */
export async function checkOutput(
  out: string | undefined,
  inputs: readonly string[],
  isOwn: (path: string) => Promise<boolean> = isEarlierResult,
): Promise<void> {
  if (out === undefined || STANDARD_OUTPUT.test(out)) return;
  const existing = await statOrNothing(out);
  if (existing?.isDirectory() || /(?:^|\/)$/.test(out)) {
    throw new LexmineError('INVALID_ARGUMENT', `--out ${out} is a folder; name a file`);
  }
  for (const input of existing?.isFile() ? inputs : []) {
    const file = await findIn(input, existing as Stats);
    if (!file || (file.isFound && (file.size === 0 || (await isOwn(out).catch(() => false))))) continue;
    const remedy = file.isFound
      ? 'it is not recognisably an earlier result of this command, so choose another name or a place outside the sources'
      : 'choose another name, or leave it out of the inputs';
    throw new LexmineError('INVALID_ARGUMENT', `--out ${out} would replace an input (${input}); ${remedy}`);
  }
  try {
    if (existing) await access(out, constants.W_OK);
    if (DESCRIPTOR.test(out) || (existing && !existing.isFile())) return;
    const draft = draftBeside(await targetOf(out));
    await writeFile(draft, '');
    await rm(draft);
  } catch (error) {
    throw unwritable(out, error);
  }
}

/** How an input lists a file, if it does. */
async function findIn(input: string, file: Stats): Promise<File | undefined> {
  for (const listed of isUrl(input) ? [] : await listFiles(input, { signal })) {
    if (listed instanceof LexmineError || (input !== '-' && listed.size !== file.size)) continue;
    if (identity(input === '-' ? fstatSync(0) : await stat(listed.path)) === identity(file)) return listed;
  }
  return undefined;
}

/** Streams text to standard output, to a device, or to a file that appears only once it is whole. */
export async function writeOutput(
  out: string | undefined,
  chunks: AsyncIterable<string> | Iterable<string>,
): Promise<void> {
  if (out === undefined || STANDARD_OUTPUT.test(out)) return pipeline(chunks, process.stdout, { end: false });
  const existing = await statOrNothing(out);
  try {
    if (DESCRIPTOR.test(out) || (existing && !existing.isFile())) {
      await pipeline(chunks, createWriteStream(out, { flags: 'a' }));
    } else {
      await replace(await targetOf(out), chunks, existing?.mode);
    }
  } catch (error) {
    // The failures of the work itself are ours, and have no system call.
    const { syscall, code } = error as NodeJS.ErrnoException;
    throw syscall && code !== 'EPIPE' ? unwritable(out, error) : error;
  }
}

async function replace(target: string, chunks: AsyncIterable<string> | Iterable<string>, mode?: number): Promise<void> {
  const draft = draftBeside(target);
  // At once, in case the job does not stop within the time that it is given.
  const discard = (): void => rmSync(draft, { force: true });
  signal.addEventListener('abort', discard);
  try {
    await writeFile(draft, '', { flag: 'wx', mode });
    await pipeline(chunks, createWriteStream(draft, { flags: 'r+' }));
    signal.throwIfAborted();
    if (mode !== undefined) await chmod(draft, mode);
    await rename(draft, target);
  } finally {
    signal.removeEventListener('abort', discard);
    discard();
  }
}
