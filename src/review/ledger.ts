/** The file under review. The server shows no decision that the file lacks. */

import { stat } from 'node:fs/promises';
import pLimit from 'p-limit';
import { Glossary, type GlossaryRow } from '../glossary/index.js';
import { LexmineError } from '../runtime/errors.js';
import type { JobOptions } from '../runtime/job.js';
import { foldTerm } from '../terms/index.js';
import { Journal } from './journal.js';
import type { Delta, Edit, Row } from './protocol.js';
import { type Columns, columnsOf, toEdit, toRow } from './rows.js';

interface Known {
  readonly row: Row;
  readonly saved: GlossaryRow;
  /** `row` as JSON, by which a change is noticed. */
  readonly json: string;
  /** When it last changed. */
  readonly revision: number;
}

/** Differs whenever a file has been written. Empty if there is nothing in it. */
export async function stampOf(path: string): Promise<string> {
  const file = await stat(path).catch(() => undefined);
  return file?.size ? `${file.ino} ${file.size} ${file.mtimeMs}` : '';
}

export class Ledger {
  /** The file as last read or written. */
  glossary: Glossary;
  /** Why the file cannot be read at the moment. */
  problem?: string;
  readonly #path: string;
  readonly #options: JobOptions;
  /** The glossary as last written. Unlike one that was only opened, it can fill in an added row from the corpus. */
  #writer: Glossary;
  #stamp?: string;
  #revision = 0;
  #columns: Columns = columnsOf([]);
  /** By the page's id, in the file's order. */
  #known = new Map<string, Known>();
  /** The revision at which each row went. */
  readonly #removed = new Map<string, number>();
  /** For the rows that a page added: its id, by the file's. A page names a row before it is saved. */
  readonly #aliases = new Map<string, string>();
  readonly #journal = new Journal();
  readonly #inTurn = pLimit(1);

  constructor(path: string, glossary: Glossary, { signal }: JobOptions) {
    [this.#path, this.#options, this.#writer, this.glossary] = [path, { signal }, glossary, glossary];
    this.#publish(glossary);
  }

  get rows(): Row[] {
    return Array.from(this.#known.values(), ({ row }) => row);
  }

  find(id: string): GlossaryRow | undefined {
    return this.#known.get(id)?.saved;
  }

  since(revision: number): Delta {
    const isNews = revision < this.#revision;
    const rows = isNews ? [...this.#known.values()].filter((it) => it.revision > revision).map(({ row }) => row) : [];
    const removed = [...this.#removed].filter(([, at]) => at > revision).map(([id]) => id);
    return { revision: this.#revision, rows, removed };
  }

  /** Takes in what another program has saved. A save that is under way does so itself. */
  async refresh(): Promise<void> {
    if (this.#inTurn.activeCount + this.#inTurn.pendingCount === 0) await this.#inTurn(() => this.#read());
  }

  /** Makes all the edits or none. They are on the disk when this returns. */
  apply(edits: readonly Edit[]): Promise<void> {
    return this.#inTurn(async () => {
      await this.#read();
      this.#check(edits);
      await this.#write(edits);
    });
  }

  /** Waits for the saves that are under way. */
  settled(): Promise<void> {
    return this.#inTurn(async () => {});
  }

  async #write(edits: readonly Edit[]): Promise<void> {
    const apply = edits.map((edit) => toEdit(edit, edit.seen && this.find(edit.id), this.#columns));
    this.#writer = await this.#writer.save(this.#path, { ...this.#options, apply });
    // Added rows come last.
    let added = this.#writer.rows.length - edits.filter(({ seen }) => !seen).length;
    for (const [at, edit] of edits.entries()) {
      const fileId = apply[at].id ?? this.#writer.rows[added++].id;
      if (!edit.seen) this.#aliases.set(fileId, edit.id);
      this.#journal.note(edit, fileId, this.#known.get(edit.id)?.row);
    }
    this.#publish(this.#writer);
    this.#stamp = await stampOf(this.#path);
  }

  async #read(): Promise<void> {
    const stamp = await stampOf(this.#path);
    if (stamp === this.#stamp) return;
    try {
      // If the file has gone, the rows stay as they were last written, and the next save writes it again.
      this.#publish(stamp ? await Glossary.open(this.#path, this.#options) : this.#writer);
      const find = (id: string): Row | undefined => this.#known.get(id)?.row;
      const repairs = stamp ? await this.#journal.repairs(this.#path, find, this.#columns, this.#options) : [];
      this.#stamp = stamp;
      if (repairs.length > 0) await this.#write(repairs);
      this.problem = undefined;
    } catch (error) {
      this.problem = (error as Error).message;
      // A file that is malformed stays so until it changes. One that is locked or busy is tried again.
      this.#stamp = (error as LexmineError).code === 'INVALID_INPUT' ? stamp : undefined;
    }
  }

  /** Refuses what `Glossary.save` cannot know to be stale: a row that another tab has just added or removed. */
  #check(edits: readonly Edit[]): void {
    const keyOf = ({ label = '', term = '' }: Partial<Row>): string => `${label}\0${foldTerm(term)}`;
    let taken: Map<string, Row> | undefined;
    for (const { id, seen, set = {} } of edits) {
      if (seen && this.#known.has(id)) continue;
      if (seen) throw new LexmineError('CONFLICT', `"${seen.term}" has been deleted meanwhile`);
      taken ??= new Map(this.rows.map((row) => [keyOf(row), row]));
      const twin = this.#known.get(id)?.row ?? taken.get(keyOf(set));
      if (twin) throw new LexmineError('CONFLICT', `"${twin.term}" is already in the file`);
    }
  }

  #publish(glossary: Glossary): void {
    const [before, next] = [this.#known, this.#revision + 1];
    this.glossary = glossary;
    this.#columns = columnsOf(glossary.rows);
    this.#known = new Map();
    for (const saved of glossary.rows) {
      const row = toRow(this.#aliases.get(saved.id) ?? saved.id, saved, this.#columns);
      const [json, old] = [JSON.stringify(row), before.get(row.id)];
      this.#known.set(row.id, { row, saved, json, revision: old?.json === json ? old.revision : next });
      this.#removed.delete(row.id);
    }
    for (const id of before.keys()) if (!this.#known.has(id)) this.#removed.set(id, next);
    this.#revision = next;
  }
}
