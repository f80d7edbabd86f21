/** Decompression of streams, under a limit on how far they may grow. */
import { pipeline } from 'node:stream';
import { createGunzip } from 'node:zlib';
import { LexmineError, reasonOf } from '../runtime/errors.js';
import { runJob } from '../runtime/job.js';
import { native } from '../runtime/native.js';
import { type Bytes, CHUNK_SIZE, peek } from './bytes.js';
import { MAX_COMPRESSION_LAYERS, MAX_COMPRESSION_RATIO, MAX_DOCUMENT_SIZE, MEGABYTE } from './limits.js';

/** Undoes gzip and bzip2, which are told by their magic numbers. */
export async function* decompressed(stream: Bytes): Bytes {
  let packedSize = 0;
  const countPacked = (count: number): void => {
    packedSize += count;
  };
  let bytes = stream;
  for (let layers = 0; ; layers++) {
    const [head, whole] = await peek(bytes, 3);
    const magic = Buffer.concat(head, 10).toString('latin1');
    const unpack = magic.startsWith('\x1f\x8b') ? gunzip : /^BZh[1-9](?:1AY&SY|.rE8P)/.test(magic) && bunzip;
    if (!unpack) return yield* layers === 0 ? whole : refusingBombs(whole, () => packedSize);
    if (layers === MAX_COMPRESSION_LAYERS) {
      await whole.return?.();
      throw new LexmineError('LIMIT', `is compressed more than ${layers} times over; decompress it first`);
    }
    bytes = unpack(whole, layers === 0 ? countPacked : undefined);
  }
}

/** Holds output back while the ratio is suspect, so that a bomb is refused before any work is spent on it. */
async function* refusingBombs(bytes: Bytes, packedSize: () => number): Bytes {
  const held: Buffer[] = [];
  let size = 0;
  for await (const chunk of bytes) {
    size += chunk.length;
    held.push(chunk);
    if (size <= MAX_COMPRESSION_RATIO * packedSize()) yield* held.splice(0);
    else if (size > MAX_DOCUMENT_SIZE) {
      const limit = `${MAX_DOCUMENT_SIZE / MEGABYTE} MB and ${MAX_COMPRESSION_RATIO} times its size`;
      throw new LexmineError(
        'LIMIT',
        `decompresses to over the limit of ${limit}; if that is right, decompress it first`,
      );
    }
  }
  yield* held;
}

function damaged(format: string, reason: string): LexmineError {
  return new LexmineError('INVALID_INPUT', `its ${format} data is damaged or cut short (${reason}); get a new copy`);
}

async function* gunzip(bytes: Bytes, onConsumed?: (count: number) => void): Bytes {
  const inflater = pipeline(bytes, createGunzip({ chunkSize: CHUNK_SIZE }), () => {});
  let consumed = 0;
  try {
    for await (const chunk of inflater) {
      onConsumed?.(inflater.bytesWritten - consumed);
      consumed = inflater.bytesWritten;
      yield chunk;
    }
  } catch (error) {
    throw (error as NodeJS.ErrnoException).code?.startsWith?.('Z_') ? damaged('gzip', reasonOf(error)) : error;
  }
}

/** Wikipedia's multistream dumps are many bzip2 streams, one after another. */
async function* bunzip(bytes: Bytes, onConsumed?: (count: number) => void): Bytes {
  let decoder: InstanceType<typeof native.Bzip2Decoder> | undefined;
  for await (let input of bytes) {
    for (let isDrained = false; input.length > 0 || !isDrained; ) {
      const current = decoder ?? native.Bzip2Decoder.create();
      const step = await runJob({ threads: 1 }, (job) => current.step(job, input)).catch((error) => {
        throw damaged('bzip2', reasonOf(error));
      });
      input = input.subarray(step.consumed);
      onConsumed?.(step.consumed);
      decoder = step.ended ? undefined : current;
      isDrained = step.ended || step.output.length === 0;
      if (step.output.length > 0) yield step.output;
    }
  }
  if (decoder) throw damaged('bzip2', 'unexpected end of file');
}
