/** Tokenizes texts in place, so that the tokens' offsets lead back into the user's own characters. */
import { BULLET } from '../sources/markup/text.js';
import { blockLanguage } from '../text/batches.js';
import { documentLanguage } from '../text/language.js';
import { SPACE_BEFORE } from '../text/token-buffer.js';
import { firstAtOrAfter, sentenceRange, type TokenBatch, TokenBatchBuilder } from '../text/tokens.js';

/** A run of a text that no mention leaves: a paragraph, or an item of a list. It may hold hard wraps. */
interface Passage {
  /** Its text's position among those that were tokenized. */
  readonly owner: number;
  /** Where it starts in that text. */
  readonly offset: number;
}

/**
 * The passages of one language. Each is one sentence to the core, since a name such as `Yahoo! Japan` may hold what
 * looks like a sentence's end.
 */
export interface PassageBatch extends TokenBatch {
  readonly passages: readonly Passage[];
}

const LINE_BREAK = String.raw`(?:\r\n|\r(?!\n)|\n)`;
/** A line break before a blank line or a list marker, or a break between pages or paragraphs. */
const PASSAGE_END = new RegExp(
  String.raw`${LINE_BREAK}(?=[^\S\r\n]*(?:[\r\n]|${BULLET.source.slice(1)}))|[\f\u2029]`,
  'g',
);
/** The end of a line within a word, up to the word's second part. */
const HYPHENATION = new RegExp(String.raw`[-‐\u00ad](?<=\p{L}.)[ \t]*${LINE_BREAK}[ \t]*(?=\p{Ll})`, 'gu');

/**
 * A hyphen between two words. One before a digit or beside a single letter is within a name: `IL-2`, `e-mail`. So is that
 * of `start-ups`, since the core folds no plural of three letters by itself.
 */
const COMPOUND_HYPHEN = /[-‐‑](?<=[\p{L}\d]{2}.)(?=\p{L}{2}(?!s\b))/gu;

function passagesOf(text: string): { kind: 'paragraph'; text: string; offset: number }[] {
  const passages: ReturnType<typeof passagesOf> = [];
  for (let offset = 0; offset < text.length; ) {
    PASSAGE_END.lastIndex = offset;
    const end = PASSAGE_END.test(text) ? PASSAGE_END.lastIndex : text.length;
    const passage = text.slice(offset, end);
    if (passage.trim() !== '') passages.push({ kind: 'paragraph', text: passage, offset });
    offset = end;
  }
  return passages;
}

/** The offsets on both sides of each hyphen of a compound, so that `Ohio` is a word in `Ohio-based`. */
function compoundCuts(text: string): number[] {
  const cuts: number[] = [];
  while (COMPOUND_HYPHEN.test(text)) cuts.push(COMPOUND_HYPHEN.lastIndex - 1, COMPOUND_HYPHEN.lastIndex);
  return cuts;
}

/** Takes the space out of each word that a line's end parts, so that `photo-` and `synthesis` spell one name. */
function joinHyphenated(batch: TokenBatch): void {
  batch.texts.forEach((text, sentence) => {
    for (let found = HYPHENATION.exec(text); found; found = HYPHENATION.exec(text)) {
      const token = firstAtOrAfter(batch.starts, HYPHENATION.lastIndex, ...sentenceRange(batch, sentence));
      batch.tokens.flags[token] &= ~SPACE_BEFORE;
    }
  });
}

/** One batch for each language of the texts. Without `language`, it is detected as the index detects it. */
export function tokenizePassages(texts: readonly string[], language?: string): PassageBatch[] {
  const open = new Map<string, { builder: TokenBatchBuilder; passages: Passage[] }>();
  texts.forEach((text, owner) => {
    const blocks = passagesOf(text);
    const ofText = language ?? documentLanguage({ source: '', blocks });
    for (const block of blocks) {
      const own = language ?? blockLanguage(block, ofText);
      const batch = open.get(own) ?? { builder: new TokenBatchBuilder(own), passages: [] };
      open.set(own, batch);
      batch.builder.addSentence(block.text, undefined, compoundCuts(block.text));
      batch.passages.push({ owner, offset: block.offset });
    }
  });
  const batches = [...open.values()].map(({ builder, passages }) => ({ ...builder.finish(), passages }));
  batches.forEach(joinHyphenated);
  return batches;
}
