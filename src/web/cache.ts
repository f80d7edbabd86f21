/** Replies on disk, one file each: a line of JSON, then the body. No header of a request is kept. */
import { createHash, randomUUID } from 'node:crypto';
import { rmSync } from 'node:fs';
import { mkdir, readdir, readFile, rename, rm, stat, writeFile } from 'node:fs/promises';
import { homedir } from 'node:os';
import { join } from 'node:path';
import pLimit from 'p-limit';
import { LexmineError, requireCount } from '../runtime/errors.js';
import type { FetchOptions, Reply } from './types.js';

/** The longest that RFC 9309 lets a robots.txt be kept. */
const MAX_AGE_MS = 24 * 60 * 60 * 1000;
const DEFAULT_MEGABYTES = 512;
/** A full cache is cut to this share of its bound, so that the folder is not listed at every write. */
const SHARE_AFTER_EVICTION = 0.8;
/** An entry, or the draft of one. The folder may be the user's own, so no other file is counted or removed. */
const OWN_FILE = /^(?:[\da-f]{64}|\.lexmine-[\da-f-]{36})$/;

interface Header extends Omit<Reply, 'body'> {
  readonly time: number;
  readonly length: number;
  /** Whether the user named its host. It may then be private, so no search result or redirect is answered with it. */
  readonly isNamed: boolean;
}

export class Cache {
  readonly #folder: string;
  readonly #isChosen: boolean;
  readonly #maxAge: number;
  readonly #maxBytes: number;
  readonly #signal: AbortSignal;
  /** Writes go one at a time, which keeps `#bytes` true. */
  readonly #inTurn = pLimit(1);
  /** What the folder held when it was last listed, and all that was written since. */
  #bytes = Number.POSITIVE_INFINITY;

  constructor({ cache, offline }: FetchOptions, signal: AbortSignal) {
    const chosen = cache || process.env.LEXMINE_CACHE;
    const caches = process.env.XDG_CACHE_HOME || process.env.LOCALAPPDATA || join(homedir(), '.cache');
    const megabytes = Number(process.env.LEXMINE_CACHE_MB || DEFAULT_MEGABYTES);
    this.#folder = chosen || join(caches, 'lexmine');
    this.#isChosen = Boolean(chosen);
    this.#maxAge = offline ? Number.POSITIVE_INFINITY : MAX_AGE_MS;
    this.#maxBytes = requireCount('LEXMINE_CACHE_MB', megabytes) * 2 ** 20;
    this.#signal = signal;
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
    const entry = Buffer.concat([Buffer.from(`${JSON.stringify(header)}\n`), body]);
    if (entry.length > this.#maxBytes) return this.delete(reply.url);
    try {
      await this.#inTurn(async () => {
        await mkdir(this.#folder, { recursive: true, mode: 0o700 });
        await this.#makeRoom(entry.length);
        await this.#write(this.#pathOf(reply.url), entry);
      });
    } catch (cause) {
      this.#signal.throwIfAborted();
      if (!this.#isChosen) return;
      throw new LexmineError('IO', `cannot write to the cache ${this.#folder}; choose another folder`, { cause });
    }
  }

  async delete(url: string): Promise<void> {
    await rm(this.#pathOf(url), { force: true }).catch(() => {});
  }

  async #write(path: string, entry: Buffer): Promise<void> {
    this.#signal.throwIfAborted();
    const draft = join(this.#folder, `.lexmine-${randomUUID()}`);
    try {
      await writeFile(draft, entry, { signal: this.#signal });
      await rename(draft, path);
    } catch (error) {
      rmSync(draft, { force: true });
      throw error;
    }
  }

  /** Removes the oldest entries if `needed` more bytes would pass the bound. */
  async #makeRoom(needed: number): Promise<void> {
    this.#bytes += needed;
    if (this.#bytes <= this.#maxBytes) return;
    const entries = await this.#entries();
    this.#bytes = entries.reduce((sum, { size }) => sum + size, needed);
    if (this.#bytes <= this.#maxBytes) return;
    for (const { path, size } of entries.sort((a, b) => a.time - b.time)) {
      if (this.#bytes <= SHARE_AFTER_EVICTION * this.#maxBytes) break;
      await rm(path, { force: true });
      this.#bytes -= size;
    }
  }

  async #entries(): Promise<{ path: string; size: number; time: number }[]> {
    const names = (await readdir(this.#folder)).filter((name) => OWN_FILE.test(name));
    const entries = names.map(async (name) => {
      const path = join(this.#folder, name);
      // Another process may have removed it since.
      const file = await stat(path).catch(() => undefined);
      return file?.isFile() ? [{ path, size: file.size, time: file.mtimeMs }] : [];
    });
    return (await Promise.all(entries)).flat();
  }

  #pathOf(url: string): string {
    return join(this.#folder, createHash('sha256').update(url).digest('hex'));
  }
}
