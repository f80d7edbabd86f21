/** Cuts one input, whatever its format, into the contents of its documents. */
import type { Reply } from '../web/types.js';
import { type Bytes, chunked, decompressed, gather, peek } from './bytes.js';
import { conlluDocuments } from './containers/conllu.js';
import { TEXT_FIELDS } from './containers/fields.js';
import { jsonLines, jsonValues } from './containers/json.js';
import { textParts } from './containers/parts.js';
import { rowPieces } from './containers/rows.js';
import { dialectOf, tablePieces } from './containers/table.js';
import { dumpArticles, extractedArticles } from './containers/wikipedia.js';
import { decode, type Text } from './decode.js';
import { binaryFormat, claimedFormat, type Format, HEAD_SIZE, notText, textFormat } from './detect.js';
import { problemAt } from './problems.js';
import type { Piece } from './raw.js';
import { type ReadOptions, reportProblem } from './types.js';

/** A file, a response or a record of an archive. */
export interface Input {
  /** Its path or URL. */
  readonly name: string;
  readonly bytes: Bytes;
  /** Whether it was met in a folder or an archive. Such an input is passed over if it is not text. */
  readonly isFound: boolean;
  /** Whether it is a record of an archive. An archive among those is not opened. */
  readonly isArchived?: boolean;
  /** The `Content-Type` of what came from the web. */
  readonly contentType?: string;
}

export function replyInput({ url, body, contentType }: Reply): Input {
  return { name: url, bytes: chunked(body), isFound: false, contentType };
}

/** A failure that ends the input is thrown without its name; a bad row is reported. */
export async function* piecesOf(input: Input, options: ReadOptions): AsyncGenerator<Piece[]> {
  const { name, contentType } = input;
  const claimed = claimedFormat(contentType?.split(';')[0].trim() ?? '') ?? claimedFormat(name);
  const [chunks, bytes] = await peek(decompressed(input.bytes), HEAD_SIZE);
  try {
    const head = Buffer.concat(chunks).subarray(0, HEAD_SIZE);
    const binary = binaryFormat(head, claimed);
    if (binary === 'pdf' || binary === 'word') {
      yield [{ format: binary, content: Buffer.concat(await gather(bytes)), source: name }];
    } else if (binary === 'warc') {
      yield* archivePieces(bytes, input, options);
    } else if (binary) {
      if (!input.isFound) throw notText(head);
      options.onSkip?.(name);
    } else {
      const [start, text] = await peek(decode(bytes, await declaredEncoding(head, contentType)), HEAD_SIZE);
      yield* textPieces(
        text,
        await formatOf(start.join('').slice(0, HEAD_SIZE), claimed, input, options),
        input,
        options,
      );
    }
  } finally {
    await bytes.return?.();
  }
}

async function* archivePieces(bytes: Bytes, archive: Input, options: ReadOptions): AsyncGenerator<Piece[]> {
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

/** A table that is not named as one must name its text, and so must JSON in a folder, or it is a program's settings. */
async function formatOf(
  head: string,
  claimed: Format | undefined,
  { isFound }: Input,
  { field }: ReadOptions,
): Promise<Format> {
  const format = textFormat(head, claimed);
  const wanted = field === undefined ? TEXT_FIELDS : [field];
  if (isFound && claimed !== 'jsonl' && (format === 'json' || format === 'jsonl')) {
    const lower = head.toLowerCase();
    return wanted.some((name) => lower.includes(`"${name.toLowerCase().split('.')[0]}"`)) ? format : 'asset';
  }
  if (format !== 'text') return format;
  const cells = new Set(head.split('\n', 10).flatMap((line) => line.toLowerCase().split(/"?\s?[\t,;|]\s?"?|"/)));
  if (!wanted.some((name) => cells.has(name.toLowerCase()))) return format;
  return (await dialectOf(head, wanted)).isPlain ? 'csv' : format;
}

async function* textPieces(text: Text, format: Format, input: Input, options: ReadOptions): AsyncGenerator<Piece[]> {
  const { name: source, isFound, contentType } = input;
  const line = contentType === undefined ? 1 : undefined;
  switch (format) {
    case 'html':
    case 'markdown':
      return yield [{ format, content: (await gather(text)).join(''), source, line }];
    case 'jsonl':
      return yield* rowPieces(jsonLines(text, source, options), `${source}:`, options);
    case 'json': {
      const rows = (await jsonValues(text)).map((value, line) => ({ line, value }));

      return yield* rowPieces([rows], `${source}#/`, options);
    }
    case 'csv':
      return yield* tablePieces(text, source, options);
    case 'mediawiki':
      return yield* dumpArticles(text, source);
    case 'wikiextractor':
      return yield* extractedArticles(text, source);
    case 'conllu':
      return yield* conlluDocuments(text, source);
    case 'asset':
      if (isFound) return options.onSkip?.(source);
  }
  yield* textParts(text, { format: 'text', source, line });
}
