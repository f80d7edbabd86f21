/** Lays a treebank's words over the tokens that extraction would see. */
import { setImmediate } from 'node:timers/promises';
import { LexmineError } from '../runtime/errors.js';
import type { Native } from '../runtime/native.js';
import type { ConlluBlock } from '../text/conllu.js';
import { sentenceRange, type TokenBatch, TokenBatchBuilder, tokenizeSentences } from '../text/tokens.js';
import { mergeWords } from '../text/tree.js';

/** Sentences that are tokenized between two turns of the event loop. */
const STRETCH = 256;

/** The sentences in stretches, with a turn of the event loop after each. */
export async function* stretches<T>(sentences: readonly T[], signal?: AbortSignal): AsyncGenerator<T[]> {
  for (let at = 0; at < sentences.length; at += STRETCH) {
    yield sentences.slice(at, at + STRETCH);
    await setImmediate();
    signal?.throwIfAborted();
  }
}

/** Adds a sentence with no token across the end of a word. */
function addWords(builder: TokenBatchBuilder, { text, parse }: ConlluBlock): void {
  const cuts = parse.map(({ end }) => end);
  builder.addSentence(text, undefined, cuts);
}

/** The token position at which each word ends, in a batch that `addWords` made of these sentences. */
function wordEnds({ ends, tokens }: TokenBatch, sentences: readonly ConlluBlock[]): Uint32Array {
  const positions: number[] = [];
  let position = 0;
  for (const [number, { parse }] of sentences.entries()) {
    for (const { end } of parse) {
      while (position < tokens.sentenceEnds[number] && ends[position] <= end) position++;
      positions.push(position);
    }
  }
  return new Uint32Array(positions);
}

/** A batch of the sentences, with the position at which each of the treebank's words ends. */
export function tokenizeWords(sentences: readonly ConlluBlock[], language: string): [TokenBatch, Uint32Array] {
  const builder = new TokenBatchBuilder(language);
  for (const sentence of sentences) addWords(builder, sentence);
  const batch = builder.finish();
  return [batch, wordEnds(batch, sentences)];
}

/** The sentences with their words as the tokenizer has them: a treebank may cut `well-known` in three. */
function asTokenized(sentences: readonly ConlluBlock[], language: string): ConlluBlock[] {
  const texts = sentences.map(({ text }) => text);
  const batch = tokenizeSentences(texts, language);
  return sentences.map((sentence, number) => {
    const cuts = new Set(batch.starts.subarray(...sentenceRange(batch, number)));
    return { ...sentence, parse: mergeWords(sentence.parse, ({ start }) => !cuts.has(start)) };
  });
}

const wordCount = (sentences: readonly ConlluBlock[]): number =>
  sentences.reduce((sum, { parse }) => sum + parse.length, 0);

/** What the core trains on: each sentence as the tokenizer has it and, where that differs, as the treebank does. */
export async function encodeTreebank(
  sentences: readonly ConlluBlock[],
  language: string,
  signal?: AbortSignal,
): Promise<Native.Treebank> {
  const builder = new TokenBatchBuilder(language);
  const examples: ConlluBlock[] = [];
  const heads: number[] = [];
  const labels: string[] = [];
  const add = (example: ConlluBlock): void => {
    addWords(builder, example);
    examples.push(example);
    for (const { head } of example.parse) heads.push(head);
    labels.push(example.parse.map(({ tag, fineTag, relation }) => `${tag}\t${fineTag}\t${relation}\n`).join(''));
  };
  let separable = 0;
  for await (const stretch of stretches(sentences, signal)) {
    const tokenized = asTokenized(stretch, language);
    separable += wordCount(tokenized);
    for (const [number, sentence] of stretch.entries()) {
      add(sentence);
      if (tokenized[number].parse !== sentence.parse) add(tokenized[number]);
    }
  }
  if (2 * separable < wordCount(sentences)) {
    throw new LexmineError(
      'UNSUPPORTED_LANGUAGE',
      "most of the treebank's words have no space between them, and only Han and kana can be segmented; put spaces between the words of the treebank and of your text",
    );
  }
  const batch = builder.finish();
  return {
    tokens: batch.tokens,
    wordEnds: wordEnds(batch, examples),
    heads: new Uint32Array(heads),
    labels: labels.join(''),
  };
}
