/** WARC and WET archives. */
import { promisify } from 'node:util';
import { brotliDecompress, unzip } from 'node:zlib';
import { AsyncIterReader, WARCParser, type WARCRecord } from 'warcio';
import { LexmineError } from '../../runtime/errors.js';
import { type Bytes, chunked, counted } from '../bytes.js';
import { MAX_DOCUMENT_SIZE, MEGABYTE, tooLarge } from '../limits.js';

/** A page, or the text that was extracted from one. */
interface ArchivedPage {
  readonly url?: string;
  readonly contentType: string;
  /** Reading it fails if this record alone is at fault. */
  readonly body: Bytes;
}

const INFLATERS = new Map([
  ['br', promisify(brotliDecompress)],
  ['deflate', promisify(unzip)],
]);

const damaged = (): LexmineError =>
  new LexmineError('INVALID_INPUT', 'a WARC record is damaged or cut short; get a new copy');

/** The successful responses, resources and conversions of an archive. */
export async function* warcPages(bytes: Bytes): AsyncGenerator<ArchivedPage> {
  // The parser would gather a header of any length.
  let unparsed = 0;
  const guarded = counted(bytes, (count) => {
    if (unparsed > MEGABYTE) throw damaged();
    unparsed += count;
  });
  // The library's gunzip knows no limit, so it is given plain bytes.
  for await (const record of records(new AsyncIterReader(guarded, null))) {
    const chunks: Uint8Array[] = [];
    let size = 0;
    for await (const chunk of record.reader) {
      [unparsed, size] = [0, size + chunk.length];
      if (size <= MAX_DOCUMENT_SIZE) chunks.push(chunk);
    }
    if (size !== record.warcContentLength || !record.warcType) throw damaged();
    const page = pageOf(record, Buffer.concat(chunks));
    if (page) yield size > MAX_DOCUMENT_SIZE ? { ...page, body: failing(tooLarge('the record')) } : page;
  }
}

/** A parser a record: between records it would print warnings, and never return from one that is cut short. */
async function* records(reader: AsyncIterReader): AsyncGenerator<WARCRecord> {
  for (let offset = -1; offset < reader.getReadOffset(); ) {
    offset = reader.getReadOffset();
    // Its HTTP parser runs past the end of a response that is not HTTP. A blank line gives no record.
    const record = await WARCParser.parse(reader, { parseHttp: false });
    if (record) yield record;
  }
}

function failing(error: LexmineError): Bytes {
  return { [Symbol.asyncIterator]: () => ({ next: () => Promise.reject(error) }) };
}

function pageOf({ warcType, warcTargetURI, warcContentType }: WARCRecord, block: Buffer): ArchivedPage | undefined {
  const url = warcTargetURI?.replace(/^<(.*)>$/, '$1');
  if (warcType === 'conversion' || (warcType === 'resource' && !/^(?:metadata|urn):/.test(url ?? ''))) {
    return { url, contentType: warcContentType ?? '', body: chunked(block) };
  }
  if (warcType !== 'response') return undefined;
  const head = /^HTTP\/\S+ 2\d\d[\s\S]*?\n\r?\n/.exec(block.toString('latin1', 0, 64 * 1024))?.[0];
  if (head === undefined) return undefined;
  const header = (name: string): string => new RegExp(`^${name}:(.*)`, 'im').exec(head)?.[1].trim() ?? '';
  const body = decoded(block.subarray(head.length), header('transfer-encoding'), header('content-encoding'));
  return { url, contentType: header('content-type'), body };
}

/** Crawlers keep the headers whether or not they decode the body, so gzip is left to be told by its content. */
async function* decoded(body: Buffer, transferEncoding: string, contentEncoding: string): Bytes {
  const isChunked = /chunked/i.test(transferEncoding);
  const whole = isChunked ? Buffer.from(await new AsyncIterReader([body], null, true).readFully()) : body;
  const inflate = INFLATERS.get(contentEncoding.toLowerCase());
  const asStored = (error: NodeJS.ErrnoException): Buffer => {
    if (error.code === 'ERR_BUFFER_TOO_LARGE') throw tooLarge('the decompressed record');
    return whole;
  };
  yield* chunked(inflate ? await inflate(whole, { maxOutputLength: MAX_DOCUMENT_SIZE }).catch(asStored) : whole);
}
