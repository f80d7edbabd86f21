/** Documents as runs of word ids, with the offsets that lead back to their text. */
import { setImmediate, setTimeout } from 'node:timers/promises';
import type { IdLists } from '../../building-blocks/id-lists.js';
import type { JobOptions } from '../../runtime/job.js';
import { segmentBatch } from '../../syntax/shipped.js';
import { foldTerm } from '../../terms/fold.js';
import { type DocumentBatch, type Origin, tokenizeDocuments } from '../../text/batches.js';
import type { Document } from '../../text/document.js';
import { firstAtOrAfter, tokenizeSentences } from '../../text/tokens.js';
import { BOUNDARY, type FoldedWords, foldWord, MASK, type Word } from './words.js';

/** So many `BOUNDARY`s stand before and after each sentence, which is as far as a wrapper looks. */
const PADDING = 2;
const WORDS_PER_TURN = 1 << 16;

/** Sentences of one document in one language. The four arrays of words are parallel, and 0 at a boundary. */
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

/** The passages of each document. */
export async function readPassages(
  documents: readonly Document[],
  folded: FoldedWords,
  language: string | undefined,
  options: JobOptions,
): Promise<Passage[][]> {
  const passages = documents.map((): Passage[] => []);
  for await (const batches of tokenizeDocuments(documents, { language })) {
    for (const batch of batches) {
      const tokenEnds = await segmentBatch(batch, options);
      // Tokenizing took a turn's time, and an immediate would run before the timers get theirs.
      await setTimeout();
      options.signal?.throwIfAborted();
      for (const passage of passagesOf(batch, tokenEnds, wordsOf(batch, tokenEnds, folded))) {
        passages[passage.origins[0].documentNumber].push(passage);
      }
    }
  }
  return passages;
}

/** Returns the look-up of a batch's words by number. `tokenEnds` says where each ends. */
function wordsOf({ tokens }: DocumentBatch, tokenEnds: Uint32Array, folded: FoldedWords): (word: number) => Word {
  const forms = tokens.words.split('\n');
  const ofToken = forms.map((form) => folded.describe(form));
  return (word) => {
    const [start, end] = [word === 0 ? 0 : tokenEnds[word - 1], tokenEnds[word]];
    if (end - start === 1) return ofToken[tokens.ids[start]];
    let form = '';
    for (let token = start; token < end; token++) form += forms[tokens.ids[token]];
    return folded.describe(form);
  };
}

function* passagesOf(batch: DocumentBatch, tokenEnds: Uint32Array, wordAt: (word: number) => Word): Generator<Passage> {
  const { language, tokens, origins } = batch;
  for (let first = 0, last = 1; first < origins.length; first = last++) {
    while (origins[last]?.documentNumber === origins[first].documentNumber) last++;
    let token = first === 0 ? 0 : tokens.sentenceEnds[first - 1];
    const wordsBefore = (end: number): number => firstAtOrAfter(tokenEnds, end + 1, 0, tokenEnds.length);
    let word = wordsBefore(token);
    const length = wordsBefore(tokens.sentenceEnds[last - 1]) - word + PADDING * (last - first + 1);
    const [ids, starts, ends] = [new Uint32Array(length), new Uint32Array(length), new Uint32Array(length)];
    const shapes = new Uint8Array(length);
    const sentenceEnds = tokens.sentenceEnds.slice(first, last);
    for (let sentence = 0, at = PADDING; sentence < sentenceEnds.length; sentence++, at += PADDING) {
      for (; token < sentenceEnds[sentence]; token = tokenEnds[word++], at++) {
        ({ id: ids[at], shape: shapes[at] } = wordAt(word));
        starts[at] = batch.starts[token];
        ends[at] = batch.ends[tokenEnds[word] - 1];
      }
      sentenceEnds[sentence] = at;
    }
    yield { language, ids, shapes, starts, ends, sentenceEnds, origins: origins.slice(first, last) };
  }
}

/** Passages of one language at a time, a few milliseconds' work each, with a turn of the event loop between. */
export async function* inTurns(passages: readonly Passage[], { signal }: JobOptions): AsyncGenerator<Passage[]> {
  for (let first = 0, last = 0; first < passages.length; first = last) {
    for (let words = 0; words < WORDS_PER_TURN && passages[last]?.language === passages[first].language; ) {
      words += passages[last++].ids.length;
    }
    await setImmediate();
    signal?.throwIfAborted();
    yield passages.slice(first, last);
  }
}

/** The key that a mention shares with its variants. */
export function keyOf({ passage, from, to }: Mention, { keys }: FoldedWords): string {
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

/** For each mention, a mask with up to `side` words of its passage on each side. */
export function contextsOf(mentions: readonly Mention[], side: number): IdLists {
  const context = new Uint32Array(mentions.length * (2 * side + 1));
  let length = 0;
  const ends = Uint32Array.from(mentions, ({ passage: { ids }, from, to }) => {
    const copyOutwards = (first: number, step: number): void => {
      const full = length + side;
      for (let at = first; length < full && at >= 0 && at < ids.length; at += step) {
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
