/** Chooses among a term's definitions. */
import type { Definition } from '../definitions/definition.js';
import { compareText } from './tally.js';

/** Definitions that share this much of the shorter one's wording say the same. */
const SAME_SENSE = 0.6;
/** Below this, a further definition is more often a remark than a sense. */
const MIN_SENSE_MERIT = 0.4;
const MAX_SENSES = 5;

const CJK = /[ぁ-ヺ\u3400-\u9fff]/;
const NAMING =
  /\b(?:called|termed|known as|referred to as|defined? as|means|refers to|we (?:call|say))\b|とは|と呼|とい[いう]|是指|[称稱][为為]|叫做/;
const NOT_A_KIND =
  /^(?:not|also|only|just|another|other|such|this|these|those|it|they|that|there|is|are|was|were|has|have|in|on|at|to|for|from|with|by|as|if|and|but|or|see|except)\b/i;
const OPINION =
  /^(?:an?|the) (?:very |most |more )?(?:good|great|bad|best|better|important|useful|popular|convenient|excellent|easy|easiest|same|only|example|exception|bit|little|lot)\b/i;
const POINTER = /\b(?:following|as follows|below|above|this|these|here)\b|[:：]$|以下|次の|上記|如下/i;

/**
 * How well a definition would serve in a glossary, from 0 to 1: the model's confidence, less for one that cannot stand
 * alone as a phrase of the form "a kind of thing that…".
 */
export function merit({ term, definition: { text }, sentence, score, alias }: Definition): number {
  const isCjk = CJK.test(text);
  const length = isCjk ? text.length / 2.5 : text.split(' ').length;
  const isSubject = /^(?:[^,]{0,40}, )?(?:an?|the)? ?(?:term )?["“「『]?$/i.test(sentence.slice(0, term.start));
  const flaws = [
    length < 3 ? 0.3 : length < 5 && 0.7,
    length > 50 && 0.8,
    text === alias?.text && 0.6,
    !isSubject && !NAMING.test(sentence) && 0.6,
    !isCjk && !/^(?:an?|any) /i.test(text) && (/^the /i.test(text) ? 0.9 : 0.7),
    NOT_A_KIND.test(text) && 0.4,
    OPINION.test(text) && 0.5,
    POINTER.test(text) && 0.7,
  ];
  return flaws.reduce((product: number, flaw) => product * (flaw || 1), score);
}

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
