/** Documents as runs of word ids, with the offsets that lead back to their text. */
import type { JobOptions } from '../../runtime/job.js';
import { segmentBatch } from '../../syntax/shipped.js';
import { type DocumentBatch, type Origin, tokenizeDocuments } from '../../text/batches.js';
import type { Document } from '../../text/document.js';
import { firstAtOrAfter, tokenizeSentences } from '../../text/tokens.js';
import type { Lexicon } from './lexicon.js';
import { intern } from './sequences.js';

/** So many `BOUNDARY`s stand before and after each sentence, which is as far as a wrapper looks. */
export const PADDING = 2;

/** Sentences of one language. The four arrays of words are parallel, and 0 at a boundary. */
export interface Passage {
  readonly ids: Uint32Array;
  readonly shapes: Uint8Array;
  /** Offsets in the text of the word's block. */
  readonly starts: Uint32Array;
  readonly ends: Uint32Array;
  /** The position after each sentence's last word. */
  readonly sentenceEnds: Uint32Array;
  readonly origins: readonly Origin[];
}

/** The words `[from, to)` of a passage, within one sentence. */
export interface Stretch {
  readonly passage: Passage;
  readonly from: number;
  readonly to: number;
}

export async function readPassages(
  documents: readonly Document[],
  lexicon: Lexicon,
  { language, signal, threads }: JobOptions & { readonly language?: string },
): Promise<Passage[]> {
  const passages: Passage[] = [];
  for await (const batches of tokenizeDocuments(documents, { language })) {
    signal?.throwIfAborted();
    for (const batch of batches)
      passages.push(toPassage(batch, await segmentBatch(batch, { signal, threads }), lexicon));
  }
  return passages;
}

function toPassage(batch: DocumentBatch, wordEnds: Uint32Array, lexicon: Lexicon): Passage {
  const { tokens, origins } = batch;
  const forms = tokens.words.split('\n').slice(0, -1);
  const compounds = new Map<string, number>();
  const formOfWord = wordEnds.map((end, word) => {
    const start = word === 0 ? 0 : wordEnds[word - 1];
    if (end - start === 1) return tokens.ids[start];
    let compound = '';
    for (let token = start; token < end; token++) compound += forms[tokens.ids[token]];
    return intern(compounds, compound, forms.length);
  });
  const described = lexicon.describe([...forms, ...compounds.keys()], batch.language);

  const length = wordEnds.length + PADDING * (origins.length + 1);
  const [ids, starts, ends] = [new Uint32Array(length), new Uint32Array(length), new Uint32Array(length)];
  const shapes = new Uint8Array(length);
  let [token, word, at] = [0, 0, 0];
  const sentenceEnds = tokens.sentenceEnds.map((sentenceEnd) => {
    for (at += PADDING; token < sentenceEnd; token = wordEnds[word++], at++) {
      const { id, shape } = described[formOfWord[word]];
      ids[at] = id;
      shapes[at] = shape;
      starts[at] = batch.starts[token];
      ends[at] = batch.ends[wordEnds[word] - 1];
    }
    return at;
  });
  return { ids, shapes, starts, ends, sentenceEnds, origins };
}

/** The key that a stretch shares with its variants. */
export function keyOf({ passage, from, to }: Stretch, { keys }: Lexicon): string {
  let key = '';
  for (let at = from; at < to; at++) key += keys[passage.ids[at]];
  return key;
}

/** The key of any stretch that spells a term in a language. */
export function keyOfTerm(term: string, language: string, lexicon: Lexicon): string {
  const { words, ids } = tokenizeSentences([term], language).tokens;
  const described = lexicon.describe(words.split('\n').slice(0, -1), language);
  return Array.from(ids, (id) => lexicon.keys[described[id].id]).join('');
}

/** The sentence that holds a stretch, and where it stands. */
export function sentenceOf({ passage, from }: Stretch): Stretch & { readonly origin: Origin } {
  const { sentenceEnds, origins } = passage;
  const sentence = firstAtOrAfter(sentenceEnds, from, 0, sentenceEnds.length);
  const first = (sentence === 0 ? 0 : sentenceEnds[sentence - 1]) + PADDING;
  return { passage, from: first, to: sentenceEnds[sentence], origin: origins[sentence] };
}

/** A stretch in the document's own characters. */
export function textOf(stretch: Stretch): string {
  const { passage, from, to } = stretch;
  return sentenceOf(stretch).origin.block.text.slice(passage.starts[from], passage.ends[to - 1]);
}
