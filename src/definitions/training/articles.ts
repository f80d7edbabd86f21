/** Training sentences that need no labels: an article's first sentence defines its title, and others define nothing. */
import { type Block, type Document, isProse } from '../../text/document.js';
import { findKey, keyOf } from '../../text/phrases.js';
import { sentencesOf } from '../../text/tokens.js';
import type { Extent, LabelledSentence } from '../labelled.js';

const QUALIFIER = /\s*[(（][^()（）]*[)）]\s*$/;
/** An article's lead may come after captions and notes. */
const MAX_OPENING_PARAGRAPHS = 3;
/** This many of an article's later sentences are enough for the paper's two or three negatives to each positive. */
const MAX_LATER_SENTENCES = 4;
const MIN_BACKGROUND_TOKENS = 5;

const isRunningText = (block: Block): boolean => isProse(block) && block.kind !== 'heading' && block.kind !== 'cell';

/** A title without its bracketed qualifier: `Mercury` of `Mercury (planet)`. */
export const bareTitle = (title: string): string => title.replace(QUALIFIER, '');

function presume(text: string, offsets: readonly number[], isDefinition: boolean, term?: Extent): LabelledSentence {
  const [from, to] = [offsets[0], offsets[offsets.length - 1]];
  const terms = term && [{ start: term.start - from, end: term.end - from }];
  return { text: text.slice(from, to), isDefinition, terms, presumed: true };
}

/** The first sentence with the title marked, then, if asked for, some later ones. Nothing if no opening has the title. */
export function articleSentences(
  { title = '', blocks }: Document,
  language: string,
  withLater: boolean,
): LabelledSentence[] {
  const key = keyOf(bareTitle(title), language);
  const sentences: LabelledSentence[] = [];
  for (const [number, { text, marks }] of blocks.filter(isRunningText).entries()) {
    if (sentences.length === 0 && number === MAX_OPENING_PARAGRAPHS) break;
    for (const offsets of sentencesOf(text)) {
      const mention = findKey(key, text, offsets, language);
      if (sentences.length > 0) {
        if (sentences.push(presume(text, offsets, false, mention)) > MAX_LATER_SENTENCES) return sentences;
        continue;
      }
      const term = mention ?? marks?.find(({ kind, end }) => kind === 'strong' && end < offsets[offsets.length - 1]);
      // A line that only repeats the title is no sentence.
      if (!term || term.end - term.start >= offsets[offsets.length - 1] - offsets[0] - 1) break;
      sentences.push(presume(text, offsets, true, term));
      if (!withLater) return sentences;
    }
  }
  return sentences;
}

/** Every sentence of a document, as one that defines nothing. */
export function* backgroundSentences({ blocks }: Document): Generator<LabelledSentence> {
  for (const { text } of blocks.filter(isRunningText)) {
    for (const offsets of sentencesOf(text))
      if (offsets.length >= 2 * MIN_BACKGROUND_TOKENS) yield presume(text, offsets, false);
  }
}
