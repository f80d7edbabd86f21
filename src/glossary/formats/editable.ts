/** What the two formats that people edit share. */
import type { GlossaryEntry } from '../entry.js';
import type { Row } from '../row.js';
import { dealShares, formatTracking } from '../tracking.js';

/** A glossary with all that a rerun must find in it again. */
export interface Worksheet {
  /** Every row, those marked as rejected too. */
  readonly rows: readonly Row[];
  /** The ids of rows that users have deleted. */
  readonly deleted: ReadonlySet<string>;
  /** The columns that users have added. */
  readonly columns: readonly string[];
}

/** Each entry with its `tracking` cell. */
export function* tracked({ rows, deleted }: Worksheet): Generator<[GlossaryEntry, string]> {
  const shares = dealShares([...deleted, ...rows.map(({ id }) => id)], rows.length);
  for (const [index, { entry, id, digests }] of rows.entries()) {
    yield [entry, formatTracking({ id, cells: digests, share: shares[index] })];
  }
}
