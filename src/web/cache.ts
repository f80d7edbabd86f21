/** Replies on disk, one file each: a line of JSON, then the body. No header of a request is kept. */
import { createHash, randomUUID } from 'node:crypto';
import { mkdir, readFile, rename, rm, writeFile } from 'node:fs/promises';
import { homedir } from 'node:os';
import { join } from 'node:path';
import { LexmineError } from '../runtime/errors.js';
import type { FetchOptions, Reply } from './types.js';

/** The longest that RFC 9309 lets a robots.txt be kept. */
const MAX_AGE_MS = 24 * 60 * 60 * 1000;

interface Header extends Omit<Reply, 'body'> {
  readonly time: number;
  readonly length: number;
  /** Whether it was fetched without the address rule, and so is not for a stranger's link. */
  readonly isNamed: boolean;
}

export class Cache {
  readonly #folder: string;
  readonly #isChosen: boolean;
  readonly #maxAge: number;

  constructor({ cache, offline }: FetchOptions) {
    const chosen = cache || process.env.LEXMINE_CACHE;
    const caches = process.env.XDG_CACHE_HOME || process.env.LOCALAPPDATA || join(homedir(), '.cache');
    this.#folder = chosen || join(caches, 'lexmine');
    this.#isChosen = Boolean(chosen);
    this.#maxAge = offline ? Number.POSITIVE_INFINITY : MAX_AGE_MS;
  }

  /** An entry that is old, missing or damaged is no entry. */
  async get(url: string, isNamed: boolean): Promise<Reply | undefined> {
    try {
      const entry = await readFile(this.#pathOf(url));
      const end = entry.indexOf('\n');
      const [header, body] = [JSON.parse(entry.toString('utf8', 0, end)) as Header, entry.subarray(end + 1)];
      const isUsable = header.length === body.length && Date.now() - header.time < this.#maxAge;
      return isUsable && (isNamed || !header.isNamed) ? { ...header, body } : undefined;
    } catch {
      return undefined;
    }
  }

  /** A machine with no place for a cache still fetches, but a folder that the user chose must work. */
  async set({ body, ...reply }: Reply, isNamed: boolean): Promise<void> {
    const header: Header = { ...reply, time: Date.now(), length: body.length, isNamed };
    const draft = join(this.#folder, `.${randomUUID()}`);
    try {
      await mkdir(this.#folder, { recursive: true, mode: 0o700 });
      await writeFile(draft, [`${JSON.stringify(header)}\n`, body]);
      await rename(draft, this.#pathOf(reply.url));
    } catch (cause) {
      await rm(draft, { force: true }).catch(() => {});
      if (!this.#isChosen) return;
      throw new LexmineError('IO', `cannot write to the cache ${this.#folder}; choose another folder`, { cause });
    }
  }

  #pathOf(url: string): string {
    return join(this.#folder, createHash('sha256').update(url).digest('hex'));
  }
}
