/** An entry as a row of CSV or JSON Lines, the two formats that people edit. */
import type { GlossaryEntry } from './entry.js';

/** The cells whose edits are kept, in the order of their digests in `tracking`. */
export const EDITABLE = ['term', 'definition', 'variants', 'broader', 'related', 'senses', 'source'] as const;
export type Editable = (typeof EDITABLE)[number];

/** The cells that every run writes afresh. */
export const COMPUTED = ['evidence', 'score', 'frequency', 'rank', 'language'] as const;

/** Between the items of a list in one cell. */
export const LIST_SEPARATOR = ' | ';

/** An entry with what the next run needs to find the edits made to it. */
export interface Row {
  readonly entry: GlossaryEntry;
  /** The digest of the term's key, which stays when a user renames it. */
  readonly id: string;
  /** For each editable cell, the digest of what lexmine made of it. */
  readonly digests: readonly string[];
}

/** An editable field as one cell. */
export function cellOf(entry: Pick<GlossaryEntry, Editable>, name: Editable): string {
  const value = name === 'senses' ? entry.senses.map(({ definition }) => definition) : entry[name];
  return typeof value === 'string' ? value : value.join(LIST_SEPARATOR);
}

const REJECTED =
  /^(?:reject(?:ed)?|deleted?|removed?|drop(?:ped)?|excluded?|no|n|x|false|×|却下|削除|不採用|拒[绝絕]|[删刪]除)$/i;

/** Whether a user has marked the entry as unwanted. */
export const isRejected = ({ status = '' }: Pick<GlossaryEntry, 'status'>): boolean => REJECTED.test(status);
