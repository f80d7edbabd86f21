/** Ties a glossary's entries to each other. */
import type { Corpus } from '../corpus/corpus.js';
import { entryOf } from '../runtime/collections.js';
import type { JobOptions } from '../runtime/job.js';
import { paced } from '../runtime/pace.js';
import { heard } from '../runtime/pipeline.js';
import type { Match } from './editing/match.js';
import { isRejected } from './editing/status.js';
import type { GlossaryEntry } from './entry.js';
import { keyOf } from './keys.js';

/** How far down a term's neighbours other entries are looked for. */
const NEIGHBOURS = 20;
const MAX_RELATED = 5;
const STAGE = 'relating terms';

/** The entry that a phrase names, or else the one that its last words do: `virtual table` for `eponymous virtual table`. */
function headOf(phrase: string, find: (name: string) => Match | undefined): Match | undefined {
  const words = phrase.split(' ');
  return words.map((_, from) => find(words.slice(from).join(' '))).find(Boolean);
}

/**
 * Gives each fresh entry its related terms, which are the entries among its neighbours by set expansion, and spells
 * its broader term as that term's own entry does. No link leads to a rejected entry or closes a cycle.
 */
export async function linkEntries(matches: readonly Match[], corpus: Corpus, options: JobOptions): Promise<Match[]> {
  const terms = matches.map(({ fresh }) => fresh?.term ?? '');
  const relating = heard(corpus.related(terms, NEIGHBOURS, options));
  const shown = matches.filter(({ row }) => !row || !isRejected(row.entry));
  const nameOf = ({ fresh, row }: Match): string =>
    (fresh && !row?.own.includes('term') ? fresh : row?.entry)?.term ?? '';
  const byKey = new Map<string, Match>();
  // A term overrules a variant, and a more important entry a lesser one.
  await paced(shown.toReversed(), STAGE, options, (match) => {
    for (const variant of match.fresh?.variants ?? []) byKey.set(keyOf(variant), match);
  });
  await paced(shown.toReversed(), STAGE, options, (match) =>
    byKey.set(keyOf(match.fresh?.term ?? nameOf(match)), match),
  );
  const keys = new Map<string, string>();
  const find = (name: string): Match | undefined => byKey.get(entryOf(keys, name, () => keyOf(name)));

  const parents = new Map<Match, Match>();
  const broaderOf = (match: Match, { broader }: GlossaryEntry): string => {
    const parent = headOf(broader, find);
    for (let above = parent; above; above = parents.get(above)) if (above === match) return '';
    if (parent) parents.set(match, parent);
    return parent ? nameOf(parent) : broader;
  };

  const neighbours = await relating;
  const linked = [...matches];
  await paced([...matches.entries()], STAGE, options, ([index, match]) => {
    if (!match.fresh) return;
    const broader = broaderOf(match, match.fresh);
    const others = neighbours[index]
      .flatMap((name) => find(name) ?? [])
      .filter((other) => other !== match && other !== parents.get(match));
    const related = [...new Set(others.map(nameOf))].slice(0, MAX_RELATED);
    linked[index] = { ...match, fresh: { ...match.fresh, broader, related } };
  });
  return linked;
}
