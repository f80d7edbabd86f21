/** Lays users' edits over freshly made entries. */
import type { GlossaryEntry } from './entry.js';
import { keyOf } from './keys.js';
import type { EarlierRow, Edits } from './read-edits.js';
import { cellOf, EDITABLE, isRejected, type Row } from './row.js';
import { digest } from './tracking.js';

const idOf = (term: string): string => digest(keyOf(term));
const idsOf = ({ term, variants }: GlossaryEntry): string[] => [term, ...variants].map(idOf);

/** The row of an entry that nobody has touched. */
export function freshRow(entry: GlossaryEntry): Row {
  return { entry, id: idOf(entry.term), digests: EDITABLE.map((name) => digest(cellOf(entry, name))) };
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
export function matchEdits(entries: readonly GlossaryEntry[], edits: Edits, top: number): Match[] {
  const owners = new Map<string, GlossaryEntry>();
  const ids = new Map(entries.map((entry) => [entry, edits.rows.length + edits.deleted.size > 0 ? idsOf(entry) : []]));
  for (const [entry, own] of [...ids].reverse()) for (const id of own) owners.set(id, entry);
  for (const [entry, [id]] of ids) owners.set(id, entry);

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
export function applyEdits(matches: readonly Match[], language: string): Row[] {
  const used = new Set<string>();
  return matches.flatMap(({ fresh, edit }, index) => {
    let id = fresh ? idOf(fresh.term) : (edit?.tracking?.id ?? idOf(edit?.entry.term ?? ''));
    while (used.has(id)) id = digest(id);
    used.add(id);
    const row = edit ? editedRow(edit, fresh, id) : fresh && freshRow(fresh);
    return row
      ? [{ ...row, id, entry: { ...row.entry, rank: index + 1, language: row.entry.language || language } }]
      : [];
  });
}
