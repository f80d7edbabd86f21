/** Lists of terms that options name. */
import { Option } from 'commander';
import type { ListedTerm } from '../sources/term-lists/entry.js';
import type { TermListOptions } from '../sources/term-lists/read.js';

export function termsOption(): Option {
  return new Option('--terms <file>', 'your own terms, one a line with other names after tabs: they are always terms');
}

/** The terms in a file; none without one. The reader is loaded only then. */
export async function listIn(path: string | undefined, options: TermListOptions): Promise<ListedTerm[]> {
  return path === undefined ? [] : (await import('../sources/term-lists/read.js')).readTermList(path, options);
}

/** The names of each term in a file, the main one first. */
export async function termsIn(path: string | undefined, options: TermListOptions): Promise<string[][]> {
  return (await listIn(path, options)).map(({ term, variants = [] }) => [term, ...variants]);
}
