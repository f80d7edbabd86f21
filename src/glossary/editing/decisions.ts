/** Edits that a program makes on a person's behalf. They count exactly as those made in a spreadsheet do. */
import { LexmineError } from '../../runtime/errors.js';
import type { GlossaryEntry } from '../entry.js';
import { idOf } from './ids.js';
import { COLUMNS, canHold, cellOf, edited, isField, type Row, toEntry } from './row.js';
import { freeId, type Sheet } from './sheet.js';

/** What a person may write in a row. `extra` holds their own columns; those that it does not name stay. */
export type EntryChanges = Partial<Omit<GlossaryEntry, 'score' | 'frequency' | 'rank' | 'needsDefinition' | 'context'>>;

/** One decision about one row. */
export interface GlossaryEdit {
  /** The row's id. Without it a row is added, and the corpus fills in what `set` leaves empty. */
  readonly id?: string;
  /** The values to write. */
  readonly set?: EntryChanges;
  /** Deletes the row, for good. */
  readonly remove?: boolean;
  /** The values that the person saw. If the row now has others, the edit fails with `CONFLICT`. */
  readonly expected?: EntryChanges;
}

function wrong(message: string): never {
  throw new LexmineError('INVALID_ARGUMENT', message);
}

function checkChanges({ extra = {}, ...fields }: EntryChanges): void {
  const fixed = Object.keys(fields).find((name) => !isField(name) && name !== 'status');
  if (fixed) wrong(`"${fixed}" cannot be edited; put a field of your own in "extra"`);
  const taken = Object.keys(extra).find((name) => isField(name) || name === 'status' || name === 'tracking');
  if (taken) wrong(`"${taken}" is a column of lexmine's; give the one in "extra" another name`);
  if (fields.language !== undefined && !canHold('language', fields.language))
    wrong('"language" must be a code such as en');
  if (!canHold('translations', fields.translations)) wrong('"translations" must give a term for each code, such as en');
}

function checkExpected({ entry }: Row, { extra = {}, ...fields }: EntryChanges): void {
  const now = new Map(Object.entries({ ...entry, ...entry.extra }));
  const isStale = ([name, seen]: [string, unknown]): boolean => cellOf(name, seen) !== cellOf(name, now.get(name));
  const [stale] = Object.entries({ ...fields, ...extra }).find(isStale) ?? [];
  if (stale) throw new LexmineError('CONFLICT', `the ${stale} of "${entry.term}" has changed meanwhile; look again`);
}

/** The sheet after all of the edits, in order. If one fails, none is made. */
export function applyEdits(sheet: Sheet, edits: readonly GlossaryEdit[]): Sheet {
  const rows = new Map(sheet.rows.map((row) => [row.id, row]));
  const [deleted, columns] = [new Set(sheet.deleted), new Set(sheet.columns)];
  for (const { id, set = {}, remove, expected = {} } of edits) {
    checkChanges(set);
    const row: Row | undefined =
      id === undefined
        ? { id: freeId(idOf(String(set.term)), rows), entry: toEntry({ score: 1 }), own: [] }
        : rows.get(id);
    if (!row) throw new LexmineError('CONFLICT', `there is no row ${id}; it may have been deleted meanwhile`);
    checkExpected(row, expected);
    const given = Object.entries(set).filter(([, value]) => value !== undefined && (id !== undefined || value !== ''));
    const next = edited(row, { ...Object.fromEntries(given), extra: { ...row.entry.extra, ...set.extra } });
    if (next.entry.term === '') wrong('a row needs a term');
    if (remove) {
      rows.delete(row.id);
      deleted.add(row.id);
    } else {
      rows.set(row.id, next);
      deleted.delete(row.id);
    }
    for (const name of Object.keys(set.extra ?? {})) if (!COLUMNS.includes(name)) columns.add(name);
  }
  return { ...sheet, rows: [...rows.values()], deleted, columns: [...columns] };
}
