/** Writes a sheet in the two formats that can be read back. */
import { csvLines, headerCells } from '../../formats/csv.js';
import type { Format } from '../../formats/format.js';
import { firstRecord, JSON_LINES_EXTENSIONS, jsonLine } from '../../formats/jsonl.js';
import { headPieces, type Roster, rowPieces } from './roster.js';
import { COLUMNS, cellOf, type Row, valuesOf } from './row.js';
import type { Sheet } from './sheet.js';
import { formatTracking } from './tracking.js';

function rosterOf({ rows, deleted, hasLostDeletions }: Sheet): Roster {
  return { ids: new Set([...deleted, ...rows.map(({ id }) => id)]), isComplete: !hasLostDeletions };
}

function* tracked({ rows }: Sheet, roster: Roster): Generator<[Row, string]> {
  const pieces = rowPieces(roster, rows.length);
  for (const [at, row] of rows.entries()) yield [row, `${formatTracking(row)} ${pieces[at % pieces.length]}`];
}

/** The pieces of the roster are the names of empty columns, which come after all the others. */
function* cells(sheet: Sheet): Generator<string[]> {
  const roster = rosterOf(sheet);
  const names = [...new Set([...COLUMNS, ...sheet.columns])];
  const head = headPieces(roster);
  yield [...names, 'tracking', ...head];
  for (const [row, tracking] of tracked(sheet, roster)) {
    const values = new Map(Object.entries(valuesOf(row)));
    yield [...names.map((name) => cellOf(name, values.get(name))), tracking, ...head.map(() => '')];
  }
}

/** The roster is in the `tracking` of the first line, which holds nothing else if every row was deleted. */
function* lines(sheet: Sheet): Generator<string> {
  const roster = rosterOf(sheet);
  const head = headPieces(roster);
  if (sheet.rows.length === 0 && head.length > 0) yield jsonLine({ tracking: head.join(' ') });
  for (const [row, tracking] of tracked(sheet, roster)) {
    yield jsonLine({ ...valuesOf(row), tracking: [tracking, ...head.splice(0)].join(' ') });
  }
}

/** Whether these are the columns of a glossary that we wrote, with or without its `tracking`. */
export const areOurColumns = (names: readonly string[]): boolean =>
  [['term', 'tracking'], COLUMNS.slice(0, 7)].some((ours) => ours.every((name) => names.includes(name)));

/** Each knows its files however they have been edited and saved. */
export const EDITABLE_FORMATS = {
  jsonl: {
    extensions: JSON_LINES_EXTENSIONS,
    write: lines,
    recognises: (head) => head.some((line) => areOurColumns(Object.keys(firstRecord([line])))),
  },
  csv: {
    extensions: ['.csv'],
    write: (sheet) => csvLines(cells(sheet)),
    recognises: (head) => head.some((line) => areOurColumns(headerCells(line))),
  },
} satisfies Record<string, Format<Sheet>>;

export const isEditableGlossary = (head: readonly string[]): boolean =>
  Object.values(EDITABLE_FORMATS).some((format) => format.recognises(head));

/** Whether a file is a table of terms and definitions, such as a person may keep for `edits`. */
export function isTermList(head: readonly string[]): boolean {
  const { term, definition } = firstRecord(head);
  const isHeader = (names: string[]): boolean => names.includes('term') && names.includes('definition');
  return (typeof term === 'string' && typeof definition === 'string') || head.map(headerCells).some(isHeader);
}
