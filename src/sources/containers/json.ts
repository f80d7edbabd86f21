/** JSON Lines, and JSON that holds one row or an array of them. */

import { LexmineError, reasonOf } from '../../runtime/errors.js';
import { gather } from '../../runtime/pipeline.js';
import { splitLines, type Text } from '../decode.js';
import { problemAt } from '../problems.js';
import { type ReadOptions, reportProblem } from '../types.js';

/** One row of a file. */
export interface Row<T = unknown> {
  /** The line on which it starts, from 1. */
  readonly line: number;
  /** Its content. */
  readonly value: T;
}

/** The rows of a file that is small enough to hold. */
export async function allRows<T>(batches: AsyncIterable<Row<T>[]>): Promise<Row<T>[]> {
  return (await gather(batches)).flat();
}

/** The rows of each chunk, without blank lines. A bad row is reported, and its value is `undefined`. */
export async function* jsonLines(text: Text, name: string, options: ReadOptions): AsyncGenerator<Row[]> {
  let line = 0;
  for await (const lines of splitLines(text)) {
    const rows: Row[] = [];
    for (const json of lines) {
      line++;
      // Also takes off the BOM that `cat` leaves between files.
      const trimmed = json.trim();
      if (trimmed === '') continue;
      try {
        rows.push({ line, value: JSON.parse(trimmed) });
      } catch (error) {
        reportProblem(options, problemAt(`${name}:${line}`, notJson(error, 'write one JSON object a line')));
        rows.push({ line, value: undefined });
      }
    }
    if (rows.length > 0) yield rows;
  }
}

export function parseJson(json: string): unknown {
  try {
    return JSON.parse(json);
  } catch (error) {
    throw notJson(error, 'correct it');
  }
}

function notJson(cause: unknown, remedy: string): LexmineError {
  return new LexmineError('INVALID_INPUT', `not valid JSON (${reasonOf(cause)}); ${remedy}`, { cause });
}
