/** From the paths, folders and globs that a user names to files. */
import type { Stats } from 'node:fs';
import { readdir, stat } from 'node:fs/promises';
import { join } from 'node:path';
import { LexmineError } from '../runtime/errors.js';
import { mapAhead } from '../runtime/pipeline.js';
import { problemAt } from './problems.js';
import type { ReadOptions } from './types.js';

const STATS_AHEAD = 32;

export interface File {
  readonly path: string;
  /** Unknown for a pipe. */
  readonly size?: number;
  /** Whether it was met in a folder or by a glob. Such a file may be passed over; a named one may not. */
  readonly isFound: boolean;
}

/** A file, or why one cannot be read. */
export type Listed = File | LexmineError;

/** The files of one source, in an order that is the same on every machine. */
export async function listFiles(source: string, { signal, exclude = [] }: ReadOptions): Promise<Listed[]> {
  if (source === '-') return [{ path: source, isFound: false }];
  const excluded = await Promise.all(exclude.map((path) => stat(path).catch(() => undefined)));
  const walk = new Walk(
    excluded.flatMap((stats) => (stats?.isFile() && stats.ino !== 0 ? identity(stats) : [])),
    signal,
  );
  try {
    const stats = await stat(source);
    if (!stats.isDirectory()) return [{ path: source, size: stats.isFile() ? stats.size : undefined, isFound: false }];
    await walk.visit([source]);
  } catch (error) {
    signal?.throwIfAborted();
    if (!/[*?[{]/.test(source)) return [problemAt(source, error)];
    const { glob } = await import('tinyglobby');
    const options = { onlyFiles: false, expandDirectories: false, absolute: source.startsWith('/'), signal };
    const matches = await glob(source, options);
    if (matches.length === 0) return [new LexmineError('IO', `${source}: no file matches; check the pattern`)];
    await walk.visit(matches.sort());
  }
  return walk.files;
}

/** Follows links, but enters no folder and lists no file twice, so loops end. */
class Walk {
  readonly files: Listed[] = [];
  readonly #seen: Set<string>;
  readonly #signal?: AbortSignal;

  constructor(excluded: readonly string[], signal?: AbortSignal) {
    this.#seen = new Set(excluded);
    this.#signal = signal;
  }

  async visit(paths: readonly string[]): Promise<void> {
    const look = async (path: string): Promise<[string, Stats | Error]> => [
      path,
      await stat(path).catch((error) => error),
    ];
    for await (const [path, stats] of mapAhead(paths, look, STATS_AHEAD)) {
      this.#signal?.throwIfAborted();
      const children = await this.#enter(path, stats).catch((error: NodeJS.ErrnoException) => {
        if (error.code !== 'ELOOP') this.files.push(problemAt(path, error));
        return [];
      });
      if (children.length > 0) await this.visit(children);
    }
  }

  async #enter(path: string, stats: Stats | Error): Promise<string[]> {
    if (stats instanceof Error) throw stats;
    if (this.#seen.has(identity(stats))) return [];
    if (stats.ino !== 0) this.#seen.add(identity(stats));
    if (stats.isFile()) this.files.push({ path, size: stats.size, isFound: true });
    if (!stats.isDirectory()) return [];
    const names = (await readdir(path)).filter((name) => !isHidden(name));
    return names.sort().map((name) => join(path, name));
  }
}

/** What a walk does not enter: hidden files, Word's lock files and installed packages. */
const isHidden = (name: string): boolean => /^(?:\.|~\$|node_modules$)/.test(name);

/** The same for every path to one file. */
export const identity = ({ dev, ino }: Stats): string => `${dev}:${ino}`;
