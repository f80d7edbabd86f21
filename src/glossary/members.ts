/** A glossary of one class: the members that set expansion finds, each with its definition if it has one. */
import { describeMissing, type ExpandOptions } from '../expansion/query.js';
import { addIfNew } from '../runtime/collections.js';
import { LexmineError } from '../runtime/errors.js';
import { type ReadOptions, reportProblem } from '../sources/types.js';
import type { GlossaryEntry } from './entry.js';
import { keyOf } from './keys.js';
import type { Survey } from './survey.js';

/** The seeds, then the rest of their class in the order of expansion. */
export async function classEntries(
  seeds: readonly string[],
  survey: Survey,
  options: ReadOptions & Pick<ExpandOptions, 'not' | 'top'>,
): Promise<GlossaryEntry[]> {
  const { not, top, signal, threads } = options;
  const { name, members, missing } = await survey.corpus.expand(seeds, { not, top, signal, threads });
  if (missing.length > 0) reportProblem(options, new LexmineError('SEED_NOT_FOUND', describeMissing(missing)));
  const known = seeds.filter((seed) => !missing.some(({ term }) => term === seed));
  const terms = [...known, ...members.map(({ term }) => term)];
  const keys = new Set<string>();
  const distinct = terms.filter((term) => addIfNew(keys, keyOf(term))).map((term) => [term]);
  const entries = await survey.find(distinct, options, name);
  return name ? entries.map((entry) => ({ ...entry, broader: name })) : entries;
}
