/** What a row's `status` and `label` mean for a review. The page and the server share it. */

import { isSkipped, verdictOf } from '../glossary/editing/status.js';
import { groupBy } from '../runtime/collections.js';
import type { Row } from './protocol.js';

export type Standing = 'open' | 'approved' | 'deprecated' | 'rejected' | 'skipped';

/** A file has few distinct statuses, and the page asks about every row at each key. */
const standings = new Map<string, Standing>();

export function standingOf({ status }: Pick<Row, 'status'>): Standing {
  let standing = standings.get(status);
  if (!standing) {
    const verdict = verdictOf({ status });
    standing = isSkipped({ status }) ? 'skipped' : verdict === 'unknown' ? 'open' : verdict;
    standings.set(status, standing);
  }
  return standing;
}

/** As for `tag` and `expand`, a row without a status is a member. */
export const isMember = (row: Row): boolean => ['approved', 'deprecated', 'open'].includes(standingOf(row));

/** The rows of each class. Those without a label, as a spreadsheet may add them, go to the first. */
export function classesOf(rows: readonly Row[]): Map<string, Row[]> {
  const first = rows.find(({ label }) => label.trim())?.label.trim() ?? 'TERM';
  return groupBy(rows, ({ label }) => label.trim() || first);
}

export const namesOf = ({ term, variants }: Pick<Row, 'term' | 'variants'>): string[] => [term, ...variants];
