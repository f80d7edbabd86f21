import type { Format, Items } from '../formats/format.js';

export const TABLE_EXTENSIONS = ['.txt'];

const WIDE = /[\u1100-\u115f\u2e80-\ua4cf\uac00-\ud7a3\uf900-\ufaff\uff01-\uff60]/g;

/** Text from documents on one line, with no control character that a terminal would obey. */
export function printable(text: string): string {
  return text.replace(/\p{Cc}+/gu, ' ');
}

/** Pads to a width in terminal columns. */
export function pad(text: string, width: number): string {
  return text + ' '.repeat(Math.max(0, width - columns(text)));
}

function columns(text: string): number {
  return text.length + (text.match(WIDE)?.length ?? 0);
}

/** Aligned lines; the first row is the header. */
export function table(rows: readonly (readonly string[])[]): string {
  const cells = rows.map((row) => row.map(printable));
  const widths = cells[0].map((_, column) => cells.reduce((most, row) => Math.max(most, columns(row[column])), 0));
  const line = (row: string[]): string => row.map((cell, column) => pad(cell, widths[column])).join('  ');
  return cells.map((row) => `${line(row).trimEnd()}\n`).join('');
}

/** A table that is written as its rows arrive, and so has fixed `widths` for all but its last column. */
export async function* streamedTable<T>(
  items: Items<T>,
  { header, widths }: { readonly header: readonly string[]; readonly widths: readonly number[] },
  rowsOf: (item: T) => string[][],
): AsyncGenerator<string> {
  const line = (row: readonly string[]): string =>
    `${row.map((cell, column) => pad(printable(cell), widths[column] ?? 0)).join('  ')}\n`;
  let top = line(header);
  for await (const item of items) {
    const rows = rowsOf(item);
    if (rows.length === 0) continue;
    yield top + rows.map(line).join('');
    top = '';
  }
}

/** Passes items on, and calls `explain` if there were none: an empty table would look like a failure. */
export async function* unlessEmpty<T>(items: AsyncIterable<T>, explain: () => void): AsyncGenerator<T> {
  let isEmpty = true;
  for await (const item of items) {
    isEmpty = false;
    yield item;
  }
  if (isEmpty) explain();
}

/** A table for the terminal. Its files are known by the `header`, which may stand below one line of title. */
export function tableFormat<T, Text>(header: readonly string[], write: (data: T) => Text): Format<T, Text> {
  const isHeader = (line: string): boolean => line.split(/ {2,}/).join('\n') === header.join('\n');
  return { extensions: TABLE_EXTENSIONS, write, recognises: (head) => head.slice(0, 2).some(isHeader) };
}
