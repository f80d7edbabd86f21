/**
 * Writes wrappers as regular expressions over characters. A wrapper compares folded words, which a `RegExp` cannot do,
 * so each side lists the spellings that were seen around its mentions.
 */
import { entryOf } from '../../runtime/collections.js';
import { SEGMENTED_LANGUAGES } from '../../syntax/shipped.js';
import { type Mention, sentenceOf, textOf } from './passages.js';
import { PUNCTUATION } from './words.js';
import { MAX_WORDS, wrapperKey } from './wrappers.js';

const LETTER = String.raw`[\p{L}\p{M}\p{N}]`;
const PLAIN_WORD = new RegExp(`^${LETTER}+$`, 'u');
const INITIALS = [/^\p{Lu}/u, /^\p{Ll}/u];
/** In Japanese and Chinese no space shows where a word ends, so a mention is limited in characters. */
const MAX_UNSPACED_LENGTH = 2 * MAX_WORDS;

/** What was seen of one wrapper. The two sides are sources of regular expressions, and the mentions plain text. */
interface Seen {
  readonly lefts: Set<string>;
  readonly rights: Set<string>;
  readonly mentions: Set<string>;
  isUnspaced: boolean;
  expression?: RegExp;
}

/** Gathers the mentions of every wrapper, and then gives its expression. */
export class Expressions {
  readonly #seen = new Map<string, Seen>();

  /** Notes a mention, and returns the key of the wrapper around it. */
  add(mention: Mention): string {
    const key = wrapperKey(mention);
    const seen = entryOf(
      this.#seen,
      key,
      (): Seen => ({ lefts: new Set(), rights: new Set(), mentions: new Set(), isUnspaced: false }),
    );
    for (const left of leftsOf(mention)) seen.lefts.add(left);
    for (const right of rightsOf(mention)) seen.rights.add(right);
    seen.mentions.add(textOf(mention));
    seen.isUnspaced ||= SEGMENTED_LANGUAGES.includes(mention.passage.language);
    return key;
  }

  /** Call it after the last `add`. The sides are lookarounds, so that contexts may overlap, as they do in a list. */
  get(key: string): RegExp {
    const seen = this.#seen.get(key) as Seen;
    seen.expression ??= new RegExp(`(?<=${anyOf(seen.lefts)})(${mentionPattern(seen)})(?=${anyOf(seen.rights)})`, 'mu');
    return seen.expression;
  }
}

/** Matches this text, with any white space for its own. */
const literal = (text: string): string => text.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&').replace(/\s+/g, '\\s+');

/** The longest first, so that `C++` is tried before `C+`. */
const anyOf = (patterns: Iterable<string>): string =>
  [...patterns].sort((a, b) => b.length - a.length || (a < b ? -1 : 1)).join('|');

/** `\b` if it holds at this offset, so that `to` does not match the end of `into`. */
const wordEdge = (text: string, inside: number, outside: number): string =>
  /\w/.test(text.charAt(inside)) && !/\w/.test(text.charAt(outside)) ? '\\b' : '';

/** The last character that is not white space, with the white space after it. */
function lastCharacterOf(text: string): string {
  const end = text.trimEnd().length;
  return end === 0 ? '' : [...text.slice(Math.max(0, end - 2), end)].at(-1) + text.slice(end);
}

/** The two tokens before a mention. A sentence's start is that of a line, or the end of the sentence seen before it. */
function leftsOf(mention: Mention): string[] {
  const [{ starts }, sentence] = [mention.passage, sentenceOf(mention)];
  const { text } = sentence.origin.block;
  const start = starts[Math.max(sentence.from, mention.from - 2)];
  const left = text.slice(start, starts[mention.from]);
  if (mention.from - 2 >= sentence.from) return [wordEdge(text, start, start - 1) + literal(left)];
  const before = lastCharacterOf(text.slice(0, start));
  return [`^\\s*${literal(left)}`, ...(before ? [literal(before + left)] : [])];
}

/** The punctuation mark or the two tokens after a mention. A sentence's end is treated as its start is. */
function rightsOf(mention: Mention): string[] {
  const [{ ends, shapes }, sentence] = [mention.passage, sentenceOf(mention)];
  const { text } = sentence.origin.block;
  const to = mention.to + (shapes[mention.to] === PUNCTUATION ? 1 : 2);
  const end = ends[Math.min(sentence.to, to) - 1];
  const right = text.slice(ends[mention.to - 1], end);
  if (to <= sentence.to) return [literal(right) + wordEdge(text, end - 1, end)];
  const after = /^\s*\S/u.exec(text.slice(end))?.[0];
  return [`${literal(right)}\\s*$`, ...(after ? [literal(right + after)] : [])];
}

/** The fewest words that complete the wrapper. Words with punctuation in them, such as `C++`, are listed as seen. */
function mentionPattern({ mentions, isUnspaced }: Seen): string {
  const phrases = [...mentions].map((mention) => mention.split(/\s+/));
  const most = (lists: readonly { length: number }[], least: number): number =>
    lists.reduce((longest, { length }) => Math.max(longest, length), least);
  const words = [...new Set(phrases.flat())];
  const plain = LETTER + (isUnspaced ? `{1,${most(words, MAX_UNSPACED_LENGTH)}}?` : '+?');
  const marked = words.filter((word) => !PLAIN_WORD.test(word)).map(literal);
  const word = marked.length > 0 ? `(?:${anyOf(marked)}|${plain})` : plain;
  const initial = INITIALS.find((it) => phrases.every(([first]) => it.test(first)));
  const inCase = initial ? `(?=${initial.source.slice(1)})` : '';
  return `${inCase}${word}(?:\\s+${word}){0,${most(phrases, MAX_WORDS) - 1}}?`;
}
