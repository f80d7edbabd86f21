/** Translates between the page's rows and edits, and those of a `Glossary`. */
import { isNoteColumn, termsByLanguage } from '../glossary/editing/own-columns.js';
import { isDefining } from '../glossary/entry.js';
import type { EntryChanges, GlossaryEdit, GlossaryEntry, GlossaryRow } from '../glossary/index.js';
import type { Cells, Edit, Row } from './protocol.js';

/** What the file calls the two columns that the page adds to a glossary's. */
export type Columns = Readonly<Record<'label' | 'note', string>>;

/** A person may have made such a column already, under a name of their own spelling. */
export function columnsOf(rows: readonly GlossaryRow[]): Columns {
  const names = [...new Set(rows.flatMap(({ entry }) => Object.keys(entry.extra ?? {})))];
  const find = (pattern: RegExp): string | undefined => names.find((name) => pattern.test(name.trim()));
  return { label: find(/^label$/i) ?? 'label', note: find(/^notes?$/i) ?? names.find(isNoteColumn) ?? 'note' };
}

export function toRow(id: string, { entry, change, proposal }: Omit<GlossaryRow, 'verdict'>, columns: Columns): Row {
  const { term, variants, status = '', definition, senses, source, context, language, extra = {} } = entry;
  const [label, note] = [columns.label, columns.note].map((name) => String(extra[name] ?? ''));
  const shown = { change, proposal, context, language, translations: [...termsByLanguage(entry)] };
  return { id, term, variants, status, label, note, definition, senses, source, ...shown };
}

function toChanges({ label, note, ...fields }: Partial<Cells>, columns: Columns): EntryChanges {
  const extra = Object.entries({ [columns.label]: label, [columns.note]: note });
  return { ...fields, extra: Object.fromEntries(extra.filter(([, value]) => value !== undefined)) };
}

/** The first sentence of a row's evidence is that of its definition, and stays so when a person chooses another. */
function evidenceFor({ evidence }: GlossaryEntry, definition: string | undefined): EntryChanges {
  const at = evidence.findIndex((item) => isDefining(item) && item.definition.text === definition);
  return at > 0 ? { evidence: [evidence[at], ...evidence.toSpliced(at, 1)] } : {};
}

/** `row` is the one that the edit names, unless it adds one. */
export function toEdit({ seen = {}, set }: Edit, row: GlossaryRow | undefined, columns: Columns): GlossaryEdit {
  if (!row) return { set: toChanges(set ?? {}, columns) };
  const target = { id: row.id, expected: toChanges(seen, columns) };
  if (!set) return { ...target, remove: true };
  return { ...target, set: { ...toChanges(set, columns), ...evidenceFor(row.entry, set.definition) } };
}
