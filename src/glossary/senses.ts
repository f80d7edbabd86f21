/** Chooses among a term's definitions. */
import type { Definition } from '../definitions/definition.js';
import { compareText } from './tally.js';

/** Definitions that share this much of the shorter one's wording say the same. */
const SAME_SENSE = 0.6;
/** Below this, a further definition is more often a remark than a sense. */
const MIN_SENSE_MERIT = 0.5;
const MAX_SENSES = 5;

const CJK = /[ぁ-ヺ\u3400-\u9fff]/;

/** The stems of the longer words, or for Japanese and Chinese the pairs of characters. */
function wording(text: string): Set<string> {
  const lower = text.toLowerCase();
  if (CJK.test(lower)) return new Set(Array.from(lower.slice(1), (_, index) => lower.slice(index, index + 2)));
  const stems = lower
    .match(/[\p{L}\d]+/gu)
    ?.filter((word) => !/^(?:an?|the|of|to|in|is|for|and|or|that|which)$/.test(word));
  return new Set(stems?.map((word) => word.replace(/s$/, '').slice(0, 6)));
}

function isSameSense(a: ReadonlySet<string>, b: ReadonlySet<string>): boolean {
  return [...a].filter((word) => b.has(word)).length >= SAME_SENSE * Math.min(a.size, b.size);
}

/** A definition with its merit. */
export interface Rated {
  readonly definition: Definition;
  readonly merit: number;
}

/** Tells any two different definitions apart, so that ties never fall to the order of the input. */
const identity = ({ source, sentence, term, definition, hypernym, language }: Definition): string =>
  [source, sentence, term.start, term.end, definition.start, definition.end, hypernym?.text, language].join('\0');

/** The best definition, then the best of each other sense. Repeats and paraphrases count once. */
export function chooseSenses(definitions: readonly Definition[], rate: (definition: Definition) => number): Rated[] {
  const rated = definitions
    .map((definition) => ({ definition, merit: rate(definition) }))
    .sort((a, b) => b.merit - a.merit || compareText(identity(a.definition), identity(b.definition)));
  const chosen: (Rated & { words: Set<string> })[] = [];
  for (const candidate of rated) {
    if (chosen.length > MAX_SENSES || (chosen.length > 0 && candidate.merit < MIN_SENSE_MERIT)) break;
    const words = wording(candidate.definition.definition.text);
    if (!chosen.some((other) => isSameSense(other.words, words))) chosen.push({ ...candidate, words });
  }
  return chosen;
}
