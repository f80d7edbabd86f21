/** From sources, saved indexes among them, to the core's index. */
import { open, stat } from 'node:fs/promises';
import { type JobOptions, runJob } from '../runtime/job.js';
import { type Native, native } from '../runtime/native.js';
import { gather } from '../runtime/pipeline.js';
import type { ReadOptions, Source, Sources } from '../sources/types.js';
import { namesOf } from '../terms/fold.js';
import type { TermList } from '../terms/term.js';
import type { Document } from '../text/document.js';
import { dictionaryOf, IndexBuilder } from './builder.js';
import { toDocument } from './catalogue.js';
import { isCovered, originOf } from './origins.js';

/** Options of `Corpus.from`. */
export interface CorpusOptions extends ReadOptions {
  /** The user's dictionary. These are terms wherever they occur, and the other names of each are its variants. */
  readonly terms?: TermList;
}

/** Documents cross from the core this many at a time, so that the event loop is never held for long. */
const DOCUMENTS_PER_CALL = 16;
/** Format 1 kept no origin, and named a row by its file and line. */
const ROW_NUMBER = /:\d+$/;

/** Opens a saved index. One of format 1 is analysed again from the text that it holds. */
export async function openIndex(path: string, options: JobOptions): Promise<Native.Index> {
  const opened = await runJob(options, (job) => native.openIndex(job, path));
  if (opened instanceof native.Index) return opened;
  async function* documents(old: Native.OldIndex): AsyncGenerator<Document> {
    for await (const document of indexedDocuments(old, [...Array(old.documentCount).keys()], options)) {
      yield { ...document, file: document.source.replace(ROW_NUMBER, '') };
    }
  }
  const [builder, { languages }] = [new IndexBuilder(options), opened];
  await builder.add(
    documents(opened),
    languages.length === 1 ? { language: languages[0] } : { presumed: languages[0] },
  );
  return builder.finish([]);
}

/**
 * Opens a lone saved index, and builds one from anything else. The documents of a saved index stay unless another
 * source includes their file or URL, so naming an index with its folder brings it up to date.
 */
export async function indexSources(sources: Sources, options: CorpusOptions, hasViews = true): Promise<Native.Index> {
  const isMany = typeof sources !== 'string' && (Symbol.iterator in sources || Symbol.asyncIterator in sources);
  const all = isMany ? sources : [sources];
  const terms = namesOf(options.terms ?? []);
  const saved: Native.Index[] = [];
  /** The paths, globs and URLs among the other sources. */
  const named: string[] = [];
  /** The origins of the documents that the new index holds so far. */
  const read = new Set<string>();
  /** Passes on the sources that need reading, and opens the saved indexes. */
  async function* unindexed(): AsyncGenerator<Source> {
    for await (const source of all) {
      if (typeof source !== 'string') yield source;
      else if (await isSavedIndex(source)) saved.push(await openIndex(source, options));
      else {
        named.push(source);
        yield source;
      }
    }
  }
  const builder = new IndexBuilder(options);
  try {
    const rest = Array.isArray(all) ? await gather(unindexed()) : unindexed();
    const isAllSaved = Array.isArray(rest) && rest.length === 0;
    if (isAllSaved && saved.length === 1 && (await hasTerms(saved[0], terms, options)))
      return saved.pop() as Native.Index;
    if (!isAllSaved) {
      // The readers are not loaded for a saved index, whose query would spend a third of its time on that.
      const { readDocuments } = await import('../sources/read.js');
      await builder.add(notingOrigins(read, readDocuments(rest, { ...options, once: true })), options);
    }
    for (const index of saved.toReversed()) {
      const origins = (await runJob(options, (job) => index.origins(job))).split('\0').slice(0, -1);
      const kept = new Set([...new Set(origins)].filter((it) => it === '' || !(read.has(it) || isCovered(it, named))));
      await builder.keep(
        index,
        [...origins.keys()].filter((number) => kept.has(origins[number])),
      );
      for (const origin of kept) read.add(origin);
      for (const names of await termsOf(index, options)) terms.push(names);
    }
  } finally {
    for (const index of saved) index.close();
  }
  return builder.finish(terms, hasViews);
}

async function* notingOrigins(origins: Set<string>, documents: AsyncIterable<Document>): AsyncGenerator<Document> {
  for await (const document of documents) {
    origins.add(originOf(document));
    yield document;
  }
}

/** The dictionary that an index was built with. */
async function termsOf(index: Native.Index, options: JobOptions): Promise<string[][]> {
  const lines = (await runJob(options, (job) => index.dictionary(job))).split('\n');
  return lines.filter(Boolean).map((line) => line.split('\t'));
}

async function hasTerms(index: Native.Index, terms: readonly string[][], options: JobOptions): Promise<boolean> {
  if (terms.length === 0) return true;
  const [own, { languages }] = [await termsOf(index, options), index.summary()];
  return dictionaryOf([...own, ...terms], languages) === dictionaryOf(own, languages);
}

/** The documents of an index with these numbers, in that order. */
export async function* indexedDocuments(
  index: Native.Index | Native.OldIndex,
  numbers: readonly number[],
  options: JobOptions,
): AsyncGenerator<Document> {
  for (let start = 0; start < numbers.length; start += DOCUMENTS_PER_CALL) {
    const some = numbers.slice(start, start + DOCUMENTS_PER_CALL);
    yield* (await runJob(options, (job) => index.documents(job, some))).map(toDocument);
  }
}

/** Whether a source, or one of an array of them, is a saved index. Any other iterable is left unread. */
export async function hasIndex(sources: Sources): Promise<boolean> {
  return (await Promise.all(([sources].flat() as Source[]).map(isSavedIndex))).includes(true);
}

/** Only a regular file is looked into: what is read from a pipe is gone. */
export async function isSavedIndex(source: Source): Promise<boolean> {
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
