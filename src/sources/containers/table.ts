/** CSV and TSV, as spreadsheets and people save them. */
import { pipeline } from 'node:stream';
import type { Info, Options } from 'csv-parse';
import { LexmineError } from '../../runtime/errors.js';
import type { Block } from '../../text/document.js';
import { peek } from '../bytes.js';
import type { Text } from '../decode.js';
import { HEAD_SIZE } from '../detect.js';
import { MAX_DOCUMENT_SIZE, tooLarge } from '../limits.js';
import { countLineFeeds } from '../line-breaks.js';
import { problemAt } from '../problems.js';
import type { Piece } from '../raw.js';
import { type ReadOptions, reportProblem } from '../types.js';
import { findName, noField, proseFields, rowContent, TEXT_FIELDS } from './fields.js';
import type { Row } from './json.js';

export const DELIMITERS = ['\t', ',', ';', '|'];
/** Rows in a batch. The first batch holds the header and shows which column is the text. */
const BATCH_ROWS = 512;
/** How far down a header may stand, below titles and notes. */
const MAX_HEADER_ROW = 10;

const LENIENT: Options = { relax_column_count: true, relax_quotes: true, record_delimiter: '\n' };

const filled = (cells: readonly string[]): number => cells.filter((cell) => cell.trim() !== '').length;

/** The most frequent number of cells in a row, and how many rows have it. */
function usualWidth(rows: readonly string[][]): { width: number; count: number } {
  const counts = new Map<number, number>();
  for (const { length } of rows) if (length > 1) counts.set(length, (counts.get(length) ?? 0) + 1);
  const [width, count] = [...counts].sort((a, b) => b[1] - a[1] || b[0] - a[0])[0] ?? [1, 0];
  return { width, count };
}

interface Dialect {
  readonly delimiter: string;
  /** The index of the header among the rows that are not blank. */
  readonly headerRow: number;
  /** Whether the header has a wanted name and the rows agree with it. */
  readonly isPlain: boolean;
}

/** Tries each delimiter: the right one gives a header with a wanted name, or else the most rows of one width. */
export async function dialectOf(head: string, wanted: readonly string[]): Promise<Dialect> {
  const { parse } = await import('csv-parse/sync');
  const stated = /^"?sep=(.)/i.exec(head)?.[1];
  const trials = (stated ? [stated] : DELIMITERS).map((delimiter) => {
    const rows = parse(head, { ...LENIENT, delimiter, to: 100, skip_records_with_error: true }).filter(filled);
    const { width, count } = usualWidth(rows);
    const top = rows.slice(0, MAX_HEADER_ROW);
    const isWide = (cells: string[]): boolean => cells.length >= width && filled(cells) > width / 2;
    const named = top.findIndex((cells) => isWide(cells) && findName(cells, wanted));
    const isPlain = named >= 0 && width > 1 && count > 1 && count >= 0.8 * (rows.length - named);
    const headerRow = named >= 0 ? named : Math.max(top.findIndex(isWide), stated ? 1 : 0);
    const isRegular = count > (rows.length - headerRow) / 2;
    return { delimiter, headerRow, isPlain, merit: (named >= 0 && width > 1 ? 1000 : 0) + (isRegular ? count : 0) };
  });
  const best = trials.reduce((a, b) => (b.merit > a.merit ? b : a));
  // A lone column's sentences may all have a comma, which then delimits nothing.
  const lone = head.split('\n').filter((line) => line.trim() !== '');
  const loneRow = lone.slice(0, MAX_HEADER_ROW).findIndex((line) => findName([line.replaceAll('"', '')], wanted));
  return best.merit < 1000 && loneRow >= 0 ? { delimiter: '\t', headerRow: loneRow, isPlain: false } : best;
}

/** The cells of the rows that are not blank. */
export async function* cellRows(text: Text | string[], delimiter: string): AsyncGenerator<Row<string[]>[]> {
  const { parse } = await import('csv-parse');
  let failure: { code?: string } | undefined;
  const on_skip = (error?: { code?: string }): undefined => {
    failure ??= error;
  };
  // A thrown error would take the rows before it along.
  const options = { ...LENIENT, delimiter, max_record_size: MAX_DOCUMENT_SIZE, skip_records_with_error: true, on_skip };
  const records: AsyncIterable<{ record: string[]; info: Info }> = pipeline(
    text,
    parse({ ...options, info: true }),
    () => {},
  );
  let rows: Row<string[]>[] = [];
  let [size, lastLine] = [0, 0];
  for await (const { record, info } of records) {
    lastLine = info.lines;
    const line = record.reduce((start, cell) => start - countLineFeeds(cell), lastLine);
    if (filled(record) > 0) rows.push({ line, value: record });
    if (rows.length < BATCH_ROWS && (rows.length < 2 * MAX_HEADER_ROW || info.bytes - size < 1 << 20)) continue;
    yield rows;
    [rows, size] = [[], info.bytes];
  }
  if (rows.length > 0) yield rows;
  if (failure?.code === 'CSV_MAX_RECORD_SIZE') throw tooLarge(`the row on line ${lastLine + 1}`);
  if (failure) throw new LexmineError('INVALID_INPUT', `the quote on line ${lastLine + 1} is never closed; close it`);
}

/** Rows by their header's names. */
export interface TableBatch {
  readonly header: readonly string[];
  readonly rows: Row<Record<string, string>>[];
}

/** Reads a table whose header probably has one of the `wanted` names. A row with too many cells is reported. */
export async function* tableBatches(
  text: Text,
  name: string,
  wanted: readonly string[],
  options: ReadOptions,
): AsyncGenerator<TableBatch> {
  const [head, whole] = await peek(text, HEAD_SIZE);
  const { delimiter, headerRow } = await dialectOf(head.join('').slice(0, HEAD_SIZE), wanted);
  let header: string[] | undefined;
  for await (const batch of cellRows(whole, delimiter)) {
    header ??= uniqueNames(batch.splice(0, headerRow + 1).at(-1)?.value ?? []);
    const rows: TableBatch['rows'] = [];
    for (const { line, value: cells } of batch) {
      if (filled(cells.slice(header.length)) === 0) {
        rows.push({ line, value: Object.fromEntries(header.map((column, index) => [column, cells[index] ?? ''])) });
        continue;
      }
      const cause = `the row has ${cells.length} cells and the header ${header.length}`;
      reportProblem(
        options,
        problemAt(`${name}:${line}`, `${cause}; quote a cell that holds ${JSON.stringify(delimiter)}`),
      );
    }
    yield { header, rows };
  }
}

function uniqueNames(cells: readonly string[]): string[] {
  const names = new Set<string>();
  for (const [index, cell] of cells.entries()) {
    const name = cell.trim() || 'column';
    names.add(cell.trim() === '' || names.has(name) ? `${name} ${index + 1}` : name);
  }
  return [...names];
}

/** One document a row. A table with no column of prose is read as a table, each column a group. */
export async function* tablePieces(text: Text, name: string, options: ReadOptions): AsyncGenerator<Piece[]> {
  const wanted = options.field === undefined ? TEXT_FIELDS : [options.field];
  let columns: string[] | undefined;
  for await (const { header, rows } of tableBatches(text, name, wanted, options)) {
    if (!columns) {
      const named = findName(header, wanted);
      columns = named
        ? [named]
        : proseFields(
            rows.map(({ value }) => value),
            header,
          );
      if (!named && options.field !== undefined) throw noField('column', header, options.field);
      if (columns.length > 1) throw noField('column', columns);
      // A lone column under no known name has no header: its first row is text too.
      if (!named && header.length === 1) rows.unshift({ line: 1, value: { [header[0]]: header[0] } });
    }
    const [column] = columns;
    if (column !== undefined) yield rows.map(({ line, value }) => rowContent(value, column, `${name}:${line}`));
    else yield [{ source: name, blocks: rows.flatMap((row) => cellBlocks(row, header)) }];
  }
}

function cellBlocks({ line, value }: Row<Record<string, string>>, header: readonly string[]): Block[] {
  const cell = (column: string, group: number): Block => {
    return { kind: 'cell', text: value[column].replace(/\s+/g, ' ').trim(), group, line };
  };
  return header.map(cell).filter(({ text }) => text !== '');
}
