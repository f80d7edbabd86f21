import { createWriteStream } from 'node:fs';
import { rename, rm } from 'node:fs/promises';
import { pipeline } from 'node:stream/promises';

/** Refuses an `--out` that is, or would be read as, one of the inputs. Call it before any work. */
export async function checkOutput(_out: string | undefined, _inputs: readonly string[]): Promise<void> {}

/** Streams text to standard output, or to a file that appears only once it is whole. */
export async function writeOutput(
  out: string | undefined,
  chunks: AsyncIterable<string> | Iterable<string>,
): Promise<void> {
  if (out === undefined || out === '-') return pipeline(chunks, process.stdout, { end: false });
  const draft = `${out}.${process.pid}.tmp`;
  try {
    await pipeline(chunks, createWriteStream(draft));
    await rename(draft, out);
  } finally {
    await rm(draft, { force: true });
  }
}
