/** How well a definition would serve in a glossary, as far as its wording shows. */
import type { Definition } from '../definitions/definition.js';
import { isGeneric } from './termhood.js';

const SURE_SCORE = 0.7;
const SOUND_MERIT = 0.45;

const CJK = /[ぁ-ヺ\u3400-\u9fff]/;
/** Closing quotes, and a remark in brackets or between commas. */
const AFTER_TERM = /^["”’」』]?(?: ?[(（][^()（）]*[)）])?(?:, (?:or|also|sometimes)[^,]*,)?/;
const NAMING =
  /\b(?:called|termed|known as|referred to as|defined? as|means|refers? to|we (?:call|say)|stands for)\b|とは|と呼|とい[いう]|是指|[称稱][为為]|叫做/;
const COPULA = /^ (?:is|are)(?: (?:simply|just|essentially|basically))? $|^\s?(?:は|是)[、，]?\s?$/;
/** The subject goes on after the term: "A log or journal is". */
const LATE_COPULA = /^ [^,]{1,30} (?:is|are) $/;
const SUBJECT_LEAD = /^(?:(?:an?|the) )?(?:(?:term|word) )?["“‘「『]?$/i;
/** "In SQLite, a page is…" limits a definition's field; "If it fails, a page is…" limits it to a case. */
const FIELD_LEAD =
  /^(?:in|for|within) (?!this|that|these|such|which|all|most|some|example)[^,]{1,40}, (?:(?:an?|the) )?["“]?$/i;

const NOT_A_KIND =
  /^(?:not|also|only|just|another|other|such|this|these|those|it|they|that|there|is|are|was|were|has|have|in|on|at|to|for|from|with|by|as|if|and|but|or|see|except|[a-z]{4,}ly|[a-z]+[^e]ed (?:by|in|to|at|on|as|with|when))\b/i;
const OPINION =
  /^(?:an?|the|one) (?:very |most |more )?(?:well-\w+|rich|powerful|handy|good|great|bad|best|better|important|useful|popular|common|convenient|excellent|easy|easiest|simpler|same|only|possible|preferred|recommended|example|exception|special case|no-op|bit|little|lot)\b/i;
const POINTER = /\b(?:following|as follows|below|above|previous|this|these|here)\b|以下|次の|上記|如下/i;
const REQUIREMENT = /^(?:(?!\b(?:that|which|who)\b).)*? (?:must|should|may|if) /;
const REDIRECTION = /^(?:an? |the )?(?:(?:old|former|other) name|obsolete|deprecated)\b/i;
/** A manual's glossary is of its concepts, more than of the firms that it mentions. */
const BUSINESS = /^an? (?:\S+ ){0,3}(?:company|corporation|firm)\b/;
const CUT_SHORT = /(?:[:：,]| (?:an?|the|of|and|or|to|for|with|that|is|either)|[ぁ-ゖ](?<!こと|もの))$/;
/** A letter or placeholder that stands for a value, as in "the name of database X". */
const VARIABLE = / [B-HJ-Z]\d?(?=[ .,]|$)(?<! C)|<[a-z]+>/;
/** What it announces is not there to read. */
const ANNOUNCEMENT = /\bthe following(?: \w+)?$/;
/** It runs on into the definition of another term. */
const RUN_ON = / and (?:an? |the )?\S+ (?:means|refers to) /;

const between = ({ sentence, term, definition }: Definition): string =>
  sentence.slice(term.end, Math.max(term.end, definition.start)).replace(AFTER_TERM, '');

/** Whether a list, table or heading states it, as "Term: text", or a clause does. */
export const isListed = (found: Definition): boolean => found.origin === 'list' || isDeclared(found);

/** Whether a document's own glossary or a legal clause states it. */
export const isDeclared = ({ origin }: Definition): boolean => origin === 'glossary' || origin === 'clause';

/** Whether it speaks of one occasion, as "The result is a list" does, and so defines nothing. */
export function isOccasional(definition: Definition): boolean {
  const { sentence, term } = definition;
  const before = sentence.slice(Math.max(0, term.start - 8), term.start);
  return (
    definition.origin !== 'clause' &&
    isGeneric(term.text) &&
    /\b(?:the|this|that|its) $/i.test(before) &&
    !NAMING.test(sentence)
  );
}

/** How surely the sentence's frame is one of definition. */
function frame(definition: Definition): number {
  const { sentence, term } = definition;
  const before = sentence.slice(0, term.start);
  const link =
    definition.definition.start < term.start
      ? sentence.slice(definition.definition.end, term.start)
      : between(definition);
  if (isListed(definition) || (link.length < 40 && NAMING.test(link))) return 1;
  if (!COPULA.test(link))
    return LATE_COPULA.test(link) && SUBJECT_LEAD.test(before) ? (link.startsWith(' or ') ? 1 : 0.75) : 0.5;
  if (SUBJECT_LEAD.test(before)) return /^the /i.test(before) && /^\p{Ll}+$/u.test(term.text) ? 0.8 : 1;
  return FIELD_LEAD.test(before) ? 0.9 : 0.6;
}

/** Whether the sentence presents its term as new, as `A keel is`, `the "keel"` and `called a keel` do. */
export function introduces(definition: Definition): boolean {
  const before = definition.sentence.slice(0, definition.term.start);
  return /(?:\ban? |["“「『])$/i.test(before) || NAMING.test(definition.sentence) || isDeclared(definition);
}

function isBalanced(text: string): boolean {
  const count = (marks: RegExp): number => text.match(marks)?.length ?? 0;
  return count(/[(（「“]/g) === count(/[)）」”]/g) && count(/"/g) % 2 === 0;
}

/** From 0 to 1: the model's confidence, less for words that cannot stand alone as "a kind of thing that…". */
export function merit(found: Definition): number {
  const { text } = found.definition;
  if (isDeclared(found)) return found.score;
  const isCjk = CJK.test(text);
  const length = isCjk ? text.length / 2.5 : text.split(' ').length;
  const opening = ` ${text.toLowerCase().split(' ', 4).join(' ')} `;
  const flaws = [
    // A title or a caption.
    !isListed(found) && !/[.!;:。．]\W*$/.test(found.sentence) && 0.6,
    opening.includes(` ${found.term.text.toLowerCase()} `) && 0.6,
    length < 3 ? 0.4 : length < 5 && (isListed(found) ? 0.8 : 0.6),
    length > 50 && 0.8,
    !isCjk && !isListed(found) && !/^(?:an?|any|one) /i.test(text) && (/^the /i.test(text) ? 0.9 : 0.75),
    NOT_A_KIND.test(text) && 0.4,
    OPINION.test(text) && 0.5,
    POINTER.test(text) && 0.7,
    VARIABLE.test(text) && 0.7,
    (ANNOUNCEMENT.test(text) || RUN_ON.test(text)) && 0.5,
    REQUIREMENT.test(text) && 0.7,
    REDIRECTION.test(text) && 0.5,
    BUSINESS.test(text) && 0.7,
    (CUT_SHORT.test(text) || !isBalanced(text)) && 0.6,
  ];
  return flaws.reduce((product: number, flaw) => product * (flaw || 1), found.score * frame(found));
}

/** Whether the model is sure of it, or has doubts that flawless wording outweighs. */
export const isSound = (found: Definition): boolean =>
  found.score >= SURE_SCORE || (!isListed(found) && merit(found) >= SOUND_MERIT);
