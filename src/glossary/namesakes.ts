/** Keeps a name in capitals, such as the variable `BASH`, apart from the word that it folds to. */
import type { Definition } from '../definitions/definition.js';
import type { Concept } from './concepts.js';
import { isCapitals } from './keys.js';
import { Tally } from './tally.js';
import { isDeclared, isListed } from './wording.js';

/** Fewer uses of a spelling may be a slip. */
const MIN_USES = 2;

/** A concept with the spellings that are its own in running text. */
export type Spelled = readonly [concept: Concept, used: Tally];

/**
 * The concept, or two if a list defines it in capitals and running text writes it otherwise. Where only sentences
 * define it, as with `BLOB` and `blob`, the capitals are one more spelling.
 */
export function splitByCase(concept: Concept, used: Tally): Spelled[] {
  const [capitals, others] = [used.filter(isCapitals), used.filter((text) => !isCapitals(text))];
  const inCapitals = ({ term }: Definition): boolean => concept.spellings.of(term.text) > 0 && isCapitals(term.text);
  const named = concept.definitions.filter(inCapitals);
  // A document's own glossary may set every headword in capitals.
  const isName = (found: Definition): boolean => isListed(found) && (capitals.total > 0 || !isDeclared(found));
  if (!named.some(isName) || others.total < MIN_USES) return [[concept, used]];
  const name: Concept = {
    key: concept.key,
    spellings: concept.spellings.filter(isCapitals),
    abbreviations: new Tally(),
    definitions: named,
    longForms: [],
  };
  const word: Concept = {
    ...concept,
    spellings: concept.spellings.filter((text) => !isCapitals(text)),
    definitions: concept.definitions.filter((found) => !inCapitals(found)),
  };
  const parts: Spelled[] = [
    [name, capitals],
    [word, others],
  ];
  return parts.filter(([{ spellings }]) => spellings.total > 0);
}
