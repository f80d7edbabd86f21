/** Keeps the laid-out pairs that look like definitions from their characters alone, so that only those are parsed. */
import { abbreviates } from '../terms/fold.js';
import { type Span, spanAt } from '../text/document.js';
import { CJK, MAX_HEAD_LENGTH, type Pair } from './layout.js';
import { trimmed } from './trimming.js';

/** A pair that has the form of a definition. */
export interface Candidate {
  readonly pair: Pair;
  /** Head and gloss, joined. */
  readonly sentence: string;
  readonly term: Span;
  readonly gloss: Span;
  /** The gloss without the words that only lead to it, as "A cache is" does. */
  readonly core: Span;
  /** Whether the term abbreviates the core. */
  readonly isLongForm: boolean;
}

const MAX_TERM_WORDS = 6;
const MAX_CJK_TERM_LENGTH = 24;
const MIN_CJK_GLOSS_LETTERS = 6;

const NUMBERING = /^(?:[•・*-]\s?|\(?(?:\d{1,3}(?:\.\d{1,3})*|[a-z])[.)] |\d{1,3}(?:\.\d{1,3})+ )/;
/** A head's term: no numbering, article, quotes, bracketed remark or closing mark. */
const HEAD = /^((?:(?:An?|The|an?|the) (?=\S\S))?["“「『【]?)(.+?)["”」』】]?(?:\s?[(（][^()（）]+[)）])?\s?[:：.¶]?$/;
/** Options, calls, paths, addresses, citations, dates, identifiers and the punctuation of sentences. */
const CODE =
  /^[^\p{L}\d.]|^[\d\s.,:/-]+(?:$| )|[=<>{}[\]|\\$@*_?!？！。、，;:："“”]|\/.*\/|\d\.\d|\b\d{4}|, |^[a-z]{2,}[A-Z][a-z]/u;
/** Manuals of systems explain directories as they do terms. */
const DIRECTORY = /^(?:\/[a-z]+){1,3}$/;
const COMMAND_OR_FILE = / -|[()]|^[a-z][\w-]*\.[a-z]{1,4}$|^[CM]-[a-z]\b/;
const ADMONITION =
  /^(?:(?:note|tip|hint|warning|caution|important|example|see(?: also)?)s?|注意?|注記|備考|备注|警告|重要|ヒント|提示|示?例|例如|参[考照见])\s?\d*$/i;
/** A question, a cross-reference, an address, or the dots of a table of contents. */
const NO_GLOSS = /[?？]$|^(?:see|cf\.?) |^\S*:\/\/|\.{4}|(?:\. ){4}/i;

/** What follows the term where its gloss repeats it. */
const COPULA =
  /^["”」]?(?:\s?[(（][^()（）]+[)）])?(?: (?:is defined as|is|are|means|refers? to) |\s?(?:と?は|是指|指的是|是)[、，]?\s?)/;
/** Words that stand for the term and its copula. 指 is "refers to" unless it starts a longer word. */
const FILLER =
  /^(?:(?:It|These|This(?! section| chapter| page| document)(?: [a-z]+){0,2}) (?:is|are|contains|specifies|represents|means|refers to) |[Mm]eans |[Rr]efers to |\((?:n|v|adj|noun|verb)\.?\) |是?指(?:的是|(?![定向示令针針标標])))/;

function hasFormOfTerm(name: string, inGlossary: boolean): boolean {
  if (CODE.test(name.replace(DIRECTORY, 'a')) || ADMONITION.test(name)) return false;
  if (!inGlossary && COMMAND_OR_FILE.test(name)) return false;
  return CJK.test(name)
    ? name.length <= MAX_CJK_TERM_LENGTH
    : name.length > 1 && name.split(' ').length <= MAX_TERM_WORDS;
}

/** Names, titles, values and code have few words in lower case. */
function hasFormOfGloss(text: string): boolean {
  if (NO_GLOSS.test(text)) return false;
  if (CJK.test(text)) return (text.match(/\p{L}/gu)?.length ?? 0) >= MIN_CJK_GLOSS_LETTERS;
  const words = text.split(' ');
  const small = words.filter((word) => /^[\p{Ll}\p{Lo}][\p{Ll}\p{Lo}\p{M}-]*[,.;]?$/u.test(word));
  return words.length >= 3 && small.length >= Math.max(2, words.length / 3);
}

/** The length of "A cache is " in a gloss of "cache" that starts so. */
function restatementLength(name: string, gloss: string): number | undefined {
  const start = /^(?:(?:An?|The) )?["“「]?/.exec(gloss)?.[0].length ?? 0;
  if (gloss.slice(start, start + name.length).toLowerCase() !== name.toLowerCase()) return undefined;
  const copula = COPULA.exec(gloss.slice(start + name.length));
  return copula ? start + name.length + copula[0].length : undefined;
}

/** The term and defining words of a pair, unless either looks like something else. */
export function candidateOf(pair: Pair): Candidate | undefined {
  const { layout, head, separator, inGlossary } = pair;
  if (head.length > MAX_HEAD_LENGTH || /\w\(/.test(head)) return undefined;
  const numbering = NUMBERING.exec(head)?.[0].length ?? 0;
  const [, lead, name] = HEAD.exec(head.slice(numbering)) ?? [];
  if (!name || !hasFormOfTerm(name, inGlossary)) return undefined;
  const restated = restatementLength(name, pair.gloss);
  // Below a heading, a line with no stop is a caption, and a sentence that names the term is for the model to judge.
  const isBelowHeading = layout === 'section' && pair.blocks[0] !== pair.blocks[1];
  if (!inGlossary && isBelowHeading && (restated || !/[.。．]\S{0,5}$/.test(pair.gloss))) return undefined;
  if (!inGlossary && /[:：]$/.test(pair.gloss)) return undefined;
  const sentence = head + separator + pair.gloss;
  const from = (skipped: number): Span =>
    trimmed(spanAt(sentence, head.length + separator.length + skipped, sentence.length));
  const core = from(restated ?? FILLER.exec(pair.gloss)?.[0].length ?? 0);
  const isLongForm = abbreviates(name, core.text);
  if (!isLongForm && !hasFormOfGloss(core.text)) return undefined;
  const term = spanAt(sentence, numbering + lead.length, numbering + lead.length + name.length);
  return { pair, sentence, term, gloss: from(0), core, isLongForm };
}
