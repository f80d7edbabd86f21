/** What the analyser's tags and trees say of a laid-out pair. Only the labels of Universal Dependencies are read. */
import type { AnalysedWord } from '../syntax/analysis.js';

type Words = readonly AnalysedWord[];

/** `X` is a Latin name in Chinese, and `PRON` the "anything" of "anything that floats". */
const NOMINAL_TAGS = ['NOUN', 'PROPN', 'X', 'PRON'];
/** The arguments of a predicate, and the conjunction that opens its clause. */
const IN_A_CLAUSE = /^(?:[nc]subj|expl|i?obj|ccomp|mark)/;

const has = (words: Words, ...tags: string[]): boolean => words.some(({ tag }) => tags.includes(tag));

/** Whether a gloss is a noun phrase or a bare adjective phrase: neither an instruction nor a sentence with its own subject. */
export function readsAsPhrase(words: Words): boolean {
  const root = words.findIndex(({ head }) => head === 0);
  const dependents = words.filter(({ head }) => head === root + 1);
  if (root < 0 || has(dependents, 'ADP') || dependents.some(({ relation }) => IN_A_CLAUSE.test(relation))) return false;
  if (words[root].tag === 'ADJ') return !has(dependents, 'AUX');
  // An adjective may take an open complement, as in "unable to move", and a noun may not.
  if (dependents.some(({ relation }) => relation === 'xcomp')) return false;
  // A Chinese suffix, such as the 器 of 服务器, heads its noun.
  return NOMINAL_TAGS.includes(words[root].tag) || (words[root].tag === 'PART' && dependents.includes(words[root - 1]));
}

/** Whether a head is a sentence or an instruction. A verb is not enough: in so few words, nouns are mistagged as verbs. */
export function isClause(words: Words): boolean {
  return has(words, 'VERB', 'AUX') && has(words, 'PRON', 'DET');
}

/** Whether a head points ("this function"), counts ("step two") or links ("for now", "however"), and so names nothing. */
export function isPointer(words: Words): boolean {
  return has(words.slice(0, 1), 'DET', 'ADP', 'CCONJ', 'SCONJ', 'ADV') || has(words, 'PRON', 'NUM');
}
