/** Readers of the files that go with a corpus: queries, sentences to score and tables. */

import { stat } from 'node:fs/promises';
import { gather } from '../runtime/pipeline.js';
import { allBytes, type Bytes, counted, nameOf, openBytes, peek } from './bytes.js';
import { decompressed } from './compression.js';
import { jsonLines, type Row } from './containers/json.js';
import { readSheetRows } from './containers/sheets.js';
import { tableBatches } from './containers/table.js';
import { decode, splitLines, type Text, tidied } from './decode.js';
import { binaryFormat, HEAD_SIZE } from './detect.js';
import { problemAt } from './problems.js';
import type { ReadOptions } from './types.js';
import { notText, refusalOf } from './unreadable.js';

/** The text of one file as it arrives. A spreadsheet comes as TSV. Its errors name the file. */
export async function* readText(path: string, { signal, onProgress }: ReadOptions): Text {
  try {
    const total = (onProgress && path !== '-' && (await stat(path)).size) || undefined;
    let done = 0;
    const bytes = counted(openBytes(path, signal), (count) => {
      done += count;
      onProgress?.({ stage: 'reading', done, total, unit: 'bytes' });
    });
    const [[first = Buffer.alloc(0)], whole] = await peek(decompressed(bytes), 1);
    const head = first.subarray(0, HEAD_SIZE);
    const binary = binaryFormat(head);
    if (binary === 'zip') return yield await sheetText(whole);
    if (binary) {
      await whole.return?.();
      throw refusalOf(head) ?? notText(head);
    }
    yield* tidied(decode(whole));
  } catch (error) {
    signal?.throwIfAborted();
    throw problemAt(nameOf(path), error);
  }
}

/** The first sheet that holds anything, as a spreadsheet would save it, with each row on the line of its number. */
async function sheetText(bytes: Bytes): Promise<string> {
  const rows = await readSheetRows(await allBytes(bytes));
  const quoted = (text: string): string => `"${text.replace(/\s+/g, ' ').replaceAll('"', '""')}"`;
  const lines: string[] = [];
  for (const { line, value } of rows) lines[line - 1] = `${value.map(quoted).join('\t')}\t`;
  return lines.join('\n');
}

/** The lines of a file, or of standard input for `-`, decoded and decompressed, in batches as they arrive. */
export function readLines(path: string, options: ReadOptions = {}): AsyncGenerator<string[]> {
  return splitLines(readText(path, options));
}

/**
 * The rows of JSON Lines, in batches as they arrive. Blank lines are no rows. A row that is not JSON is reported with
 * its place, and comes with the value `undefined`.
 */
export function readRecords(path: string, options: ReadOptions = {}): AsyncGenerator<Row[]> {
  return jsonLines(readText(path, options), nameOf(path), options);
}

/** Options of `readTable`. */
export interface TableOptions extends ReadOptions {
  /** Names of which the header has at least one, in any case. They tell it from a title above it. */
  readonly columns?: readonly string[];
}

/** The rows of a CSV or TSV file by their header's names. Blank rows and a title above the header are left out. */
export async function readTable(path: string, options: TableOptions = {}): Promise<Row<Record<string, string>>[]> {
  const batches = await gather(tableBatches(readText(path, options), nameOf(path), options.columns ?? [], options));
  return batches.flatMap(({ rows }) => rows);
}
