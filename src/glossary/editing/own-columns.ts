/** The columns of a person's own that lexmine understands. They stay in `extra`, under the person's names. */

import { languageOfColumn } from '../../text/language-tags.js';
import type { GlossaryEntry } from '../entry.js';
import { asNames, asText } from './row.js';

const NOTES = /^(?:notes?|comments?|備考|注記|メモ|コメント|备注|備註|注释|註釋)$/i;
const READING = /^(?:reading|yomi|読み|よみ|ふりがな|フリガナ)$/i;

type Annotated = Pick<GlossaryEntry, 'extra'>;

export const isNoteColumn = (name: string): boolean => NOTES.test(name.trim());

const textsIn = ({ extra = {} }: Annotated, column: RegExp): string[] =>
  Object.entries(extra).flatMap(([name, value]) => (column.test(name.trim()) ? [value].flat().map(asText) : []));

export const notesOf = (entry: Annotated): string[] => textsIn(entry, NOTES).filter(Boolean);

/** How the term is read, by which a Japanese one is filed. */
export const readingOf = (entry: Annotated): string | undefined => textsIn(entry, READING).find(Boolean);

/** Every row asks about the same few names. */
const languages = new Map<string, string | undefined>();

/** The names of an entry by language, the main one first. A person's column overrules `translations`. */
export function termsByLanguage(entry: Pick<GlossaryEntry, 'extra' | 'translations'>): Map<string, string[]> {
  const own = new Map<string, string[]>();
  for (const [column, value] of Object.entries(entry.extra ?? {})) {
    const terms = asNames(value).filter((term) => /\p{L}/u.test(term));
    if (terms.length === 0 || typeof value === 'boolean') continue;
    if (!languages.has(column)) languages.set(column, languageOfColumn(column));
    const language = languages.get(column);
    if (language) own.set(language, [...(own.get(language) ?? []), ...terms]);
  }
  const found = Object.entries(entry.translations ?? {}).map(([language, term]) => [language, [term]]);
  return new Map([...(found as [string, string[]][]), ...own]);
}
