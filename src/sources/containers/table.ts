/** From the rows of a CSV file or a sheet to rows by name, and to documents. */
import { addIfNew } from '../../runtime/collections.js';
import type { Block } from '../../text/document.js';
import type { Text } from '../decode.js';
import { problemAt } from '../problems.js';
import type { Piece, PieceOptions } from '../raw.js';
import { type ReadOptions, reportProblem } from '../types.js';
import { type Cell, cellBlock, filled, firstRow, type Grid, isHeader, isSentence, textOf } from './cells.js';
import { delimitedRows } from './delimited.js';
import { findName, noField, proseFields, rowContent, TEXT_FIELDS } from './fields.js';
import type { Row } from './json.js';

/** Rows by their header's names. */
interface TableBatch {
  readonly header: readonly string[];
  readonly rows: Row<Record<string, string>>[];
}

const TERM_COLUMNS = [
  'term',
  'word',
  'concept',
  'abbreviation',
  'acronym',
  '用語',
  '略語',
  '术语',
  '術語',
  '名词',
  '概念',
];
const GLOSS_COLUMNS = [
  'definition',
  'meaning',
  'description',
  'explanation',
  '意味',
  '定義',
  '説明',
  '定义',
  '含义',
  '说明',
  '解释',
];

const withPlurals = (names: readonly string[]): string[] => names.flatMap((name) => [name, `${name}s`]);
const textsOf = ({ value }: Row<Cell[]>): string[] => value.map((cell) => textOf(cell));

/** The rows below the header. If it `mayLack` one, a first row that looks like the others is kept. */
async function* bodyRows(
  { name, batches, delimiter }: Grid,
  wanted: readonly string[],
  mayLack: boolean,
  options: ReadOptions,
): AsyncGenerator<{ names: string[]; header?: Row<Cell[]>; rows: Row<Cell[]>[] }> {
  let top: { names: string[]; header?: Row<Cell[]> } | undefined;
  for await (const batch of batches) {
    if (!top) {
      const texts = batch.map(textsOf);
      const { index, isNamed } = firstRow(texts, wanted);
      const hasHeader = isNamed || !mayLack || isHeader(texts.slice(index));
      // A sheet's rows end at their last value, so any may be wider than the first.
      const width = delimiter ? texts[index].length : Math.max(...texts.map(({ length }) => length));
      const names = columnNames(
        Array.from({ length: width }, (_, column) => (hasHeader && texts[index][column]) || ''),
      );
      top = { names, header: hasHeader ? batch[index] : undefined };
      // With no header there is no telling a title from a row with empty cells, so no sentence is left out.
      const first = texts.findIndex((cells, at) => at === index || cells.some(isSentence));
      batch.splice(0, hasHeader ? index + 1 : first);
    }
    const { names } = top;
    const fits = ({ line, value }: Row<Cell[]>): boolean => {
      if (!delimiter || filled(value.slice(names.length)) === 0) return true;
      const cause = `the row has ${value.length} cells and the ${top?.header ? 'header' : 'first'} ${names.length}`;
      reportProblem(
        options,
        problemAt(`${name}:${line}`, `${cause}; quote a cell that holds ${JSON.stringify(delimiter)}`),
      );
      return false;
    };
    yield { ...top, rows: batch.filter(fits) };
  }
}

/** A column whose name is blank or repeated gets its position as a number, or the next one that makes a free name. */
function columnNames(header: readonly string[]): string[] {
  const given = header.map((cell) => cell.trim());
  const [taken, seen] = [new Set(given), new Set([''])];
  let number = 0;
  return given.map((name, index) => {
    if (addIfNew(seen, name)) return name;
    number = Math.max(number, index) + 1;
    while (!addIfNew(taken, `${name || 'column'} ${number}`)) number++;
    return `${name || 'column'} ${number}`;
  });
}

const byName = (names: readonly string[], { value }: Row<Cell[]>): Record<string, string> =>
  Object.fromEntries(names.map((name, index) => [name, textOf(value[index])]));

/** Reads a table whose header probably has one of the `wanted` names. A row with too many cells is reported. */
export async function* tableBatches(
  text: Text,
  name: string,
  wanted: readonly string[],
  options: ReadOptions,
): AsyncGenerator<TableBatch> {
  const grid = await delimitedRows(text, name, wanted);
  for await (const { names, rows } of bodyRows(grid, wanted, false, options)) {
    yield { header: names, rows: rows.map((row) => ({ line: row.line, value: byName(names, row) })) };
  }
}

/** The column that is each row's text, or the columns of terms and their meanings. With neither, all are cells. */
interface ColumnRoles {
  readonly text?: number;
  readonly glossary?: readonly [term: number, gloss: number];
}

function rolesOf(names: string[], hasHeader: boolean, rows: readonly Row<Cell[]>[], field?: string): ColumnRoles {
  const indexOf = (wanted: readonly string[]): number => names.indexOf(findName(names, wanted) as string);
  if (field !== undefined) {
    if (indexOf([field]) < 0) throw noField('column', names, field);
    return { text: indexOf([field]) };
  }
  const [term, gloss] = [indexOf(withPlurals(TERM_COLUMNS)), indexOf(withPlurals(GLOSS_COLUMNS))];
  if (term >= 0 && gloss >= 0) return { glossary: [term, gloss] };
  const named = findName(names, TEXT_FIELDS);
  const sample = rows.map((row) => byName(names, row));
  const prose = named === undefined ? proseFields(sample, names) : [named];
  if (prose.length > 1) throw noField('column', prose);
  if (prose.length === 0) return {};
  const text = names.indexOf(prose[0]);
  // The first column holds terms if no cell repeats, as labels do, and most have no digit, as keys do.
  const heads = rows.map(({ value }) => textOf(value[0]));
  const hasTerms =
    new Set(heads).size === heads.length && heads.filter((head) => /\d/.test(head)).length < heads.length / 2;
  return names.length === 2 && text === 1 && hasTerms && (gloss === 1 || !hasHeader) ? { glossary: [0, 1] } : { text };
}

/** The names that tell the header of a source. */
export const wantedColumns = ({ field }: ReadOptions): string[] =>
  field === undefined ? [...TEXT_FIELDS, ...withPlurals(GLOSS_COLUMNS)] : [field];

/** One document a row. A table of terms, or one with no column of prose, is read as a table, each column a group. */
export async function* tablePieces(grid: Grid, options: PieceOptions): AsyncGenerator<Piece[]> {
  let roles: ColumnRoles | undefined;
  for await (const { names, header, rows } of bodyRows(grid, wantedColumns(options), true, options)) {
    roles ??= rolesOf(names, header !== undefined, rows, options.field);
    const { text, glossary } = roles;
    if (text !== undefined) {
      yield rows.map((row) => {
        const raw = rowContent(byName(names, row), names[text], `${grid.name}:${row.line}`, options);
        const cell = row.value[text];
        return typeof cell === 'object' && !options.verbatim
          ? { source: raw.source, title: raw.title, blocks: cellBlock(cell, 'paragraph', {}) }
          : raw;
      });
      continue;
    }
    // The term and its meaning come first in each row. Without a header, the kinds of their blocks say which is which.
    const order = (cells: readonly Cell[]): number[] => [...new Set([...(glossary ?? []), ...cells.keys()])];
    const kindOf = (column: number): Block['kind'] =>
      glossary && !header ? (column === 0 ? 'term' : 'description') : 'cell';
    const blocksOf = (row: Row<Cell[]>): Block[] =>
      order(row.value).flatMap((column) =>
        cellBlock(row.value[column], kindOf(column), { ...(row !== header && { group: column }), line: row.line }),
      );
    yield [{ source: grid.name, blocks: [...(header ? [header] : []), ...rows].flatMap(blocksOf) }];
  }
}
