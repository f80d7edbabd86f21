/** Lays users' edits over freshly made entries. */

import type { JobOptions } from '../runtime/job.js';
import type { GlossaryEntry } from './entry.js';
import { isCapitals, keyOf } from './keys.js';
import { paced } from './pace.js';
import type { EarlierRow, Edits } from './read-edits.js';
import { cellOf, EDITABLE, isRejected, type Row } from './row.js';
import { digest } from './tracking.js';

/** Capitals count, since `BASH` and Bash may both be entries. */
const idOf = (term: string): string => digest(isCapitals(term) ? term : keyOf(term));

/** The row of an entry that nobody has touched. */
function freshRow(entry: GlossaryEntry, id: string): Row {
  return { entry, id, digests: EDITABLE.map((name) => digest(cellOf(entry, name))) };
}

/** A user's cells over the fresh entry's. A changed cell keeps its old digest, so it is an edit in every later run too. */
function editedRow({ entry: own, tracking, changed }: EarlierRow, fresh: GlossaryEntry | undefined, id: string): Row {
  const { status, extra } = own;
  const overrides = Object.fromEntries(changed.map((name) => [name, own[name]]));
  const entry: GlossaryEntry = { ...(fresh ?? own), ...overrides, ...(status && { status }), ...(extra && { extra }) };
  const senses = entry.senses.map(
    (sense) => fresh?.senses.find(({ definition }) => definition === sense.definition) ?? sense,
  );
  const tidy = { ...entry, senses, variants: entry.variants.filter((variant) => variant !== entry.term) };
  const digests = EDITABLE.map((name, index) =>
    changed.includes(name) ? (tracking?.cells[index] ?? digest('')) : digest(cellOf(tidy, name)),
  );
  return { entry: tidy, id, digests };
}

/** A fresh entry and what a user did to it. One that the user added, or that the corpus has lost, has only an edit. */
export interface Match {
  readonly fresh?: GlossaryEntry;
  readonly edit?: EarlierRow;
}

/**
 * Pairs entries with edits under any of their spellings, leaves deleted entries out and keeps the first `top`.
 * Edited rows stay wherever they rank; those without an entry come last.
 */
export async function matchEdits(
  entries: readonly GlossaryEntry[],
  edits: Edits,
  top: number,
  options: JobOptions,
): Promise<Match[]> {
  const owners = new Map<string, GlossaryEntry>();
  // A term overrules a variant, which overrules another case of either, and a more important entry a lesser one.
  const sought = edits.rows.length + edits.deleted.size > 0 ? entries.toReversed() : [];
  await paced(sought, 'keeping edits', options, (entry) => {
    for (const name of [...entry.variants, entry.term])
      owners.set(digest(keyOf(name)), entry).set(idOf(name.toUpperCase()), entry);
  });
  await paced(sought, 'keeping edits', options, (entry) => {
    for (const variant of entry.variants) owners.set(idOf(variant), entry);
  });
  await paced(sought, 'keeping edits', options, (entry) => owners.set(idOf(entry.term), entry));

  const claimed = new Map<GlossaryEntry, EarlierRow>();
  const orphans: Match[] = [];
  // Rows that were written for an entry come before added rows of the same name.
  for (const edit of edits.rows.toSorted((a, b) => Number(!a.tracking) - Number(!b.tracking))) {
    const fresh = owners.get(edit.tracking?.id ?? idOf(edit.entry.term));
    if (fresh && !claimed.has(fresh)) claimed.set(fresh, edit);
    else orphans.push({ edit });
  }
  const deleted = new Set([...edits.deleted].map((id) => owners.get(id)));
  let shown = 0;
  const matches = entries.flatMap((fresh): Match[] => {
    const edit = claimed.get(fresh);
    if (!edit && (deleted.has(fresh) || shown >= top)) return [];
    if (!edit || !isRejected(edit.entry)) shown++;
    return [{ fresh, edit }];
  });
  return [...matches, ...orphans];
}

/** The rows of matches, ranked in their order. `language` is for added rows that name none. */
export async function applyEdits(matches: readonly Match[], language: string, options: JobOptions): Promise<Row[]> {
  const rows = new Map<string, Row>();
  await paced(matches, 'keeping edits', options, ({ fresh, edit }) => {
    let id = fresh ? idOf(fresh.term) : (edit?.tracking?.id ?? idOf(edit?.entry.term ?? ''));
    while (rows.has(id)) id = digest(id);
    const row = edit ? editedRow(edit, fresh, id) : fresh && freshRow(fresh, id);
    if (row)
      rows.set(id, { ...row, entry: { ...row.entry, rank: rows.size + 1, language: row.entry.language || language } });
  });
  return [...rows.values()];
}
