import { LexmineError } from '../runtime/errors.js';
import type { Document } from '../text/document.js';
import { inParts } from './containers/parts.js';
import { Parser } from './parser.js';
import { problemAt } from './problems.js';
import type { Piece, PieceOptions } from './raw.js';
import { SourceReader } from './sources.js';
import { type ReadOptions, reportProblem, type Sources } from './types.js';

type Preparer = (pieces: Piece[]) => AsyncIterable<Piece[]> | Iterable<Piece[]>;

/**
 * Streams the documents of any sources, in order. Long plain text comes as several documents with one source.
 * If there are problems and not one document, the call fails with the last problem even when `onProblem` is given.
 */
export function readDocuments(sources: Sources, options: ReadOptions = {}): AsyncGenerator<Document> {
  return parsedDocuments(sources, options, inParts);
}

/** `readDocuments`, with `prepare` to say what is parsed of each batch of pieces. A document among them stays as it is. */
export async function* parsedDocuments(
  sources: Sources,
  options: PieceOptions,
  prepare: Preparer,
): AsyncGenerator<Document> {
  // Until a document has been read the latest problem is held back, to be thrown if none ever is.
  let [hasRead, held]: [boolean, LexmineError | undefined] = [false, undefined];
  const release = (): void => {
    if (held) reportProblem(options, held);
    held = undefined;
  };
  const onProblem = (problem: LexmineError): void => {
    release();
    held = problem;
    if (hasRead) release();
  };
  const reading = { ...options, onProblem: options.onProblem && onProblem };
  const parser = new Parser(options);
  try {
    for await (const parsed of parser.parse(preparedPieces(sources, reading, prepare))) {
      if (parsed instanceof LexmineError) {
        reportProblem(reading, parsed);
        continue;
      }
      hasRead = true;
      release();
      const { losses = [], ...document } = parsed;
      for (const loss of losses) reportProblem(reading, problemAt(parsed.source, loss));
      yield losses.length > 0 ? document : parsed;
    }
  } finally {
    await parser.close();
  }
  if (held) throw held;
}

async function* preparedPieces(sources: Sources, options: PieceOptions, prepare: Preparer): AsyncGenerator<Piece[]> {
  const reader = new SourceReader(options);
  try {
    for await (const pieces of reader.read(sources)) yield* prepare(pieces);
  } finally {
    await reader.close();
  }
}
