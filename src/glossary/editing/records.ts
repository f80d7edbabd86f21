/** Finds, for each row of a file, the record of what was written there. */
import { isRecoded } from './damage.js';
import { migrateRow } from './migration.js';
import { type Cells, type GlossaryFile, refusal } from './read-file.js';
import { FIELDS, FIGURES, type Field, type Row, toEntry } from './row.js';
import { parseTracking } from './tracking.js';

/** A row of the file, with what was written there. */
export interface PairedRow extends Cells {
  readonly written: Row;
  /** Whether a person added the row. `written` is then blank, or the row that they copied. */
  readonly isAdded: boolean;
}

const pick = ({ values }: Cells, names: readonly string[]): Record<string, unknown> =>
  Object.fromEntries(names.filter((name) => name in values).map((name) => [name, values[name]]));

/** What the row's `tracking` says was written, if it has one. */
export function recordOf(cells: Cells): Row | undefined {
  const { place, tracking } = cells;
  if (tracking === '') return undefined;
  const record = parseTracking(tracking) ?? migrateRow(tracking, pick(cells, [...FIELDS, ...FIGURES, 'status']));
  if (record) return record;
  const isNewer = /^t(?:[3-9]|\d{2,})\./.test(tracking);
  throw refusal(place, isNewer ? 'a newer lexmine wrote this; upgrade' : 'the "tracking" cell was changed; empty it');
}

/** The file with the names of a person's columns as they were written, where an encoding has lost their characters. */
export function withNamesRestored(file: GlossaryFile, records: readonly (Row | undefined)[]): GlossaryFile {
  const lost = new Set(records.flatMap((record) => Object.keys(record?.entry.extra ?? {})));
  for (const name of file.columns) lost.delete(name);
  const names = new Map<string, string>();
  for (const name of file.columns) {
    // The table reader numbers a name that is repeated.
    const fits = (it: string): boolean =>
      [name, name.replace(/ \d+$/, '')].some((cell) => isRecoded(it, cell, () => false));
    const written = [...lost].find(fits);
    if (written !== undefined && lost.delete(written)) names.set(name, written);
  }
  if (names.size === 0) return file;
  const renamed = (name: string): string => names.get(name) ?? name;
  const rows = file.rows.map(({ values, ...cells }) => ({
    ...cells,
    values: Object.fromEntries(Object.entries(values).map(([name, value]) => [renamed(name), value])),
  }));
  return { ...file, rows, columns: file.columns.map(renamed) };
}

/**
 * Gives each record to one row: best to one that still has its term, and else to the one that it stands in. So a copied
 * row is an added one, and a sort that left the `tracking` column behind does no harm.
 */
export function pairWithRecords(
  rows: readonly Cells[],
  records: readonly (Row | undefined)[],
  isOurs: boolean,
): PairedRow[] {
  const free = new Map(records.flatMap((record) => (record ? [[record.id, record]] : [])));
  const exact = [...free.values()].filter(({ digests }) => !digests);
  const byTerm = new Map(exact.map((it) => [it.entry.term, it]));
  const byLanguage = new Map(exact.map((it) => [`${it.entry.language}:${it.entry.term}`, it]));
  const owned = new Map<number, Row>();
  const give = (choose: (values: Cells['values'], own: Row) => Row | false | undefined): void => {
    for (const [at, own] of records.entries()) {
      const record = own && !owned.has(at) && choose(rows[at].values, own);
      if (record && free.delete(record.id)) owned.set(at, record);
    }
  };
  const keeping =
    (...names: Field[]) =>
    (values: Cells['values'], own: Row): Row | false =>
      names.every((name) => (own.digests ? !own.own.includes(name) : values[name] === own.entry[name])) && own;
  give(keeping('term', 'definition', 'language'));
  give(keeping('term', 'language'));
  give(({ term, language }, own) => own.entry.language !== language && byLanguage.get(`${language}:${term}`));
  give(keeping('term', 'definition'));
  give(keeping('term'));
  give(({ term }) => byTerm.get(String(term)));
  give((_, own) => own);
  return rows.map((cells, at) => {
    const blank = (): Row => ({ id: '', entry: toEntry(isOurs ? pick(cells, FIGURES) : {}), own: [] });
    return { ...cells, written: owned.get(at) ?? records[at] ?? blank(), isAdded: !owned.has(at) };
  });
}
