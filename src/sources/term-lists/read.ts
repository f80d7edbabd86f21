/** Reads the lists of terms that people type, that spreadsheets save and that lexmine writes. */

import { isRejected, isSkipped } from '../../glossary/editing/status.js';
import { LexmineError } from '../../runtime/errors.js';
import { allText, nameOf } from '../bytes.js';
import { STATED_DELIMITER } from '../containers/delimited.js';
import { readText } from '../lines.js';
import { problemAt } from '../problems.js';
import type { ReadOptions } from '../types.js';
import { alignedEntries } from './aligned.js';
import type { Entry, ListedTerm } from './entry.js';
import { lineEntries } from './lines.js';
import { recordEntries } from './records.js';
import { tableEntries } from './table.js';

/** Options of `readTermList` and `readTerms`. */
export interface TermListOptions extends ReadOptions {
  /**
   * Which rows to take from a list that has a `status`: those that it does not reject (`kept`, the default), those that
   * it does, or all. A list without one gives all its rows, except that the seeds of an answer are never `rejected`.
   */
  readonly rows?: 'kept' | 'rejected' | 'all';
}

const ROWS = ['kept', 'rejected', 'all'];
const MARKUP = /^\s*<(?:\?xml|!doctype)\s/i;

const tidy = (name = ''): string => name.replace(/[\s\p{Cc}]+/gu, ' ').trim();

async function entriesOf(text: string, file: string, options: ReadOptions): Promise<Entry[]> {
  if (MARKUP.test(text)) throw new Error('is markup, not a list of terms; write it as CSV or JSON Lines');
  return (
    (await recordEntries(text, file, options)) ??
    alignedEntries(text) ??
    (await tableEntries(text, file, options)) ??
    lineEntries(text)
  );
}

function chosen(entries: readonly Entry[], rows: TermListOptions['rows']): readonly Entry[] {
  if (rows === 'all') return entries;
  if (rows === 'kept') return entries.filter((entry) => !isRejected(entry));
  const hasStatus = entries.some(({ status }) => status !== undefined);
  return entries.filter((entry) => (hasStatus ? isRejected(entry) && !isSkipped(entry) : !entry.isSeed));
}

/**
 * The terms of a file, or of standard input for `-`, with their other names and their labels. The file is a list with
 * one term a line, a table with a header, or any list of terms that lexmine writes.
 */
export async function readTermList(path: string, options: TermListOptions = {}): Promise<ListedTerm[]> {
  const { rows = 'kept' } = options;
  if (!ROWS.includes(rows)) throw new LexmineError('INVALID_ARGUMENT', `rows must be one of ${ROWS.join(', ')}`);
  const text = (await allText(readText(path, options))).replace(STATED_DELIMITER, '');
  const entries = await entriesOf(text, nameOf(path), options).catch((error) => {
    throw problemAt(nameOf(path), error);
  });
  return chosen(entries, rows).flatMap((entry) => {
    const [[term, ...variants], label] = [new Set(entry.names.map(tidy).filter(Boolean)), tidy(entry.label)];
    return term === undefined ? [] : [{ term, variants, ...(label && { label }) }];
  });
}

/** The names of each term that `readTermList` finds, the main one first. */
export async function readTerms(path: string, options: TermListOptions = {}): Promise<string[][]> {
  return (await readTermList(path, options)).map(({ term, variants = [] }) => [term, ...variants]);
}
