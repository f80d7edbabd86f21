import { csvLines } from '../../formats/csv.js';
import { COMPUTED, cellOf, EDITABLE } from '../row.js';
import { tracked, type Worksheet } from './editable.js';

function* cells(sheet: Worksheet): Generator<(string | number)[]> {
  yield [...EDITABLE, ...COMPUTED, 'status', ...sheet.columns, 'tracking'];
  for (const [entry, tracking] of tracked(sheet)) {
    const extra = new Map(Object.entries(entry.extra ?? {}));
    yield [
      ...EDITABLE.map((name) => cellOf(entry, name)),
      ...COMPUTED.map((name) => (name === 'evidence' ? (entry.evidence[0]?.text ?? '') : entry[name])),
      entry.status ?? '',
      ...sheet.columns
        .map((name) => extra.get(name) ?? '')
        .map((value) => (typeof value === 'string' ? value : JSON.stringify(value))),
      tracking,
    ];
  }
}

/** An entry a row, for a spreadsheet, with an empty `status` column to mark rejections in. */
export function writeCsv(sheet: Worksheet): Generator<string> {
  return csvLines(cells(sheet));
}
