/** Keeps the layout of a person's disk out of a glossary, which is made to be shared. */
import { existsSync, statSync } from 'node:fs';
import { homedir } from 'node:os';
import { dirname, isAbsolute, join, relative, resolve, sep } from 'node:path';
import { encodePath, fileOf } from '../formats/places.js';
import { isUrl } from '../web/urls.js';
import type { GlossaryEntry } from './entry.js';

/** What follows a file's name. A `#` elsewhere is part of the path. */
const ANCHOR = /(?<=\.\w+)#.*/s;

const isPath = (source: string): boolean => source !== '-' && !isUrl(source);

const contains = (folder: string, path: string): boolean =>
  path === folder || path.startsWith(folder.endsWith(sep) ? folder : folder + sep);

/** The folder that a source is or lies in. For a glob, the last folder before its first wildcard. */
function folderOf(source: string): string {
  try {
    return statSync(source).isDirectory() ? resolve(source) : dirname(resolve(source));
  } catch {
    return dirname(resolve(source.replace(ANCHOR, '').replace(/[*?[{].*/s, '_')));
  }
}

/** The deepest folder that holds them all. If that would show whose home they are in, each gives just its own name. */
function rootsOf(folders: readonly string[]): string[] {
  let [root] = folders;
  while (root !== dirname(root) && !folders.every((folder) => contains(root, folder))) root = dirname(root);
  const isTooHigh = (folder: string): boolean => folder === dirname(folder) || contains(folder, dirname(homedir()));
  if (folders.length === 1 || !isTooHigh(root)) return [root];
  return folders.map((folder) => (isTooHigh(dirname(folder)) ? folder : dirname(folder)));
}

/**
 * The entries with their paths relative to the root of the sources that were `named`. Where those are not known, it is
 * the root of the absolute paths that the entries cite.
 */
export function relativeSources(
  entries: readonly GlossaryEntry[],
  named?: readonly string[],
): readonly GlossaryEntry[] {
  const cited = (): string[] =>
    entries.flatMap((entry) => [entry, ...entry.senses].map(({ source }) => source).filter(isAbsolute));
  const paths = named?.filter(isPath) ?? cited();
  if (paths.length === 0) return entries;
  const folders = [...new Set(paths.map(folderOf))];
  const roots = rootsOf(folders).sort((a, b) => b.length - a.length);
  const moved = <T extends { readonly source: string }>(item: T): T => {
    const path = item.source.replace(ANCHOR, '');
    const isLocal = named ? !isUrl(path) && !/^(?:(?:stdin|text)(?::\d+)?)?$/.test(path) : isAbsolute(path);
    const root = isLocal && roots.find((folder) => contains(folder, resolve(path)));
    return root
      ? { ...item, source: relative(root, path).replaceAll(sep, '/') + item.source.slice(path.length) }
      : item;
  };
  return entries.map((it) => ({ ...moved(it), senses: it.senses.map(moved), evidence: it.evidence.map(moved) }));
}

/**
 * The base URL by which a page that is saved as `out` reaches the files that its entries cite. There is none if they are
 * not on the disk, or if the way to them would show whose home they are in.
 */
export function localBaseUrl(
  out: string,
  named: readonly string[],
  entries: readonly GlossaryEntry[],
): string | undefined {
  const folders = [...new Set(named.filter(isPath).map(folderOf))];
  const [root, ...others] = folders.length > 0 ? rootsOf(folders) : [];
  if (root === undefined || others.length > 0) return undefined;
  const from = dirname(resolve(out));
  const isCited = (file?: string): boolean => file !== undefined && existsSync(join(root, file));
  const way = relative(from, root);
  const isPrivate = isAbsolute(way) || (contains(homedir(), root) && !contains(homedir(), from));
  if (isPrivate || !entries.some(({ source }) => isCited(fileOf(source)))) return undefined;
  return `${way.split(sep)[0] === '..' ? '' : './'}${encodePath(way.replaceAll(sep, '/'))}`;
}
