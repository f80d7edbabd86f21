import { LexmineError } from '../runtime/errors.js';
import type { Document } from '../text/document.js';
import { counted, nameOf, openBytes } from './bytes.js';
import { withLineFeeds } from './decode.js';
import { listFiles } from './files.js';
import { parse } from './parse.js';
import { piecesOf } from './pieces.js';
import { problemAt } from './problems.js';
import { type ReadOptions, reportProblem, type Sources } from './types.js';

export { readLines, readRecords, readTable, readTerms } from './lines.js';

/** Streams the documents of any sources, in order. */
export async function* readDocuments(sources: Sources, options: ReadOptions = {}): AsyncGenerator<Document> {
  const many = typeof sources !== 'string' && (Symbol.iterator in sources || Symbol.asyncIterator in sources);
  for await (const source of many ? sources : [sources]) {
    if (typeof source !== 'string') {
      if ('blocks' in source) yield source;
      else
        yield parse({
          format: source.format ?? 'text',
          content: withLineFeeds(source.text),
          source: source.source ?? 'text',
          line: 1,
        });
      continue;
    }
    for (const file of await listFiles(source, options.signal)) {
      if (file instanceof LexmineError) throw file;
      const name = nameOf(file.path);
      try {
        const bytes = counted(openBytes(file.path, options.signal), () => {});
        for await (const pieces of piecesOf({ name, bytes, isFound: file.isFound }, options)) {
          for (const piece of pieces) yield 'blocks' in piece ? piece : parse(piece);
        }
      } catch (error) {
        options.signal?.throwIfAborted();
        reportProblem(options, problemAt(name, error));
      }
    }
  }
}
