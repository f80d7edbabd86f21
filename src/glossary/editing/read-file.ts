/** Reads an editable glossary as far as its cells, in whatever form it was saved. */

import { isUtf8 } from 'node:buffer';
import { createHash } from 'node:crypto';
import { readFile } from 'node:fs/promises';
import { extname } from 'node:path';
import { Readable } from 'node:stream';
import { unescapeCell } from '../../formats/csv.js';
import { LexmineError } from '../../runtime/errors.js';
import type { JobOptions } from '../../runtime/job.js';
import { gather } from '../../runtime/pipeline.js';
import { allRows, jsonLines } from '../../sources/containers/json.js';
import { tableBatches } from '../../sources/containers/table.js';
import { readLines } from '../../sources/lines.js';
import { problemAt } from '../../sources/problems.js';
import { areOurColumns } from './formats.js';
import { type Roster, takeRoster } from './roster.js';
import { COLUMNS } from './row.js';

/** A row's values by column. Our columns have our spelling, whatever case they were saved in. */
export interface Cells {
  /** The file and line, for messages. */
  readonly place: string;
  readonly values: Readonly<Record<string, unknown>>;
  readonly tracking: string;
}

export interface GlossaryFile {
  readonly rows: readonly Cells[];
  /** Without `tracking`. */
  readonly columns: readonly string[];
  readonly roster?: Roster;
  readonly isTable: boolean;
  /** Whether lexmine wrote it, and a person did not make it from nothing. */
  readonly isOurs: boolean;
  /** Whether it is in an encoding that lacks most of Unicode. */
  readonly isNarrow: boolean;
  readonly text: string;
  /** The `versionOf` its bytes. */
  readonly version: string;
}

/** People have columns of their own with these names, so only our own spelling is taken for ours. */
const COMMON_NAMES = ['evidence', 'score', 'frequency', 'rank', 'change', 'proposal', 'context', 'translations'];
/** Enough to see past a remark above the first line of JSON. */
const SNIFFED_LENGTH = 256;
/** What the table reader calls a column without a name. */
const NAMELESS = /^column \d+$/;

export const versionOf = (bytes: Uint8Array | string): string => createHash('sha256').update(bytes).digest('hex');

export const refusal = (place: string, cause: string): LexmineError =>
  new LexmineError('INVALID_INPUT', `${place}: ${cause}`);

interface Parsed {
  readonly header: readonly string[];
  readonly rows: { line: number; value: Readonly<Record<string, unknown>> }[];
}

async function parseTable(text: string, path: string): Promise<Parsed> {
  const rows: Parsed['rows'] = [];
  let header: readonly string[] = [];
  for await (const batch of tableBatches(Readable.from([text]), path, ['term'], {})) {
    header = batch.header;
    for (const { line, value } of batch.rows) {
      const cells = Object.entries(value).map(([name, cell]) => [unescapeCell(name), unescapeCell(cell)]);
      rows.push({ line, value: Object.fromEntries(cells) });
    }
  }
  const isUsed = (name: string): boolean => !NAMELESS.test(name) || rows.some(({ value }) => value[name] !== '');
  return { header: header.filter(isUsed).map(unescapeCell), rows };
}

async function parseJsonLines(text: string, path: string): Promise<Parsed> {
  const parsed = await allRows(jsonLines(Readable.from([text]), path, {}));
  const rows = parsed.map(({ line, value }) => ({ line, value: Object(value) }));
  return { header: [...new Set(rows.flatMap(({ value }) => Object.keys(value)))], rows };
}

/** What to call each column. Where `term` has changed its case, so has every name that we wrote. */
function namesFor(header: readonly string[], isOurs: boolean): Map<string, string> {
  const isRecased = isOurs && !header.includes('term');
  const names = new Map(header.map((name) => [name, name]));
  for (const ours of [...COLUMNS, 'tracking']) {
    if (header.includes(ours) || (COMMON_NAMES.includes(ours) && !isRecased)) continue;
    const saved = header.find((name) => name.trim().toLowerCase() === ours.toLowerCase());
    if (saved !== undefined) names.set(saved, ours);
  }
  return names;
}

async function read(path: string, { signal }: JobOptions): Promise<GlossaryFile> {
  // The bytes come first: if the file is saved between the two readings, its version is out of date and no edit is lost.
  const bytes = await readFile(path, { signal });
  const lines = (await gather(readLines(path, { signal }))).flat();
  const [roster, text] = takeRoster(`${lines.join('\n')}\n`);
  // A glossary may have any name, so its content tells its format.
  const isTable = !/^\s*[{[]|\n\{"\w+":/.test(text.slice(0, SNIFFED_LENGTH)) || extname(path).toLowerCase() === '.csv';
  const { header, rows } = await (isTable ? parseTable : parseJsonLines)(text, path);
  const isOurs = roster !== undefined || areOurColumns(header.map((name) => name.trim().toLowerCase()));
  const names = namesFor(header, isOurs);
  const columns = [...names.values()].filter((name) => name !== 'tracking');
  const missing = ['term', ...(isOurs ? [] : ['definition'])].find((name) => !columns.includes(name));
  if (missing && text.trim() !== '' && (columns.length > 0 || !isOurs)) {
    throw refusal(path, `there is no "${missing}" column, so this is not a glossary; name another file`);
  }
  const cells = rows.map(({ line, value }): Cells => {
    const named = Object.entries(value).flatMap(([name, cell]) => (names.has(name) ? [[names.get(name), cell]] : []));
    const { tracking, ...values } = Object.fromEntries(named);
    return { place: `${path}:${line}`, values, tracking: String(tracking ?? '').trim() };
  });
  const isNarrow = !isUtf8(bytes) && !bytes.includes(0);
  return { rows: cells, columns, roster, isTable, isOurs, isNarrow, text, version: versionOf(bytes) };
}

/** Anything that is not understood is an error, never a skipped row: the caller may be about to replace the file. */
export function readGlossaryFile(path: string, options: JobOptions): Promise<GlossaryFile> {
  return read(path, options).catch((error: Error) => {
    options.signal?.throwIfAborted();
    throw problemAt(path, error);
  });
}
