/** From sources to the core's index. */
import { open, stat } from 'node:fs/promises';
import { LexmineError } from '../runtime/errors.js';
import { type JobOptions, runJob } from '../runtime/job.js';
import { type Native, native } from '../runtime/native.js';
import { mapAhead } from '../runtime/pipeline.js';
import type { ReadOptions, Source, Sources } from '../sources/types.js';
import { SEGMENTED_LANGUAGES, shippedAnalyser } from '../syntax/shipped.js';
import { type DocumentBatch, tokenizeDocuments } from '../text/batches.js';
import type { Document } from '../text/document.js';
import { isIndexed, Layout, toDocument } from './layout.js';

/** Documents cross from the core this many at a time, so that the event loop is never held for long. */
const DOCUMENTS_PER_CALL = 16;

export function openIndex(path: string, options: JobOptions): Promise<Native.Index> {
  return runJob(options, (job) => native.openIndex(job, path));
}

/** Opens a lone saved index, and builds one from anything else. */
export async function indexSources(sources: Sources, options: ReadOptions): Promise<Native.Index> {
  const isMany = typeof sources !== 'string' && (Symbol.iterator in sources || Symbol.asyncIterator in sources);
  const all = isMany ? sources : [sources];
  if (Array.isArray(all) && all.length === 1 && (await isSavedIndex(all[0]))) return openIndex(all[0], options);
  // The readers are not loaded for a saved index, whose query would spend a third of its time on that.
  const { readDocuments } = await import('../sources/read.js');
  if (Array.isArray(all) && !(await someIsSavedIndex(all))) return buildIndex(readDocuments(all, options), options);
  return buildIndex(readDocuments(unpacked(all, options), options), options);
}

/** The documents of an index with these numbers, in that order. */
export async function* indexedDocuments(
  index: Native.Index,
  numbers: readonly number[],
  options: JobOptions,
): AsyncGenerator<Document> {
  for (let start = 0; start < numbers.length; start += DOCUMENTS_PER_CALL) {
    const some = numbers.slice(start, start + DOCUMENTS_PER_CALL);
    yield* (await runJob(options, (job) => index.documents(job, some))).map(toDocument);
  }
}

async function buildIndex(documents: AsyncIterable<Document>, options: ReadOptions): Promise<Native.Index> {
  const { language, signal, threads } = options;
  const [builder, layout] = [new native.IndexBuilder(), new Layout()];
  let count = 0;
  const add = async (batch: DocumentBatch): Promise<void> => {
    const packed = { number: count++, language: batch.language, tokens: batch.tokens, blocks: layout.blocksOf(batch) };
    const segmenter = SEGMENTED_LANGUAGES.includes(batch.language) ? await shippedAnalyser(batch.language) : undefined;
    await runJob({ signal, threads }, (job) => builder.add(job, packed, segmenter));
  };
  const steps = tokenizeDocuments(documents, { language, accept: isIndexed });
  const addAll = (batches: DocumentBatch[]) => Promise.all(batches.filter(({ texts }) => texts.length > 0).map(add));
  for await (const _ of mapAhead(steps, addAll)) signal?.throwIfAborted();
  if (count === 0) throw new LexmineError('EMPTY_CORPUS', 'the corpus has no text; check the sources, and --field');
  return runJob(options, (job) => builder.finish(job, layout.documents, layout.labels));
}

/** The sources, with the documents of each saved index in its place. */
async function* unpacked(
  sources: Iterable<Source> | AsyncIterable<Source>,
  options: JobOptions,
): AsyncGenerator<Source> {
  for await (const source of sources) {
    if (typeof source === 'string' && (await isSavedIndex(source))) {
      const index = await openIndex(source, options);
      yield* indexedDocuments(index, [...Array(index.summary().documents).keys()], options);
    } else yield source;
  }
}

async function someIsSavedIndex(sources: readonly Source[]): Promise<boolean> {
  for (const source of sources) if (await isSavedIndex(source)) return true;
  return false;
}

/** Only a regular file is looked into: what is read from a pipe is gone. */
async function isSavedIndex(source: Source): Promise<boolean> {
  if (typeof source !== 'string') return false;
  const magic = Buffer.from(native.indexMagic());
  try {
    if (!(await stat(source)).isFile()) return false;
    const file = await open(source);
    const { buffer } = await file.read(Buffer.alloc(magic.length), 0, magic.length).finally(() => file.close());
    return buffer.equals(magic);
  } catch {
    // It may be a glob or a URL, and the readers say best what is wrong with anything else.
    return false;
  }
}
