/** Making, applying and inverting edits. */
import type { Cells, Edit, Row } from '../protocol.js';

const BLANK: Cells = {
  term: '',
  variants: [],
  status: '',
  label: '',
  note: '',
  definition: '',
  senses: [],
  source: '',
};

const pick = (cells: Partial<Cells>, like: Partial<Cells>): Partial<Cells> =>
  Object.fromEntries(Object.entries(cells).filter(([name]) => name in like));

export const add = (set: Partial<Cells>): Edit => ({ id: crypto.randomUUID(), set });

/** The server refuses it if the cells that it changes, the term or the definition have changed since they were shown. */
export const change = (row: Row, set: Partial<Cells>): Edit => ({
  id: row.id,
  seen: pick(row, { ...set, term: '', definition: '' }),
  set,
});

/** The inverse of an addition or a change. */
export function invert({ id, seen, set = {} }: Edit): Edit {
  return seen ? { id, seen: { ...seen, ...set }, set: pick(seen, set) } : { id, seen: { note: '', ...set } };
}

export function applyTo(rows: Map<string, Row>, { id, seen, set }: Edit): void {
  const row = rows.get(id);
  if (!set) rows.delete(id);
  else if (row || !seen) rows.set(id, { ...BLANK, ...row, ...set, id });
}

export const plain = (name: string): string => name.normalize('NFKC').toLowerCase().trim();

/** The names without blanks, repeats or the term itself. */
export function variantsOf(term: string, names: readonly string[]): string[] {
  return [...new Set(names.map((name) => name.trim()))].filter((name) => name !== '' && name !== term);
}

/** Names as a person types them in one field. */
export const splitNames = (text: string): string[] => text.split(/[;；|]/);

export const describe = (items: readonly { term: string }[]): string =>
  items.length === 1 ? `“${items[0].term}”` : `${items.length} terms`;
