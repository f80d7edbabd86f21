/** CSV that is safe to open in a spreadsheet. */
import { createRequire } from 'node:module';

/** Excel takes a file without it to be in the system's legacy encoding. */
const BOM = '\ufeff';
/** What a spreadsheet would run, and what would look like our own escape of that. */
const FORMULA = /^'*(?:\s*[=+\-@＝＋－＠]|[\t\r])/;

type Cell = string | number | boolean | null | undefined;

/** The lines of a CSV file, the first with a BOM. A cell that a spreadsheet would run gets an apostrophe in front. */
export function* csvLines(rows: Iterable<readonly Cell[]>): Generator<string> {
  const { stringify }: typeof import('csv-stringify/sync') = createRequire(import.meta.url)('csv-stringify/sync');
  // Where Excel splits at semicolons, an unquoted one would start a cell.
  const options = { quoted_match: /[;\t\r\n]/, cast: { string: escapeCell, boolean: String } };
  let prefix = BOM;
  for (const row of rows) {
    yield prefix + stringify([row], options);
    prefix = '';
  }
}

function escapeCell(cell: string): string {
  return FORMULA.test(cell) ? `'${cell}` : cell;
}

/** The text that `csvLines` was given for a cell that is read back. */
export function unescapeCell(cell: string): string {
  return cell.startsWith("'") && FORMULA.test(cell) ? cell.slice(1) : cell;
}
