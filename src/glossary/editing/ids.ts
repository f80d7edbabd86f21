/**
 * The ids by which a file remembers entries. They are stored, so `digest` and `idOf` may never change, and do not
 * depend on how the core folds terms.
 */
import { createHash } from 'node:crypto';
import type { GlossaryEntry } from '../entry.js';
import { keyOf } from '../keys.js';

/** 36 bits: among 10,000 terms and 1,000 deleted rows, one glossary in 7,000 has a term mistaken for a deleted one. */
const ID_LENGTH = 6;

/** A short digest, blind to spacing. */
export function digest(text: string): string {
  return createHash('sha1').update(text.normalize().replace(/\s+/g, '')).digest('base64url').slice(0, ID_LENGTH);
}

/** Cuts digests that were written end to end. */
export const splitDigests = (run: string): string[] => run.match(new RegExp(`.{${ID_LENGTH}}`, 'g')) ?? [];

/** Without case, accents, a leading article, or the hyphens and stops within words. */
function plain(name: string): string {
  const bare = name.normalize('NFKD').replace(/[\u0300-\u036f]/g, '');
  return bare.toLowerCase().replace(/^(?:the|an?) |'s\b|(?<=\p{L}\s*)[-.']+/gu, '');
}

/** Capitals count, since `BASH` and Bash may both be entries. */
export const idOf = (name: string): string => digest(/^[A-Z][A-Z\d_ -]+$/.test(name) ? name : plain(name));

/** The id of an entry that shares its `idOf` with another. */
export const namesakeIdOf = ({ term, language }: GlossaryEntry): string => digest(`${language}:${term}`);

/** The ids that a name may have had in an earlier run, when it was spelled in another case, number or script. */
export function formerIdsOf(name: string): string[] {
  const key = plain(name);
  const numbers = [`${key}s`, key.replace(/(?<=\p{L}{2}[^isu])s$/u, ''), key.replace(/ies?$/, 'y')];
  return [...[...new Set([key, keyOf(name), ...numbers])].map(digest), idOf(name.toUpperCase())];
}
