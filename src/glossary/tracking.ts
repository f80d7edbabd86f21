/**
 * The `tracking` cell, which lets a glossary file remember what lexmine wrote, so that it can be mailed, renamed and
 * sorted without a second file beside it. It is `t1.OWN.SHARE`, made of fixed-width digests:
 *
 * - OWN names the row's entry and then each editable cell as generated. A cell with another digest is an edit.
 * - SHARE names some of the entries that the file has held. One that a share names and no row owns was deleted.
 */
import { createHash } from 'node:crypto';

/** 36 bits: among 10,000 terms and 1,000 deleted rows, one glossary in 7,000 has a term mistaken for a deleted one. */
const WIDTH = 6;
/** How many rows name each entry. With nine rows in ten deleted at once, 97% of the deletions are still known. */
const COPIES = 32;
/** Keeps the cell under a spreadsheet's limit of 32,767 characters. */
const MAX_SHARE = 5000;

/** What one row's `tracking` cell says. */
export interface Tracking {
  /** The entry that the row was written for. */
  readonly id: string;
  /** The digests of its editable cells as generated. */
  readonly cells: readonly string[];
  /** Entries that the file has held. */
  readonly share: readonly string[];
}

/** A text's digest, blind to the changes of spacing and composition that editors make unasked. */
export function digest(text: string): string {
  return createHash('sha1').update(text.normalize().replace(/\s+/g, '')).digest('base64url').slice(0, WIDTH);
}

export function formatTracking({ id, cells, share }: Tracking): string {
  return `t1.${id}${cells.join('')}.${share.join('')}`;
}

/** Undefined if the cell is not one that `formatTracking` wrote with so many editable cells. */
export function parseTracking(text: string, cellCount: number): Tracking | undefined {
  const parts = /^t1\.([\w-]+)\.([\w-]*)$/.exec(text);
  if (parts?.[1].length !== WIDTH * (1 + cellCount) || parts[2].length % WIDTH !== 0) return undefined;
  const digests = (run: string): string[] => run.match(new RegExp(`.{${WIDTH}}`, 'g')) ?? [];
  const [id, ...cells] = digests(parts[1]);
  return { id, cells, share: digests(parts[2]) };
}

/** Deals ids to rows so that each id's copies are spread over the whole file, and no run of rows holds them all. */
export function dealShares(ids: Iterable<string>, rowCount: number): string[][] {
  const sorted = [...new Set(ids)].sort();
  const copies = Math.min(COPIES, rowCount, Math.max(1, Math.floor((MAX_SHARE * rowCount) / sorted.length)));
  const shares = Array.from({ length: rowCount }, (): string[] => []);
  for (const [index, id] of sorted.entries()) {
    for (let copy = 0; copy < copies; copy++)
      shares[(index + Math.floor((copy * rowCount) / copies)) % rowCount].push(id);
  }
  return shares;
}
