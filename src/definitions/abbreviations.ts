/** Pairs abbreviations with their long forms, after Schwartz and Hearst (2003). */
import { type Span, spanAt } from '../text/document.js';

/** An abbreviation and what it stands for. */
export interface Abbreviation {
  /** Such as `WAL`. */
  readonly short: Span;
  /** Such as `write-ahead log`. */
  readonly long: Span;
}

/** No long form is longer, which bounds the work at each bracket. */
const MAX_LONG_LENGTH = 100;

const SHORT = String.raw`[A-Za-z\d][A-Za-z\d&/.+-]{0,8}[A-Za-z\d+]`;
const IS_SHORT = new RegExp(`^${SHORT}\\.?$`);
const SHORT_AT_END = new RegExp(`(?<![\\w&/.+-])(${SHORT})["”」』]?\\s?$`);
const LINKS = /[(（]([^()（）]{2,100})[)）]|,? (or|abbreviated(?: as| to)?|short for|(?:which )?stands for) /g;
const SHORT_AFTER_LINK = new RegExp(`^(?:(?:simply|just) )?["“]?(${SHORT})["”]?(?=[,.;:)]| for short|$)`);
/** What may stand in brackets before the name itself. */
const LEAD_IN =
  /^\s*(?:(?:or|also|the|an?|aka|hereafter|hereinafter|abbreviated(?: as| to)?|short for|known as|called),? |(?:以下|略称|略して|[简簡][称稱]|[缩縮][写寫][为為]?|英[语語文]?)[、，:：\s]*)*["“「『]?/i;
const NAME_END = /["”」』]?(?:[,;，、；].*| for short|と略す.*|という.*)?\s*$/;
const CLAUSE_BREAK = /[;:()（）[\]"“”!?=。、，]|\. /g;
const FUNCTION_WORD = /^(?:an?|the|of|and|or|for|in|on|to|by|with|at|as|from|de)$/i;
const VERB = /^(?:is|are|was|were|be|has|have|that|which|can|may|must|will|should|if|when|see|this|it)$/;
const CJK = /[\p{Script=Han}\p{Script=Katakana}ー]/u;
const CJK_NAME_AT_END = /[\p{Script=Han}\p{Script=Katakana}ー・]{2,}(?=["”」』]?\s?$)/u;
const CJK_NAME = /^[\p{Script=Han}\p{Script=Katakana}ー・]{2,24}$/u;
/** Chinese has no spaces or kana to show where a name starts; these words end what comes before one. */
const CHINESE_LEAD =
  /^.*(?:[的是了和与與或及在由把被将將从從]|[称稱][为為]|使用|采用|採用|通[过過]|包括|一[个個种種]|所[谓謂])/;

/** Two capitals at least, and no more small letters than a plural or `mRNA` needs. */
function isShortForm(text: string): boolean {
  if (!IS_SHORT.test(text)) return false;
  const capitals = text.replace(/[^A-Z]/g, '').length;
  return capitals >= 2 && text.replace(/[^a-z]/g, '').length <= capitals;
}

const lettersOf = (short: string): string => short.replace(/(?<=[A-Z])s$|[^A-Za-z\d]/g, '').toLowerCase();

/** Whether a word is shortened to this letter: its first, or the x of "extensible". */
const gives = (word: string, letter: string): boolean =>
  word[0]?.toLowerCase() === letter || (letter === 'x' && /^ex/i.test(word));

/** Where the fewest last words of `text` start whose initials, function words aside, are `letters`; else -1. */
function matchInitials(letters: string, text: string): number {
  let letter = letters.length - 1;
  for (const { 0: word, index } of [...text.matchAll(/[\p{L}\d'’]+/gu)].reverse()) {
    const isFunctionWord = FUNCTION_WORD.test(word);
    if (!gives(word, letters[letter]) || (letter === 0 && isFunctionWord)) {
      if (!isFunctionWord) return -1;
    } else if (letter-- === 0) return index;
  }
  return -1;
}

/** Schwartz and Hearst's match: the letters in order from the right, the first at the start of a word. */
function matchLetters(letters: string, text: string): number {
  let at = text.length;
  for (let letter = letters.length - 1; letter >= 0; letter--) {
    do at--;
    while (
      at >= 0 &&
      (text[at].toLowerCase() !== letters[letter] || (letter === 0 && /[\p{L}\d-]/u.test(text[at - 1] ?? '')))
    );
    if (at < 0) return -1;
  }
  return at;
}

/** Where the long form of `short` that ends `text` starts, or -1. */
function longFormStart(short: string, text: string): number {
  const letters = lettersOf(short);
  const initials = matchInitials(letters, text);
  const start = initials >= 0 ? initials : matchLetters(letters, text);
  if (start < 0 || text.length - start <= short.length + 2 || /_|\w\.\w\w|['’]s$/.test(text.slice(start))) return -1;
  const words = text.slice(start).split(' ');
  const content = words.filter((word) => !FUNCTION_WORD.test(word));
  if (FUNCTION_WORD.test(words[0]) || FUNCTION_WORD.test(words[words.length - 1])) return -1;
  if (content.length > letters.length || words.some((word) => VERB.test(word) || word === short)) return -1;
  // A word that gives the abbreviation no letter belongs to the sentence, not to the name.
  const idle = content.filter((word) => ![...letters].some((letter) => gives(word, letter)));
  return idle.length === 0 ? start : -1;
}

/** Whether `long`, from its first word to its last, is what `short` stands for. */
export function abbreviates(short: string, long: string): boolean {
  return long.length <= MAX_LONG_LENGTH && isShortForm(short) && longFormStart(short, long) === 0;
}

/** The letters with which an English word may start, by the first katakana of its loan. */
const INITIALS = Object.entries({
  アイウエオ: 'AEIOUWXYH',
  カキクケコ: 'CKQX',
  ガギグゲゴ: 'G',
  サシスセソ: 'SCT',
  ザジズゼゾ: 'ZJGXD',
  タチツテト: 'TC',
  ダヂヅデド: 'D',
  ナニヌネノ: 'NK',
  ハヒフヘホ: 'HFPW',
  バビブベボヴ: 'BV',
  パピプペポ: 'P',
  マミムメモ: 'M',
  ヤユヨ: 'YUE',
  ラリルレロ: 'LRW',
  ワ: 'WO',
});

/** Whether each run of katakana starts with the sound of a letter, in order, and a name's first word with the first. */
function soundsLike(letters: string, name: string): boolean {
  let next = 0;
  for (const { 0: run, index } of name.matchAll(/[ァ-ヺ][ァ-ヺー・]*/g)) {
    const initials = INITIALS.find(([kana]) => kana.includes(run[0]))?.[1] ?? '';
    const from = index === 0 ? 0 : Math.max(next, 1);
    const at = [...letters].findIndex((letter, place) => place >= from && initials.includes(letter));
    if (at < 0 || (index === 0 && at > 0)) return false;
    next = at + 1;
  }
  return true;
}

/**
 * Whether a Japanese or Chinese name can be what `short` stands for. Its loanwords must fit the letters, and it must
 * be long enough: a letter takes a Han character at least, or about three katakana.
 */
function translates(short: string, name: string): boolean {
  if (!CJK_NAME.test(name) || !/^[a-z]?[A-Z][A-Z\d/-]{0,4}[A-Z]$/.test(short)) return false;
  const letters = short.replace(/[^A-Z]/g, '');
  const han = name.replace(/\P{Script=Han}/gu, '').length;
  return han + (name.length - han) / 2.8 >= letters.length && soundsLike(letters, name);
}

/** The long form of `short` that ends at `end`, but for a space or closing quote. */
function longFormBefore(text: string, end: number, short: string): Span | undefined {
  let from = Math.max(0, end - MAX_LONG_LENGTH);
  const before = text.slice(from, end).replace(/["”」』]?\s?$/, '');
  const to = from + before.length;
  if (CJK.test(before.slice(-1))) {
    const run = CJK_NAME_AT_END.exec(before)?.[0] ?? '';
    const name = /[ぁ-ヺ]/.test(before) ? run : run.replace(CHINESE_LEAD, '');
    const isPartial = /[ぁ-ヺ]/.test(before) && /[A-Za-z\dな] ?$/.test(before.slice(0, -name.length));
    return !isPartial && translates(short, name) ? spanAt(text, to - name.length, to) : undefined;
  }
  const lastBreak = [...before.matchAll(CLAUSE_BREAK)].pop();
  if (lastBreak) from += lastBreak.index + lastBreak[0].length;
  const start = longFormStart(short, text.slice(from, to));
  return start < 0 ? undefined : spanAt(text, from + start, to);
}

function shortFormBefore(text: string, end: number): Span | undefined {
  const from = Math.max(0, end - 16);
  const match = SHORT_AT_END.exec(text.slice(from, end));
  if (!match || !isShortForm(match[1])) return undefined;
  return spanAt(text, from + match.index, from + match.index + match[1].length);
}

/** "long form (SF)", "SF (long form)" and "長い形（Long Form, SF）". */
function pairAtBracket(text: string, open: number, inside: string): Abbreviation | undefined {
  const lead = LEAD_IN.exec(inside)?.[0].length ?? 0;
  const name = spanAt(text, open + 1 + lead, open + 1 + lead + inside.slice(lead).search(NAME_END));
  if (isShortForm(name.text)) {
    const long = longFormBefore(text, open, name.text);
    return long && { short: name, long };
  }
  const before = shortFormBefore(text, open);
  if (before && (abbreviates(before.text, name.text) || translates(before.text, name.text)))
    return { short: before, long: name };
  const last = shortFormBefore(text, open + 1 + inside.length);
  if (!last || last.start <= name.end) return undefined;
  const outside = longFormBefore(text, open, last.text);
  if (abbreviates(last.text, name.text)) return { short: last, long: outside ?? name };
  return outside && /[简簡][称稱]|略|[缩縮][写寫]/.test(inside) ? { short: last, long: outside } : undefined;
}

/** "long form, or SF," and "SF stands for long form". */
function pairAtWords(text: string, start: number, end: number): Abbreviation | undefined {
  const after = text.slice(end, end + MAX_LONG_LENGTH);
  const named = SHORT_AFTER_LINK.exec(after);
  if (named && isShortForm(named[1])) {
    const at = end + named[0].indexOf(named[1]);
    const long = longFormBefore(text, start, named[1]);
    if (long) return { short: spanAt(text, at, at + named[1].length), long };
  }
  const short = shortFormBefore(text, start);
  if (!short) return undefined;
  const lead = LEAD_IN.exec(after)?.[0].length ?? 0;
  const rest = after.slice(lead).split(/[,.;:()"”]/, 1)[0];
  const wordEnds = [...rest.matchAll(/\S(?= |$)/g)].map(({ index }) => index + 1);
  const letters = lettersOf(short.text);
  const length = wordEnds.find((to) => matchInitials(letters, rest.slice(0, to)) === 0) ?? rest.trimEnd().length;
  if (!abbreviates(short.text, rest.slice(0, length))) return undefined;
  return { short, long: spanAt(text, end + lead, end + lead + length) };
}

/** Every abbreviation that a text spells out, in order. Linear in the text's length. */
export function findAbbreviations(text: string): Abbreviation[] {
  if (!/[A-Z][a-z\d&/.+-]{0,2}[A-Z]/.test(text)) return [];
  const found: Abbreviation[] = [];
  for (const { 0: link, 1: inside, index } of text.matchAll(LINKS)) {
    const pair = inside ? pairAtBracket(text, index, inside) : pairAtWords(text, index, index + link.length);
    if (pair) found.push(pair);
  }
  return found;
}

/** The term's abbreviation, or its long form if the term is the abbreviation, where the sentence gives one. */
export function aliasOf(sentence: string, term: Span): Span | undefined {
  for (const { short, long } of findAbbreviations(sentence)) {
    if (short.text === term.text) return long;
    // Where a Japanese or Chinese name starts is a guess, which the term overrules.
    if (long.end === term.end && (long.start === term.start || CJK.test(long.text))) return short;
  }
  return undefined;
}
