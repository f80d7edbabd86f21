/** Makes an entry of what the core chose. */
import type { Definition } from '../definitions/definition.js';
import type { Native } from '../runtime/native.js';
import type { Evidence } from '../terms/term.js';
import { locate } from '../text/document.js';
import type { GlossaryEntry } from './entry.js';
import { keyOf } from './keys.js';

const MAX_NAMES = 8;

/** The first of the names that differ only in case. */
function distinct(names: readonly string[]): string[] {
  const lower = names.map((name) => name.toLowerCase());
  return names.filter((_, at) => lower.indexOf(lower[at]) === at);
}

/** An entry without its rank and related terms. `given` are the user's names for it. */
export function composeEntry(
  { names, senses: numbers, longForm, context, mention, statement, gloss, ...chosen }: Native.ChosenEntry,
  definitionAt: (number: number) => Definition,
  given: readonly string[] = [],
): GlossaryEntry {
  const pair = longForm == null ? undefined : definitionAt(longForm);
  // A long form that the user asked for does not define itself.
  const pairs = pair && (given.length === 0 || keyOf(given[0]) !== keyOf(pair.definition.text)) ? [pair] : [];
  const senses = numbers.length > 0 ? numbers.map(definitionAt) : pairs;
  const best = senses.at(0);
  const stated = best ?? (statement == null ? undefined : definitionAt(statement));
  const spelled = [...names, ...[stated?.term, best?.alias].flatMap((span) => span?.text ?? [])];
  // An abbreviation heads the entry if that is what the best definition defines.
  const defined = best && spelled.find((name) => keyOf(name) === keyOf(best.term.text));
  const [term, ...variants] = distinct([...given, ...(defined ? [defined] : []), ...spelled.slice(0, MAX_NAMES)]);

  const explaining = context == null ? undefined : definitionAt(context);
  const contexts: Evidence[] = [
    ...(explaining ? [{ source: explaining.source, text: explaining.sentence }] : []),
    ...(mention ? [{ source: locate(mention.source, mention), text: mention.text }] : []),
  ];
  const evidence = best
    ? senses.map(({ source, sentence, term, definition }) => ({ source, text: sentence, term, definition }))
    : contexts;
  return {
    term,
    definition: best?.definition.text ?? '',
    variants,
    broader: (chosen.hasKind && best?.hypernym?.text) || '',
    related: [],
    senses: senses.slice(1).map(({ definition, source }) => ({ definition: definition.text, source })),
    source: evidence.at(0)?.source ?? '',
    evidence,
    score: Math.round(1000 * (best?.score ?? 0)) / 1000,
    frequency: chosen.frequency,
    rank: 0,
    language: chosen.language,
    ...(gloss && { translations: { en: gloss } }),
  };
}
