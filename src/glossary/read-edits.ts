/** Finds what a user changed in an earlier glossary. */
import { extname } from 'node:path';
import { unescapeCell } from '../formats/csv.js';
import { LexmineError } from '../runtime/errors.js';
import type { JobOptions } from '../runtime/job.js';
import { readLines, readRecords, readTable } from '../sources/index.js';
import { problemAt } from '../sources/problems.js';
import type { GlossaryEntry } from './entry.js';
import { COMPUTED, EDITABLE, type Editable, LIST_SEPARATOR } from './row.js';
import { digest, parseTracking, type Tracking } from './tracking.js';

/** A row of an earlier glossary. */
export interface EarlierRow {
  /** The row as it stands. */
  readonly entry: GlossaryEntry;
  /** Absent if the user added the row. */
  readonly tracking?: Tracking;
  /** The cells that the user wrote. */
  readonly changed: readonly Editable[];
}

/** What users did to earlier glossaries. */
export interface Edits {
  /** The rows that were added, changed, marked or annotated. */
  readonly rows: readonly EarlierRow[];
  /** The ids of the rows that were deleted. */
  readonly deleted: ReadonlySet<string>;
  /** The names of the columns that were added, in order. */
  readonly columns: readonly string[];
}

type Fields = Readonly<Record<string, unknown>>;

const OWN_NAMES = new Set<string>([...EDITABLE, ...COMPUTED, 'status', 'tracking']);
/** What a legacy encoding makes of a word in a script that it lacks. */
const LOST_CHARACTERS = /\?\?|\ufffd/;

function refusal(place: string, cause: string): LexmineError {
  return new LexmineError('INVALID_INPUT', `${place}: ${cause}`);
}

/** The rows of either format, told apart by content because a glossary may have any name. */
async function readFields(path: string, options: JobOptions): Promise<{ line: number; value: unknown }[]> {
  let first: string | undefined;
  for await (const lines of readLines(path, options)) {
    first = lines.find((line) => line.trim() !== '');
    if (first !== undefined) break;
  }
  if (first === undefined) return [];
  const rows: { line: number; value: unknown }[] = [];
  if (/^\s*[{[]/.test(first) && extname(path).toLowerCase() !== '.csv') {
    for await (const batch of readRecords(path, options)) rows.push(...batch);
    return rows;
  }
  for (const { line, value } of await readTable(path, { ...options, columns: ['term'] })) {
    const cells = Object.entries(value).map(([name, cell]) => [unescapeCell(name), unescapeCell(cell)]);
    rows.push({ line, value: Object.fromEntries(cells) });
  }
  // Only a header may stand alone.
  if (rows.length === 0 && !/\bterm\b.*\bdefinition\b/i.test(first)) rows.push({ line: 1, value: {} });
  return rows;
}

/** A field's text, or the texts of a JSON list; undefined for anything else. */
function textsOf(value: unknown): string[] | undefined {
  const items = (Array.isArray(value) ? value : [value ?? '']).map((item) => item?.definition ?? item);
  return items.every((item) => typeof item !== 'object') ? items.map(String) : undefined;
}

function parseRow(fields: Fields, place: string): EarlierRow {
  const own = new Map<string, unknown>();
  const added: [string, unknown][] = [];
  for (const [name, value] of Object.entries(fields)) {
    const known = name.trim().toLowerCase();
    if (OWN_NAMES.has(known) && !own.has(known)) own.set(known, value);
    else added.push([name, value]);
  }
  const texts = (name: string): string[] => {
    const found = textsOf(own.get(name));
    if (!found) throw refusal(place, `"${name}" is not text, so this is not a glossary; name another file`);
    return found;
  };
  const cell = (name: string): string => texts(name).join(LIST_SEPARATOR).trim();
  const list = (name: string, separator: RegExp): string[] =>
    (Array.isArray(own.get(name)) ? texts(name) : cell(name).split(separator))
      .map((item) => item.trim())
      .filter(Boolean);

  if (!own.has('term')) throw refusal(place, 'there is no "term", so this is not a glossary; name another file');
  if (cell('term') === '') throw refusal(place, 'the term is empty; fill it in');
  const tracking = parseTracking(cell('tracking'), EDITABLE.length);
  if (!tracking && cell('tracking') !== '')
    throw refusal(place, 'the "tracking" cell was changed; restore or empty it');
  // A column that was removed is no edit of its cells.
  const changed = EDITABLE.filter(
    (name, index) => own.has(name) && digest(cell(name)) !== (tracking?.cells[index] ?? digest('')),
  );
  if (tracking && changed.includes('term') && LOST_CHARACTERS.test(cell('term'))) {
    throw refusal(place, `"${cell('term')}" has lost characters; save the file again as CSV UTF-8`);
  }
  const [evidence] = [own.get('evidence')].flat();
  const sentence = typeof evidence === 'string' ? evidence : (evidence as Fields | undefined)?.text;
  const isMarked = added.some(
    ([name, value]) => /^reject(?:ed)?$/i.test(name) && /^(?:true|y|yes|x|1)$/i.test(`${value}`),
  );
  const status = cell('status') || (isMarked ? 'rejected' : '');
  const entry: GlossaryEntry = {
    term: cell('term'),
    definition: cell('definition'),
    variants: list('variants', /[|;\n]/),
    broader: cell('broader'),
    related: list('related', /[|;\n]/),
    senses: list('senses', /[|\n]/).map((definition) => ({ definition, source: '' })),
    source: cell('source'),
    evidence: typeof sentence === 'string' && sentence !== '' ? [{ source: cell('source'), text: sentence }] : [],
    score: 1,
    frequency: 0,
    rank: 0,
    language: /^[a-z]{2,3}(?:-[a-z\d]{2,8})*$/i.test(cell('language')) ? cell('language') : '',
    ...(status && { status }),
    ...(added.length > 0 && { extra: Object.fromEntries(added) }),
  };
  return { entry, tracking, changed };
}

/** A row that was copied to make a new one has its model's `tracking`, which the less changed of the two keeps. */
function disownCopies(rows: readonly EarlierRow[]): EarlierRow[] {
  const distance = ({ changed }: EarlierRow): number =>
    changed.length + (changed.includes('term') ? EDITABLE.length : 0);
  const owners = new Map<string | undefined, EarlierRow>();
  for (const row of rows.toSorted((a, b) => distance(b) - distance(a))) owners.set(row.tracking?.id, row);
  return rows.map((row) =>
    !row.tracking || owners.get(row.tracking.id) === row ? row : { entry: row.entry, changed: EDITABLE },
  );
}

const isEdited = ({ entry, changed }: EarlierRow): boolean =>
  changed.length > 0 || entry.status !== undefined || Object.values(entry.extra ?? {}).some((value) => value !== '');

/**
 * Reads earlier glossaries; where two hold an edit of one row, the later file wins. Anything that is not understood
 * is an error, never a skipped row, because the caller may be about to replace the file.
 */
export async function readEdits(paths: readonly string[], { signal }: JobOptions): Promise<Edits> {
  const edited = new Map<unknown, EarlierRow>();
  const deleted = new Set<string>();
  const columns = new Set<string>();
  for (const path of paths) {
    const records = await readFields(path, { signal }).catch((error: Error) => {
      signal?.throwIfAborted();
      throw error.message.startsWith(path) ? error : problemAt(path, error);
    });
    const isGlossary = records.some(({ value }) => Object.keys(value ?? {}).some((name) => /^definition$/i.test(name)));
    if (records.length > 0 && !isGlossary)
      throw refusal(path, 'there is no "definition" column, so this is not a glossary; name another file');
    const parsed = records.map(({ line, value }) => parseRow(Object(value), `${path}:${line}`));
    const present = new Set(parsed.map(({ tracking }) => tracking?.id));
    for (const id of parsed.flatMap(({ tracking }) => tracking?.share ?? [])) if (!present.has(id)) deleted.add(id);
    const earlierKeys = new Set(edited.keys());
    for (const row of disownCopies(parsed)) {
      for (const name of Object.keys(row.entry.extra ?? {})) columns.add(name);
      const key = row.tracking?.id ?? row.entry.term;
      // Two rows of one file are two senses; one in each file is the same row.
      if (isEdited(row)) edited.set(edited.has(key) && !earlierKeys.delete(key) ? row : key, row);
    }
  }
  return { rows: [...edited.values()], deleted, columns: [...columns] };
}
