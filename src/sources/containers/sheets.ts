import { portions } from '../../runtime/pipeline.js';
import type { Sheet } from '../zipped/workbook.js';
import { type Grid, textOf } from './cells.js';
import { BATCH_ROWS } from './delimited.js';
import type { Row } from './json.js';

async function filledSheets(content: Uint8Array): Promise<Sheet[]> {
  const { readWorkbook } = await import('../zipped/workbook.js');
  return (await readWorkbook(content)).filter(({ rows }) => rows.length > 0);
}

/** The cells of an .xlsx file's first sheet that holds anything. Blank rows are left out; `line` is a row's number. */
export async function readSheetRows(content: Uint8Array): Promise<Row<string[]>[]> {
  const [first] = await filledSheets(content);
  return first?.rows.map(({ line, value }) => ({ line, value: value.map((cell) => textOf(cell)) })) ?? [];
}

/** The sheets of an .xlsx file that hold anything. Where there are several, each is called `file#sheet`. */
export async function sheetGrids(content: Uint8Array, file: string): Promise<Grid[]> {
  const sheets = await filledSheets(content);
  return sheets.map(({ name, rows }) => ({
    name: sheets.length > 1 ? `${file}#${name}` : file,
    batches: portions(rows, BATCH_ROWS),
  }));
}
