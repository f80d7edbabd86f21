/** Where documents came from, which decides what an update replaces. */
import { existsSync } from 'node:fs';
import { dirname, isAbsolute, relative, sep } from 'node:path';
import type { Document } from '../text/document.js';
import { isUrl } from '../web/urls.js';

/** The sources of text that has no name of its own. Nothing replaces it. */
const NAMELESS = ['', 'text', 'stdin'];
const GLOB = /[*?[{]/;

/** One spelling for every way to write a path. */
const plainPath = (path: string): string => relative('.', path).replaceAll(sep, '/');

/** The file or URL that a document was read from; empty if it has none. */
export function originOf({ file, source }: Pick<Document, 'file' | 'source'>): string {
  const name = file ?? source;
  if (NAMELESS.includes(name)) return '';
  return isUrl(name) ? name : plainPath(name);
}

function isWithin(origin: string, path: string): boolean {
  const rest = relative(path, origin);
  return !isAbsolute(rest) && rest.split(sep)[0] !== '..';
}

/** Whether an origin lies within one of the `named` paths, or is a deleted file that one of the globs may have matched. */
export function isCovered(origin: string, named: readonly string[]): boolean {
  if (origin === '' || isUrl(origin)) return false;
  return named.some((source) => {
    if (source === '-' || isUrl(source)) return false;
    if (existsSync(source) || !GLOB.test(source)) return isWithin(origin, source);
    return isWithin(origin, dirname(`${source.slice(0, source.search(GLOB))}x`)) && !existsSync(origin);
  });
}
