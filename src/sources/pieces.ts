/** Cuts one input, whatever its format, into the contents of its documents. */

import type { Reply } from '../web/types.js';
import { allBytes, allText, type Bytes, chunked, peek } from './bytes.js';
import { decompressed } from './compression.js';
import { conlluDocuments } from './containers/conllu.js';
import { delimitedRows, dialectOf } from './containers/delimited.js';
import { holdsSentences, TEXT_FIELDS } from './containers/fields.js';
import { jsonLines, parseJson } from './containers/json.js';
import { textParts } from './containers/parts.js';
import { rowPieces } from './containers/rows.js';
import { sheetGrids } from './containers/sheets.js';
import { tablePieces, wantedColumns } from './containers/table.js';
import { dumpArticles, extractedArticles } from './containers/wikipedia.js';
import { decode, type Text, tidied, tidy } from './decode.js';
import {
  binaryFormat,
  claimedFormat,
  type Format,
  HEAD_SIZE,
  isZipped,
  textFormat,
  uncompressedName,
} from './detect.js';
import { problemAt } from './problems.js';
import type { Piece, PieceOptions } from './raw.js';
import { reportProblem } from './types.js';
import { notText, refusalOf } from './unreadable.js';

/** A file, a response or a record of an archive. */
export interface Input {
  /** Its path or URL. */
  readonly name: string;
  readonly bytes: Bytes;
  /** Whether it was met in a folder or an archive. Such an input is passed over if it is no document. */
  readonly isFound: boolean;
  /** Whether it is a record of an archive. An archive among those is not opened. */
  readonly isArchived?: boolean;
  /** The `Content-Type` of what came from the web. */
  readonly contentType?: string;
}

/** Plain text may look like these by chance, so in verbatim reading only a file's name or media type makes it one. */
const READS_AS_TEXT: readonly Format[] = ['markdown', 'rst', 'asciidoc'];

export function replyInput({ url, body, contentType }: Reply): Input {
  return { name: url, bytes: chunked(body), isFound: false, contentType };
}

/** A failure that ends the input is thrown without its name; a bad row is reported. */
export async function* piecesOf(input: Input, options: PieceOptions): AsyncGenerator<Piece[]> {
  const { name, contentType } = input;
  // A host such as example.org has no extension.
  const path = uncompressedName(name.replace(/^https?:\/\/[^/]*/i, ''));
  const claimed = claimedFormat(contentType?.split(';')[0].trim() ?? '') ?? claimedFormat(path);
  const [chunks, bytes] = await peek(decompressed(input.bytes), HEAD_SIZE);
  try {
    const head = Buffer.concat(chunks).subarray(0, HEAD_SIZE);
    const binary = binaryFormat(head, claimed);
    const refusal = binary === 'warc' || binary === 'pdf' ? undefined : refusalOf(head, claimed === 'html' ? '' : path);
    if (refusal) throw refusal;
    if (binary && claimed === 'asset' && input.isFound) {
      options.onSkip?.(name);
    } else if (binary === 'pdf') {
      yield [{ format: binary, content: await allBytes(bytes), source: name }];
    } else if (binary === 'zip' || isZipped(binary)) {
      yield* zippedPieces(await allBytes(bytes), name, claimed, options);
    } else if (binary === 'warc') {
      yield* archivePieces(bytes, input, options);
    } else if (binary) {
      // A name such as `.txt` says that it was meant to be read.
      if (!input.isFound || claimed) throw notText(head);
      options.onSkip?.(name);
    } else {
      const [start, text] = await peek(decode(bytes, await declaredEncoding(head, contentType)), HEAD_SIZE);
      const format = await formatOf(tidy(start.join('')).slice(0, HEAD_SIZE), claimed, input, options);
      yield* textPieces(options.verbatim && format === 'text' ? text : tidied(text), format, input, options);
    }
  } finally {
    await bytes.return?.();
  }
}

async function* zippedPieces(
  content: Buffer,
  source: string,
  claimed: Format | undefined,
  options: PieceOptions,
): AsyncGenerator<Piece[]> {
  const { zippedFormat } = await import('./zipped/archive.js');
  // The reader of what it claims to be says what is wrong with it.
  const format = (await zippedFormat(content)) ?? claimed;
  if (!isZipped(format)) throw notText(content);
  if (format !== 'workbook') return yield [{ format, content, source }];
  for (const sheet of await sheetGrids(content, source)) {
    try {
      yield* tablePieces(sheet, options);
    } catch (error) {
      reportProblem(options, problemAt(sheet.name, error));
    }
  }
}

async function* archivePieces(bytes: Bytes, archive: Input, options: PieceOptions): AsyncGenerator<Piece[]> {
  if (archive.isArchived) return options.onSkip?.(archive.name);
  const { warcPages } = await import('./containers/warc.js');
  for await (const { url, contentType, body } of warcPages(bytes)) {
    const name = url ?? archive.name;
    try {
      yield* piecesOf({ name, bytes: body, isFound: true, isArchived: true, contentType }, options);
    } catch (error) {
      reportProblem(options, problemAt(`${archive.name}: ${name}`, error));
    }
  }
}

/** The encoding that the server or the page names. */
async function declaredEncoding(head: Buffer, contentType = ''): Promise<string | undefined> {
  const sent = /charset="?([\w-]+)/i.exec(contentType)?.[1];
  if (sent || !/^\s*<[\s\S]*(?:charset|encoding)/i.test(head.toString('latin1'))) return sent;
  const { ResultType, Sniffer } = await import('encoding-sniffer/sniffer');
  const sniffer = new Sniffer({ maxBytes: HEAD_SIZE });
  sniffer.write(head);
  return sniffer.resultType === ResultType.DEFAULT ? undefined : sniffer.encoding;
}

/** A table that is not named as one must name its text. JSON in a folder with no text is a program's settings. */
async function formatOf(
  head: string,
  claimed: Format | undefined,
  { isFound }: Input,
  { field, verbatim }: PieceOptions,
): Promise<Format> {
  const seen = textFormat(head, claimed);
  const format = verbatim && seen !== claimed && READS_AS_TEXT.includes(seen) ? 'text' : seen;
  const wanted = field === undefined ? TEXT_FIELDS : [field];
  if (isFound && claimed !== 'jsonl' && (format === 'json' || format === 'jsonl')) {
    const lower = head.toLowerCase();
    const hasField = wanted.some((name) => lower.includes(`"${name.toLowerCase().split('.')[0]}"`));
    return hasField || holdsSentences(head) ? format : 'asset';
  }
  if (format !== 'text') return format;
  const cells = new Set(head.split('\n', 10).flatMap((line) => line.toLowerCase().split(/"?\s?[\t,;|]\s?"?|"/)));
  if (!wanted.some((name) => cells.has(name.toLowerCase()))) return format;
  return (await dialectOf(head, wanted)).isPlain ? 'csv' : format;
}

async function* textPieces(text: Text, format: Format, input: Input, options: PieceOptions): AsyncGenerator<Piece[]> {
  const { name: source, isFound, contentType } = input;
  const line = contentType === undefined ? 1 : undefined;
  switch (format) {
    case 'html':
    case 'xml':
    case 'markdown':
    case 'rst':
    case 'asciidoc':
    case 'notebook':
      return yield [{ format, content: await allText(text), source, line }];
    case 'latex':
    case 'rtf':
    case 'org':
    case 'textile':
    case 'typst':
    case 'man': {
      const { pandocHtml } = await import('./pandoc.js');
      return yield [{ format: 'html', content: await pandocHtml(await allText(text), format, options.signal), source }];
    }
    case 'jsonl':
      return yield* rowPieces(jsonLines(text, source, options), `${source}:`, options);
    case 'json': {
      const rows = [parseJson(await allText(text))].flat().map((value, line) => ({ line, value }));
      return yield* rowPieces([rows], `${source}#/`, options);
    }
    case 'csv':
      return yield* tablePieces(await delimitedRows(text, source, wantedColumns(options)), options);
    case 'mediawiki':
      return yield* dumpArticles(text, source);
    case 'wikiextractor':
      return yield* extractedArticles(text, source);
    case 'conllu':
      return yield* conlluDocuments(text, source, options);
    case 'asset':
      if (isFound) return options.onSkip?.(source);
  }
  yield* textParts(text, { format: 'text', source, line });
}
