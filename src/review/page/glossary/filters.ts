import type { Row } from '../../protocol.js';
import { isMember, standingOf } from '../../standing.js';

export const isOpen = (row: Row): boolean => standingOf(row) === 'open';

/** As in what is published, a term that is not to be used needs none. */
export const needsDefinition = (row: Row): boolean => row.definition === '' && standingOf(row) !== 'deprecated';

export const FILTERS = {
  All: () => true,
  Undecided: isOpen,
  New: (row) => row.change === 'new',
  Changed: (row) => row.change === 'changed' || row.change === 'unsourced' || Boolean(row.proposal),
  'Needs a definition': (row) => needsDefinition(row) && isMember(row),
  Approved: (row) => standingOf(row) === 'approved',
  Rejected: (row) => !isMember(row),
} satisfies Record<string, (row: Row) => boolean>;

export type Filter = keyof typeof FILTERS;
