/** Documents as runs of word ids, with the offsets that lead back to their text. */
import type { JobOptions } from '../../runtime/job.js';
import { segmentBatch } from '../../syntax/shipped.js';
import { type DocumentBatch, type Origin, tokenizeDocuments } from '../../text/batches.js';
import type { Document } from '../../text/document.js';
import { firstAtOrAfter, tokenizeSentences } from '../../text/tokens.js';
import { foldTerm } from '../fold.js';
import { BOUNDARY, foldWord, type Lexicon, MASK } from './lexicon.js';
import { intern, type PackedSequences } from './sequences.js';

/** So many `BOUNDARY`s stand before and after each sentence, which is as far as a wrapper looks. */
export const PADDING = 2;
/** The shape of the boundary just before a document's first word. No context reaches across it. */
const DOCUMENT_START = 128;

/** Sentences of one language. The four arrays of words are parallel, and 0 at a boundary. */
export interface Passage {
  readonly language: string;
  readonly ids: Uint32Array;
  readonly shapes: Uint8Array;
  /** Offsets in the text of the word's block. */
  readonly starts: Uint32Array;
  readonly ends: Uint32Array;
  /** The position after each sentence's last word. */
  readonly sentenceEnds: Uint32Array;
  readonly origins: readonly Origin[];
}

/** The words `[from, to)` of a passage, within one sentence: an occurrence of a seed or of a candidate. */
export interface Mention {
  readonly passage: Passage;
  readonly from: number;
  readonly to: number;
}

export async function readPassages(
  documents: readonly Document[],
  lexicon: Lexicon,
  language: string | undefined,
  options: JobOptions,
): Promise<Passage[]> {
  const passages: Passage[] = [];
  for await (const batches of tokenizeDocuments(documents, { language })) {
    for (const batch of batches) passages.push(await toPassage(batch, lexicon, options));
    options.signal?.throwIfAborted();
  }
  return passages;
}

async function toPassage(batch: DocumentBatch, lexicon: Lexicon, options: JobOptions): Promise<Passage> {
  const wordEnds = await segmentBatch(batch, options);
  const { language, tokens, origins } = batch;
  const forms = tokens.words.split('\n').slice(0, -1);
  const compounds = new Map<string, number>();
  const formOfWord = wordEnds.map((end, word) => {
    const start = word === 0 ? 0 : wordEnds[word - 1];
    if (end - start === 1) return tokens.ids[start];
    let compound = '';
    for (let token = start; token < end; token++) compound += forms[tokens.ids[token]];
    return intern(compounds, compound, forms.length);
  });
  const described = [...forms, ...compounds.keys()].map((form) => lexicon.describe(form));

  const length = wordEnds.length + PADDING * (origins.length + 1);
  const [ids, starts, ends] = [new Uint32Array(length), new Uint32Array(length), new Uint32Array(length)];
  const shapes = new Uint8Array(length);
  let [token, word, at] = [0, 0, 0];
  const sentenceEnds = tokens.sentenceEnds.map((sentenceEnd, sentence) => {
    if (origins[sentence].document !== origins[sentence - 1]?.document) shapes[at + PADDING - 1] = DOCUMENT_START;
    for (at += PADDING; token < sentenceEnd; token = wordEnds[word++], at++) {
      const { id, shape } = described[formOfWord[word]];
      ids[at] = id;
      shapes[at] = shape;
      starts[at] = batch.starts[token];
      ends[at] = batch.ends[wordEnds[word] - 1];
    }
    return at;
  });
  return { language, ids, shapes, starts, ends, sentenceEnds, origins };
}

/** The key that a mention shares with its variants. */
export function keyOf({ passage, from, to }: Mention, { keys }: Lexicon): string {
  let key = '';
  for (let at = from; at < to; at++) key += keys[passage.ids[at]];
  return key;
}

/** The keys that a mention of a term may have: that of its words one by one, and that of the whole. */
export function keysOfTerm(term: string, language: string): string[] {
  const { words, ids } = tokenizeSentences([term], language).tokens;
  const keys = words.split('\n').map(foldWord);
  return [Array.from(ids, (id) => keys[id]).join(''), foldTerm(term, language)];
}

/** For each mention, a mask with up to `side` words of its document on each side. */
export function contextsOf(mentions: readonly Mention[], side: number): PackedSequences {
  const context = new Uint32Array(mentions.length * (2 * side + 1));
  let length = 0;
  const ends = Uint32Array.from(mentions, ({ passage: { ids, shapes }, from, to }) => {
    const copyOutwards = (first: number, step: number): void => {
      const full = length + side;
      for (let at = first; length < full && at < ids.length && shapes[at] !== DOCUMENT_START; at += step) {
        if (ids[at] !== BOUNDARY) context[length++] = ids[at];
      }
    };
    const start = length;
    copyOutwards(from - 1, -1);
    context.subarray(start, length).reverse();
    context[length++] = MASK;
    copyOutwards(to, 1);
    return length;
  });
  return { ids: context.subarray(0, length), ends };
}

/** The sentence that holds a mention, and where it stands. */
export function sentenceOf({ passage, from }: Mention): Mention & { readonly origin: Origin } {
  const { sentenceEnds, origins } = passage;
  const sentence = firstAtOrAfter(sentenceEnds, from, 0, sentenceEnds.length);
  const first = (sentence === 0 ? 0 : sentenceEnds[sentence - 1]) + PADDING;
  return { passage, from: first, to: sentenceEnds[sentence], origin: origins[sentence] };
}

/** A mention in the document's own characters. */
export function textOf(mention: Mention): string {
  const { passage, from, to } = mention;
  return sentenceOf(mention).origin.block.text.slice(passage.starts[from], passage.ends[to - 1]);
}
