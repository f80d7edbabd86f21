/**
 * The `tracking` cell, `t2.ROW.CHECK`: the row as it was written, as deflated JSON. It is the base of the three-way
 * merge, and travels with the row, so a file may be sorted, renamed and mailed.
 */
import { deflateRawSync, inflateRawSync } from 'node:zlib';
import { digest } from './ids.js';
import { type Change, isField, type Row, toEntry } from './row.js';

/** Leaves room for a piece of the roster in a spreadsheet's cell, which holds 32,767 characters. */
const MAX_LENGTH = 20_000;
const MAX_INFLATED_BYTES = 1 << 24;
const CHANGES: readonly Change[] = ['new', 'changed', 'unsourced'];

/** Rows never change, so saving one decision packs one row. */
const packed = new WeakMap<Row, string>();

function pack({ id, entry, own, formerTerm, offered, proposal, change }: Row): string {
  const json = JSON.stringify({ id, entry, own, formerTerm, offered, proposal, change });
  return deflateRawSync(json, { memLevel: 4, windowBits: 12, chunkSize: 1024 }).toString('base64url');
}

/** A row that is too long is recorded without its long texts, which the next run then takes for the person's own. */
export function formatTracking(row: Row): string {
  let body = packed.get(row) ?? pack(row);
  if (body.length > MAX_LENGTH) {
    const entry = { ...row.entry, definition: '', context: undefined, senses: [], evidence: [], extra: undefined };
    body = pack({ ...row, entry, offered: '', proposal: undefined });
  }
  packed.set(row, body);
  return `t2.${body}.${digest(body)}`;
}

/** Undefined if the cell is not one that `formatTracking` wrote. */
export function parseTracking(cell: string): Row | undefined {
  const [, body, check] = /^t2\.([\w-]+)\.([\w-]+)$/.exec(cell) ?? [];
  if (!body || digest(body) !== check) return undefined;
  const text = (value: unknown): string | undefined => (typeof value === 'string' ? value : undefined);
  try {
    const json = inflateRawSync(Buffer.from(body, 'base64url'), { maxOutputLength: MAX_INFLATED_BYTES });
    const { id, entry, own, formerTerm, offered, proposal, change } = JSON.parse(json.toString());
    return {
      id: String(id),
      entry: toEntry(entry),
      own: own.filter(isField),
      formerTerm: text(formerTerm),
      offered: text(offered),
      proposal: text(proposal),
      change: CHANGES.find((known) => known === change),
    };
  } catch {
    return undefined;
  }
}
