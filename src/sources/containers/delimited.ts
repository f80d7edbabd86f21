/** CSV and TSV, as spreadsheets and people save them. */
import { pipeline } from 'node:stream';
import type { Info, Options } from 'csv-parse';
import { LexmineError } from '../../runtime/errors.js';
import { peek } from '../bytes.js';
import type { Text } from '../decode.js';
import { HEAD_SIZE } from '../detect.js';
import { MAX_DOCUMENT_SIZE, MEGABYTE, tooLarge } from '../limits.js';
import { countLineFeeds } from '../line-breaks.js';
import { filled, firstRow, type Grid, MAX_HEADER_ROW, usualWidth } from './cells.js';
import { findName } from './fields.js';
import type { Row } from './json.js';

const DELIMITERS = ['\t', ',', ';', '|'];
export const BATCH_ROWS = 512;
/** Excel's way to state the delimiter. */
export const STATED_DELIMITER = /^"?sep=(.).*/i;

/** What a header with a wanted name adds to a delimiter's merit. It is more than the rows that are tried. */
const NAMED_MERIT = 1000;
const LENIENT: Options = { relax_column_count: true, relax_quotes: true, record_delimiter: '\n' };

/** A cell of TSV that starts with a quote. The first group is one that a quote also ends, as a spreadsheet writes it. */
const OPENED = /(?<![^\t\n])(?:("[^"]*(?:""[^"]*)*")(?![^\t\n])|"[^\t\n]*)/g;

/** Most programs never quote TSV. So a pair of quotes around lines that are whole rows is only text. */
function requoted(cell: string, closed: string | undefined, at: number, text: string): string {
  if (closed === undefined) return `"${cell.replaceAll('"', '""')}"`;
  if (!cell.includes('\n') || !cell.includes('\t')) return cell;
  const end = text.indexOf('\n', at + cell.length);
  const lines = text.slice(text.lastIndexOf('\n', at) + 1, end < 0 ? undefined : end).split('\n');
  if (new Set(lines.filter(Boolean).map((line) => line.split('\t').length)).size > 1) return cell;
  return cell.replace(/.+/g, (line) => line.replace(OPENED, requoted));
}

/** TSV in which a quote that is only text can swallow no rows. A closing quote is awaited for a megabyte. */
async function* withStrayQuotesEscaped(text: Text | string[]): Text {
  let rest = '';
  for await (const chunk of text) {
    rest += chunk;
    if (rest.length > MAX_DOCUMENT_SIZE) throw tooLarge('a row');
    if (rest.length < 2 * MEGABYTE || !chunk.includes('\n')) continue;
    let cut = rest.indexOf('\n', rest.length - MEGABYTE);
    for (const { index, 0: cell } of rest.matchAll(OPENED)) {
      if (index > cut) break;
      if (index + cell.length > cut) cut = rest.indexOf('\n', index + cell.length);
    }
    yield rest.slice(0, cut + 1).replace(OPENED, requoted);
    rest = rest.slice(cut + 1);
  }
  yield rest.replace(OPENED, requoted);
}

interface Dialect {
  readonly delimiter: string;
  /** Whether the header has a wanted name and the rows agree with it. */
  readonly isPlain: boolean;
}

/** Tries each delimiter: the right one gives a header with a wanted name, or else the most rows of one width. */
export async function dialectOf(head: string, wanted: readonly string[]): Promise<Dialect> {
  const { parse } = await import('csv-parse/sync');
  const stated = STATED_DELIMITER.exec(head)?.[1];
  const trials = (stated ? [stated] : DELIMITERS).map((delimiter) => {
    const text = delimiter === '\t' ? head.replace(OPENED, requoted) : head;
    const rows = parse(text, { ...LENIENT, delimiter, to: 100, skip_records_with_error: true }).filter(filled);
    const { width, count } = usualWidth(rows);
    const { index, isNamed } = firstRow(rows, wanted);
    const isPlain = isNamed && width > 1 && count > 1 && count >= 0.8 * (rows.length - index);
    // Sentences have commas too, but with a space after them.
    const isPunctuation = rows.every((cells) => cells.slice(1).every((cell) => /^ \p{Ll}/u.test(cell)));
    const isRegular = count > (rows.length - index) / 2 && !(isPunctuation && /[.!?]$/m.test(head));
    return {
      delimiter,
      isPlain,
      merit: (isNamed && rows[index].length > 1 ? NAMED_MERIT : 0) + (isRegular ? count : 0),
    };
  });
  const best = trials.reduce((a, b) => (b.merit > a.merit ? b : a));
  // In a table of one column every sentence may hold a comma, which is then no delimiter.
  const top = head
    .split('\n')
    .filter((line) => line.trim() !== '')
    .slice(0, MAX_HEADER_ROW);
  const isLone = best.merit < NAMED_MERIT && top.some((line) => findName([line.replaceAll('"', '')], wanted));
  return isLone ? { delimiter: '\t', isPlain: false } : best;
}

/** The rows of a table whose header probably has one of the `wanted` names. */
export async function delimitedRows(text: Text, name: string, wanted: readonly string[]): Promise<Grid> {
  const [head, whole] = await peek(text, HEAD_SIZE);
  const start = head.join('').slice(0, HEAD_SIZE);
  const { delimiter } = await dialectOf(start, wanted);
  return { name, delimiter, batches: cellRows(whole, delimiter, STATED_DELIMITER.test(start) ? 2 : 1) };
}

/** The cells of the rows that are not blank. */
export async function* cellRows(
  text: Text | string[],
  delimiter: string,
  firstLine = 1,
): AsyncGenerator<Row<string[]>[]> {
  const { parse } = await import('csv-parse');
  let failure: { code?: string } | undefined;
  const on_skip = (error?: { code?: string }): undefined => {
    failure ??= error;
  };
  // The parser skips a bad row, since an error that it threw would also drop the good rows that it still holds.
  const options = { ...LENIENT, delimiter, max_record_size: MAX_DOCUMENT_SIZE, skip_records_with_error: true, on_skip };
  const records: AsyncIterable<{ record: string[]; info: Info }> = pipeline(
    delimiter === '\t' ? withStrayQuotesEscaped(text) : text,
    parse({ ...options, info: true }),
    () => {},
  );
  let rows: Row<string[]>[] = [];
  let [size, lastLine] = [0, 0];
  for await (const { record, info } of records) {
    lastLine = info.lines;
    const line = record.reduce((start, cell) => start - countLineFeeds(cell), lastLine);
    if (filled(record) > 0 && line >= firstLine) rows.push({ line, value: record });
    if (rows.length < BATCH_ROWS && (rows.length < 2 * MAX_HEADER_ROW || info.bytes - size < 1 << 20)) continue;
    yield rows;
    [rows, size] = [[], info.bytes];
  }
  if (rows.length > 0) yield rows;
  if (failure?.code === 'CSV_MAX_RECORD_SIZE') throw tooLarge(`the row on line ${lastLine + 1}`);
  if (failure) throw new LexmineError('INVALID_INPUT', `the quote on line ${lastLine + 1} is never closed; close it`);
}
