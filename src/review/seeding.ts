/** Writes the seeds of a review into its file. */

import { randomUUID } from 'node:crypto';
import type { Corpus } from '../corpus/corpus.js';
import { describeMissing } from '../expansion/query.js';
import { addIfNew } from '../runtime/collections.js';
import { LexmineError } from '../runtime/errors.js';
import { foldTerm } from '../terms/index.js';
import type { Ledger } from './ledger.js';
import type { Edit, Row } from './protocol.js';
import { classesOf, isMember, namesOf } from './standing.js';
import type { ReviewOptions } from './work.js';

const SEED = 'approved: seed';

export const isSeed = ({ status }: { readonly status?: string }): boolean => status === SEED;

const keysOf = (rows: readonly Pick<Row, 'term' | 'variants'>[]): string[] =>
  rows.flatMap(namesOf).map((name) => foldTerm(name));

/** Gives the seeds' label. A seed that the class has a row for is left as the person decided, so a rerun resumes. */
export async function writeSeeds(corpus: Corpus, ledger: Ledger, options: ReviewOptions): Promise<string | undefined> {
  const { seeds = [], not = [], signal, threads } = options;
  if (seeds.length === 0) return undefined;
  const { name, readings, missing } = await corpus.expand(seeds, { not, top: 1, evidence: 0, signal, threads });
  if (missing.length > 0) options.onProblem?.(new LexmineError('SEED_NOT_FOUND', describeMissing(missing)));

  const classes = classesOf(ledger.rows);
  const spelled = readings.map((it) => (it.isLonger ? { term: it.seed, variants: [] } : it));
  const keys = new Set(keysOf(spelled));
  const homeAmong = (test: (row: Row) => boolean): string | undefined =>
    [...classes].find(([, rows]) => keysOf(rows.filter(test)).some((key) => keys.has(key)))?.[0];
  const given = options.label?.trim();
  // The class may have been renamed on the page since the command was first given.
  const label =
    (given && classes.has(given) ? given : homeAmong(isMember)) ??
    given ??
    (name ?? seeds[0]).toUpperCase().replace(/\s+/g, '_');

  const known = new Set(keysOf(classes.get(label) ?? []));
  const unknown = new Set(missing.map(({ term }) => term));
  const edits = [
    ...spelled.map(({ term, variants }) => ({ term, variants, status: SEED })),
    ...not.filter((term) => term.trim() && !unknown.has(term)).map((term) => ({ term, status: 'rejected: seed' })),
  ]
    .filter(({ term }) => addIfNew(known, foldTerm(term)))
    .map((cells): Edit => ({ id: randomUUID(), set: { ...cells, label } }));
  if (edits.length > 0) await ledger.apply(edits);
  return label;
}
