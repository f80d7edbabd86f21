/** Finds what a person did to a glossary, by comparing each cell with what was written in it. */
import { isDeepStrictEqual } from 'node:util';
import type { JobOptions } from '../../runtime/job.js';
import { paced } from '../../runtime/pace.js';
import { mayShareLanguage } from '../../text/language-tags.js';
import { relativeSources } from '../source-paths.js';
import { type Difference, differenceOf, isRecoded, type SavedAs, showsFigure } from './damage.js';
import { idOf, namesakeIdOf } from './ids.js';
import { migrateRoster } from './migration.js';
import { type Cells, type GlossaryFile, readGlossaryFile, refusal } from './read-file.js';
import { type PairedRow, pairWithRecords, recordOf, withNamesRestored } from './records.js';
import {
  COLUMNS,
  canHold,
  cellOf,
  DERIVED,
  edited,
  FIELDS,
  FIGURES,
  isField,
  type Row,
  toEntry,
  valuesOf,
} from './row.js';
import { freeId, overlaid, type Sheet } from './sheet.js';

/** A sheet as it was read from a file. */
export interface SavedSheet extends Sheet, Pick<GlossaryFile, 'isOurs' | 'version'> {
  readonly path: string;
  /** How many damaged cells were put right. */
  readonly restored: number;
}

const STAGE = 'reading edits';
/** Clearing one of these cells is no edit. */
const MARKS = ['change', 'proposal', ...DERIVED];
/** A yes or a no, as a person or a spreadsheet writes it. */
const FLAG = /^(?:true|false|yes|no|[yn01])$/i;

const isBlank = (value: unknown): boolean => cellOf('variants', value).trim() === '';

/** Whether a derived cell says nothing that the row's other cells do not, however stale it is. */
function isRedundant(name: string, values: Cells['values']): boolean {
  const cell = cellOf(name, values[name]).trim();
  if (name === 'needsDefinition') return FLAG.test(cell);
  return name === 'context' && cell === cellOf('evidence', values.evidence).trim();
}

/** One cell that has lost characters shows that the file's encoding lacks every character that it nowhere holds. */
function howSaved({ isTable, isNarrow, text }: GlossaryFile, lines: readonly PairedRow[]): SavedAs {
  const hasLoss = ({ values, written }: PairedRow): boolean =>
    FIELDS.some((name) => {
      const [before, cell] = [cellOf(name, written.entry[name]), cellOf(name, values[name])];
      return before !== cell && cell.includes('?') && isRecoded(before, cell, () => false);
    });
  const held = isNarrow || lines.some(hasLoss) ? new Set(text) : undefined;
  return { isTable, lacks: (character) => held !== undefined && !held.has(character) };
}

function compare(name: string, before: unknown, value: unknown, savedAs: SavedAs): Difference {
  if (typeof value === 'string' || value === null) {
    const cell = value ?? '';
    const isFigure = typeof before === 'number' && FIGURES.includes(name) && showsFigure(before, cell);
    return isFigure ? 'none' : differenceOf(cellOf(name, before), cell, savedAs);
  }
  if (isDeepStrictEqual(before, value)) return 'none';
  return before === undefined ? 'edit' : differenceOf(JSON.stringify(before), JSON.stringify(value), savedAs);
}

/** The columns that are a person's: those they added, and any of ours that they have mostly written over. */
function ownColumns(file: GlossaryFile, lines: readonly PairedRow[], savedAs: SavedAs): string[] {
  const kept = lines.filter(({ isAdded }) => !isAdded);
  const isOverwritten = (name: string, { values, written }: PairedRow): boolean =>
    Object.hasOwn(written.entry.extra ?? {}, name) ||
    (name in values &&
      !(MARKS.includes(name) && isBlank(values[name])) &&
      !isRedundant(name, values) &&
      compare(name, valuesOf(written)[name], values[name], savedAs) === 'edit');
  const hasDerived =
    kept.length > 0
      ? kept.some(({ written }) => 'needsDefinition' in written.entry)
      : file.columns.includes(DERIVED[0]);
  return file.columns.filter((name) => {
    if (isField(name) || name === 'status') return false;
    if (DERIVED.includes(name) && !hasDerived) return true;
    const isOurs = COLUMNS.includes(name) || kept.some(({ written }) => Object.hasOwn(written.entry, name));
    return !isOurs || !file.isOurs || 2 * kept.filter((line) => isOverwritten(name, line)).length > kept.length;
  });
}

/** The row as the person meant it, and how many of its cells had to be restored for that. */
function readRow(line: PairedRow, columns: readonly string[], savedAs: SavedAs): [Row, number] {
  const { place, values, written, isAdded } = line;
  const before = new Map(Object.entries(valuesOf(written)));
  // A column that was removed is no edit of its cells, but JSON has no other way to say that a field is absent.
  const changes: Record<string, unknown> = savedAs.isTable ? {} : { status: values.status };
  if (!savedAs.isTable && written.entry.translations && !('translations' in values)) changes.translations = undefined;
  const extra = new Map<string, unknown>();
  let { proposal } = written;
  let restored = 0;
  for (const [name, value] of Object.entries(values)) {
    const difference = compare(name, before.get(name), value, savedAs);
    if (difference === 'mixed') {
      const remedy = 'type them again in place of "?", and save the file as CSV UTF-8';
      throw refusal(place, `"${name}" was edited and has lost characters, which the file's encoding lacks; ${remedy}`);
    }
    if (difference === 'damage') restored++;
    const wasOwn = Object.hasOwn(written.entry.extra ?? {}, name);
    const meant = difference === 'damage' || (difference === 'none' && wasOwn) ? before.get(name) : value;
    const isOursToFill = isBlank(value) && (isAdded || MARKS.includes(name) || name === 'language');
    if (name === 'status') changes.status = meant;
    else if (isField(name) && canHold(name, meant)) {
      const isEdit = isAdded || difference === 'edit' || (wasOwn && !isBlank(meant));
      if (isEdit && !isOursToFill) changes[name] = meant;
    } else if (columns.includes(name)) extra.set(name, meant);
    else if (isOursToFill) proposal = name === 'proposal' ? undefined : proposal;
    else if (wasOwn || (difference === 'edit' && !isRedundant(name, values))) extra.set(name, meant);
  }
  // A sentence that was typed over our context comes first in the evidence, and so is the context from then on.
  const isRetyped = extra.has('context') && !columns.includes('context') && written.entry.extra?.context === undefined;
  if (isRetyped && isBlank(values.definition)) {
    changes.evidence = [extra.get('context'), changes.evidence ?? written.entry.evidence].flat();
    extra.delete('context');
  }
  const isTicked = ([name, value]: [string, unknown]): boolean =>
    /^reject(?:ed)?$/i.test(name) && /^(?:true|y|yes|x|1)$/i.test(String(value));
  if (!changes.status && [...extra].some(isTicked)) changes.status = 'rejected';
  const base = isAdded ? { id: '', entry: toEntry({ score: 1 }), own: [] } : { ...written, proposal };
  return [edited(base, { ...changes, extra: Object.fromEntries(extra) }), restored];
}

function check({ place, values }: Cells): void {
  const isText = (value: unknown): boolean => typeof value !== 'object' || value === null;
  const odd = ['term', 'definition'].find((name) => !isText(values[name]));
  if (odd) throw refusal(place, `"${odd}" is not text, so this is not a glossary; name another file`);
  if (isBlank(values.term)) throw refusal(place, 'the term is empty; fill it in, or delete the row');
}

/** Gives added rows their ids. One that repeats a term without defining it annotates that term's row. */
function withIds(rows: readonly Row[]): Row[] {
  const byId = new Map(rows.filter(({ id }) => id !== '').map((row) => [row.id, row]));
  const ids = rows.flatMap((row) => {
    if (row.id !== '') return [row.id];
    const { term, definition } = row.entry;
    const isTwin = (other?: Row): boolean => other?.entry.term === term && mayShareLanguage(other.entry, row.entry);
    const twin = [byId.get(namesakeIdOf(row.entry)), byId.get(idOf(term))].find(isTwin);
    if (twin && definition === '') {
      byId.set(twin.id, overlaid(twin, row));
      return [];
    }
    const id = freeId(idOf(row.entry.term), byId);
    byId.set(id, { ...row, id });
    return [id];
  });
  return ids.flatMap((id) => byId.get(id) ?? []);
}

/** Version 0.1 wrote the paths of sources as they were given. */
function withRelativeSources(rows: readonly Row[]): Row[] {
  const old = rows.filter(({ digests, own }) => digests && !own.includes('source'));
  const entries = relativeSources(old.map(({ entry }) => entry));
  const moved = new Map(old.map((row, at) => [row, { ...row, entry: entries[at] }]));
  return rows.map((row) => moved.get(row) ?? row);
}

export async function readSheet(path: string, options: JobOptions): Promise<SavedSheet> {
  const saved = await readGlossaryFile(path, options);
  // A row whose visible cells were cleared is a deleted one.
  const filled = saved.rows.filter(({ values }) => !Object.values(values).every(isBlank));
  const records: (Row | undefined)[] = [];
  await paced(filled, STAGE, options, (cells) => {
    check(cells);
    records.push(recordOf(cells));
  });
  const file = withNamesRestored({ ...saved, rows: filled }, records);
  const lines = pairWithRecords(file.rows, records, file.isOurs);
  const savedAs = howSaved(file, lines);
  const columns = ownColumns(file, lines, savedAs);
  const read: [Row, number][] = [];
  await paced(lines, STAGE, options, (line) => read.push(readRow(line, columns, savedAs)));
  const rows = withIds(withRelativeSources(read.map(([row]) => row)));

  const roster = file.roster ?? migrateRoster(saved.rows.map(({ tracking }) => tracking));
  const deleted = new Set(roster?.ids);
  for (const { id } of rows) deleted.delete(id);
  const hasLostDeletions = roster ? !roster.isComplete : records.some(Boolean);
  const restored = read.reduce((sum, [, count]) => sum + count, 0);
  return { path, rows, deleted, hasLostDeletions, columns, restored, isOurs: file.isOurs, version: file.version };
}
