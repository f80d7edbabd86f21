/** Fills the rows that a person added or edited, and whose terms the corpus's own list lacks. */
import type { JobOptions } from '../../runtime/job.js';
import { MAX_TERM_LENGTH } from '../../terms/fold.js';
import { mayShareLanguage } from '../../text/language-tags.js';
import type { GlossaryEntry } from '../entry.js';
import type { Match, Mode } from './match.js';
import type { Row } from './row.js';

/** Gives an entry for each term, which is a list of its names. */
export type LookUp = (terms: readonly string[][], options: JobOptions) => Promise<readonly GlossaryEntry[]>;

/** A row that the corpus once gave, and that was then renamed, still stands for the corpus's term. */
const namesOf = ({ entry: { term, variants }, own, offered, formerTerm }: Row): string[] =>
  offered && formerTerm && own.includes('term') ? [formerTerm] : [term, ...(own.includes('variants') ? variants : [])];

/** A row stays as it is if the corpus lacks its term in its language, or has lost the definition that it once gave. */
export async function lookedUp(
  matches: readonly Match[],
  mode: Mode,
  find: LookUp,
  options: JobOptions,
): Promise<readonly Match[]> {
  const isOpen = (row: Row): boolean =>
    namesOf(row).every((name) => name !== '' && name.length <= MAX_TERM_LENGTH) &&
    (mode !== 'hold' || row.offered === undefined);
  const rows = matches.flatMap(({ fresh, row }) => (!fresh && row && isOpen(row) ? [row] : []));
  if (rows.length === 0) return matches;
  const found = await find(rows.map(namesOf), options);
  const entries = new Map(rows.map((row, at) => [row, found[at]]));
  return matches.map((match) => {
    const [{ row }, fresh] = [match, match.row && entries.get(match.row)];
    if (!row || !fresh || (row.own.includes('language') && !mayShareLanguage(fresh, row.entry))) return match;
    return (row.offered ? fresh.definition !== '' : fresh.evidence.length > 0) ? { ...match, fresh } : match;
  });
}
