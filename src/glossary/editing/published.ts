import type { GlossaryEntry } from '../entry.js';
import type { Row } from './row.js';
import { isRejected } from './status.js';

/** The entries to publish. Their links obey the renamings, deletions and rejections made since the last run. */
export function publishedEntries(rows: readonly Row[]): GlossaryEntry[] {
  const shown = rows.filter(({ entry }) => !isRejected(entry));
  /** What each name leads to, among all entries and within a language, where it is empty for a rejected one. */
  const names = new Map(rows.map(({ entry: { language, term } }) => [`${language}:${term}`, '']));
  const lead = (name: string, { language, term }: GlossaryEntry): unknown =>
    names.set(`:${name}`, term).set(`${language}:${name}`, term);
  for (const { formerTerm, entry } of shown) if (formerTerm) lead(formerTerm, entry);
  for (const { entry } of shown) lead(entry.term, entry);
  return shown.map(({ entry, own }) => {
    const follow = (name: string): string => names.get(`${entry.language}:${name}`) ?? names.get(`:${name}`) ?? '';
    return {
      ...entry,
      broader: (!own.includes('broader') && follow(entry.broader)) || entry.broader,
      related: own.includes('related') ? entry.related : entry.related.map(follow).filter(Boolean),
    };
  });
}
