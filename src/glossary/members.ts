/** A glossary of one class: the members that set expansion finds, each with its definition if it has one. */
import { describeMissing, type ExpandOptions } from '../expansion/query.js';
import { LexmineError } from '../runtime/errors.js';
import { type ReadOptions, reportProblem } from '../sources/types.js';
import { type GlossaryEntry, isDefining } from './entry.js';
import { keyOf } from './keys.js';
import type { Survey } from './survey.js';

/** The entry with the first of its senses that names the class in front: among planets, Mercury is no metal. */
function withinClass(entry: GlossaryEntry, name: string): GlossaryEntry {
  const sentences = entry.evidence.filter(isDefining);
  const best = sentences.find(({ definition }) => keyOf(definition.text).includes(keyOf(name)));
  if (!best) return entry;
  const evidence = [best, ...sentences.filter((other) => other !== best)];
  const [first, ...senses] = evidence.map(({ definition, source }) => ({ definition: definition.text, source }));
  return { ...entry, ...first, senses, evidence };
}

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
  const keys = terms.map(keyOf);
  const distinct = terms.filter((_, at) => keys.indexOf(keys[at]) === at).map((term) => [term]);
  const entries = await survey.find(distinct, options);
  return name ? entries.map((entry) => ({ ...withinClass(entry, name), broader: name })) : entries;
}
