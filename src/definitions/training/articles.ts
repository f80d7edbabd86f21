/** Training sentences that need no labels: an article's first sentence defines its title, and others define nothing. */
import { type Block, type Document, isProse } from '../../text/document.js';
import { normalizeToken } from '../../text/normalize.js';
import { sentencesOf } from '../../text/tokens.js';
import type { Extent, LabelledSentence } from '../labelled.js';

const QUALIFIER = /\s*[(（][^()（）]*[)）]\s*$/;
/** An article's lead may come after captions and notes. */
const MAX_OPENING_PARAGRAPHS = 3;
/** A few later sentences an article fill the paper's ratio of negatives. */
const MAX_LATER_SENTENCES = 4;
const MIN_BACKGROUND_TOKENS = 5;

const isRunningText = (block: Block): boolean => isProse(block) && block.kind !== 'heading' && block.kind !== 'cell';

function fold(text: string, offsets: readonly number[], token: number, language: string): string {
  return normalizeToken(text.slice(offsets[token], offsets[token + 1]), language).toLowerCase();
}

/** A title's tokens, joined: no case, width, script, spaces or "(qualifier)". */
function keyOf(title: string, language: string): string {
  const text = title.replace(QUALIFIER, '');
  const offsets = [...sentencesOf(text)].flat();
  let key = '';
  for (let token = 0; token < offsets.length; token += 2) key += fold(text, offsets, token, language);
  return key;
}

function find(key: string, text: string, offsets: readonly number[], language: string): Extent | undefined {
  for (let first = 0; first < offsets.length && key !== ''; first += 2) {
    let spelled = '';
    for (let last = first; last < offsets.length && key.startsWith(spelled); last += 2) {
      spelled += fold(text, offsets, last, language);
      if (spelled === key || spelled === `${key}s`) return { start: offsets[first], end: offsets[last + 1] };
    }
  }
  return undefined;
}

/** Where a title first stands in a text. */
export function findTitle(title: string, text: string, language: string): Extent | undefined {
  return find(keyOf(title, language), text, [...sentencesOf(text)].flat(), language);
}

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
  const key = keyOf(title, language);
  const sentences: LabelledSentence[] = [];
  for (const [number, { text, marks }] of blocks.filter(isRunningText).entries()) {
    if (sentences.length === 0 && number === MAX_OPENING_PARAGRAPHS) break;
    for (const offsets of sentencesOf(text)) {
      const mention = find(key, text, offsets, language);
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
