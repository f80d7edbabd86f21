import { setImmediate } from 'node:timers/promises';
import { isUint8Array, isUint16Array, isUint32Array } from 'node:util/types';
import { LexmineError } from '../runtime/errors.js';
import type { JobOptions } from '../runtime/job.js';
import { type Native, native } from '../runtime/native.js';

/** Many lists of ids in two arrays, such as the words of sentences. Do not write to the arrays during a call. */
export interface IdLists {
  /** Every list, one after another. */
  readonly ids: Uint32Array;
  /** Where each list ends in `ids`. */
  readonly ends: Uint32Array;
}

/** @deprecated Use `IdLists`, which is the same type. */
export type PackedSequences = IdLists;

/** Sentences whose words are already numbered, densely from 0. */
export interface EncodedSentences extends IdLists {
  /** Each word's part of speech, for subtrees. */
  readonly tags?: Uint8Array;
  /** The position of each word's head in its sentence, or 65535 at the root. */
  readonly heads?: Uint16Array;
}

/** Items copied in one turn of the event loop: a few milliseconds. */
const SLICE = 1 << 20;

/** Copies lists into the core. */
export async function upload(lists: EncodedSentences, { signal }: JobOptions): Promise<Native.IdLists> {
  const { ids, ends, tags, heads } = lists ?? {};
  if (
    !isUint32Array(ids) ||
    !isUint32Array(ends) ||
    (tags && !isUint8Array(tags)) ||
    (heads && !isUint16Array(heads))
  ) {
    throw new LexmineError(
      'INVALID_ARGUMENT',
      'ids and ends must be Uint32Arrays, any tags a Uint8Array and any heads a Uint16Array',
    );
  }
  const copy = new native.IdLists();
  const longest = Math.max(ids.length, ends.length, tags?.length ?? 0, heads?.length ?? 0);
  for (let from = 0; from < longest; from += SLICE) {
    if (from > 0) await setImmediate();
    signal?.throwIfAborted();
    const to = from + SLICE;
    copy.append(ids.subarray(from, to), ends.subarray(from, to), tags?.subarray(from, to), heads?.subarray(from, to));
  }
  return copy;
}
