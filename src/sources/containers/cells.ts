/** The cells of a table, and what they show about its header and columns. */

import type { Block, BlockKind, Mark, MarkKind } from '../../text/document.js';
import { InlineText } from '../markup/inline.js';
import { endsSentence } from '../markup/wrapping.js';
import { findName, isRunningText } from './fields.js';
import type { Row } from './json.js';

/** A spreadsheet's cell may have marks. */
export type Cell = string | { readonly text: string; readonly marks: readonly Mark[] };

/** Rows in batches, of which the first shows the header and which column is the text. */
export interface Grid {
  readonly name: string;
  readonly batches: AsyncIterable<Row<Cell[]>[]> | Iterable<Row<Cell[]>[]>;
  /** What stands between the cells, in a file of text. */
  readonly delimiter?: string;
}

/** How far down a header may stand, below titles and notes. */
export const MAX_HEADER_ROW = 10;

export const textOf = (cell: Cell = ''): string => (typeof cell === 'string' ? cell : cell.text);

export const filled = (cells: readonly Cell[]): number => cells.filter((cell) => textOf(cell).trim() !== '').length;

/** The most frequent number of cells in a row, and how many rows have it. */
export function usualWidth(rows: readonly string[][]): { width: number; count: number } {
  const counts = new Map<number, number>();
  for (const { length } of rows) if (length > 1) counts.set(length, (counts.get(length) ?? 0) + 1);
  const [width, count] = [...counts].sort((a, b) => b[1] - a[1] || b[0] - a[0])[0] ?? [1, 0];
  return { width, count };
}

export const isSentence = (cell: string): boolean => isRunningText(cell) && endsSentence(cell.trim());

/** The index of the first row below any title, and whether it has one of the wanted names. */
export function firstRow(rows: readonly string[][], wanted: readonly string[]): { index: number; isNamed: boolean } {
  const { width, count } = usualWidth(rows);
  const least = count > 0 && (count > 1 || rows.length <= 2) ? width : 1;
  const isWide = (cells: readonly string[]): boolean => cells.length >= least && filled(cells) > least / 2;
  const top = rows.slice(0, MAX_HEADER_ROW);
  const named = top.findIndex((cells) => isWide(cells) && findName(cells, wanted));
  // A row that holds a sentence is data, even if another of its cells is a wanted name such as `text`.
  if (named >= 0 && !top[named].some(isSentence)) return { index: named, isNamed: true };
  return { index: Math.max(top.findIndex(isWide), 0), isNamed: false };
}

function shapeOf(cell = ''): string {
  if (isRunningText(cell) || /[.!?。！？]\s*$/.test(cell)) return 'prose';
  if (/^[\d\s.,:/%+-]+$/.test(cell)) return 'number';
  if (/\d/.test(cell)) return 'code';
  return /^\s*\p{Ll}/u.test(cell) ? 'lower' : 'name';
}

/** Whether a first row with no known name is a header: it holds no data, and some cell is unlike all those below it. */
export function isHeader([first, ...rest]: readonly string[][]): boolean {
  if (first.some((cell) => isSentence(cell) || shapeOf(cell) === 'number')) return false;
  return first.some((cell, column) => rest.length > 0 && rest.every((row) => shapeOf(row[column]) !== shapeOf(cell)));
}

/** A cell as a block on one line, unless it is empty. */
export function cellBlock(cell: Cell | undefined, kind: BlockKind, rest: Partial<Block>): Block[] {
  const [whole, inline] = [textOf(cell), new InlineText()];
  const marks = typeof cell === 'object' ? cell.marks : [];
  let at = 0;
  // The marks of one run have the same extent, and runs do not overlap.
  for (let index = 0; index < marks.length; ) {
    const { start, end } = marks[index];
    const kinds: MarkKind[] = [];
    for (; marks[index]?.start === start; index++) kinds.push(marks[index].kind);
    inline.add(whole.slice(at, start));
    for (const mark of kinds) inline.open(mark);
    inline.add(whole.slice(start, end));
    for (const mark of kinds) inline.close(mark);
    at = end;
  }
  inline.add(whole.slice(at));
  const taken = inline.take();
  return taken.text === ''
    ? []
    : [{ kind, text: taken.text, ...(taken.marks.length > 0 && { marks: taken.marks }), ...rest }];
}
