/** Scoring sentences that the caller has already split. */

import { setImmediate } from 'node:timers/promises';
import { groupBy } from '../runtime/collections.js';
import { LexmineError } from '../runtime/errors.js';
import type { JobOptions } from '../runtime/job.js';
import type { Native } from '../runtime/native.js';
import { mapAhead } from '../runtime/pipeline.js';
import { type ReadOptions, reportProblem } from '../sources/types.js';
import type { Span } from '../text/document.js';
import { canonicalLanguage, detectLanguage } from '../text/language.js';
import {
  MAX_SENTENCE_TOKENS,
  sentenceRange,
  type TokenBatch,
  TokenBatchBuilder,
  tokensWithin,
} from '../text/tokens.js';
import { type Classifier, classifierFor, type Found, judge, noModelFor, rounded } from './classifier.js';

/** A sentence, and optionally the one term to judge in it. */
export interface Sentence {
  /** The sentence. */
  readonly text: string;
  /** Where the term starts, in UTF-16 units. */
  readonly start?: number | null;
  /** Where the term ends, exclusive. */
  readonly end?: number | null;
}

/** What a model makes of a sentence. */
export interface ScoreResult {
  /** Whether the score reaches the threshold. */
  readonly isDefinition: boolean;
  /** The probability that the sentence defines a term. */
  readonly score: number;
  /** The likeliest term of a definition. */
  readonly term: Span | null;
  /** The words that define that term. */
  readonly definition: Span | null;
  /** Why the sentence was not scored, if `onProblem` was told so. */
  readonly error?: string;
}

/** Options of scoring and of extraction. */
export interface JudgeOptions extends ReadOptions {
  /** Lowers the threshold, to find more definitions at the cost of more wrong ones. */
  readonly broad?: boolean;
  /** In documents, gives only the terms that a clause of a contract, statute or standard defines. */
  readonly formal?: boolean;
}

/** About 10 ms of this thread's work. */
const CHUNK_CHARACTERS = 1 << 18;
/** Far beyond the 512 tokens that the core judges, so a longer text is not even scanned. */
const MAX_SENTENCE_LENGTH = 1 << 16;

export function unscored(error: string): ScoreResult {
  return { isDefinition: false, score: 0, term: null, definition: null, error };
}

/** What is wrong with a sentence, if anything. */
export function faultOf(sentence: unknown): string | undefined {
  const { text, start, end } = (typeof sentence === 'string' ? { text: sentence } : (sentence ?? {})) as Sentence;
  if (typeof text !== 'string') return 'a sentence needs a "text" that is a string';
  if (text.length > MAX_SENTENCE_LENGTH) {
    return `a sentence has ${text.length} characters, over the limit of ${MAX_SENTENCE_LENGTH}; use define for whole documents`;
  }
  if (start == null && end == null) return undefined;
  const isSpan = Number.isInteger(start) && Number.isInteger(end) && Number(start) >= 0 && Number(end) <= text.length;
  if (isSpan && text.slice(Number(start), Math.max(0, Number(end))).trim() !== '') return undefined;
  return `"start" ${start} and "end" ${end} mark no term in a text of ${text.length} characters`;
}

export async function score(
  own: Classifier | undefined,
  sentences: Iterable<string | Sentence> | AsyncIterable<string | Sentence>,
  options: JudgeOptions,
): Promise<ScoreResult[]> {
  if (typeof sentences === 'string')
    throw new LexmineError('INVALID_ARGUMENT', 'pass a list of sentences, not one string');
  const total = Array.isArray(sentences) ? sentences.length : undefined;
  const results: ScoreResult[] = [];
  for await (const chunk of mapAhead(chunks(sentences), (chunk) => scoreChunk(own, chunk, options))) {
    for (const result of chunk) results.push(result);
    options.onProgress?.({ stage: 'scoring', done: results.length, total, unit: 'sentences' });
  }
  return results;
}

async function* chunks(
  sentences: Iterable<string | Sentence> | AsyncIterable<string | Sentence>,
): AsyncGenerator<Sentence[]> {
  let [chunk, characters, count]: [Sentence[], number, number] = [[], 0, 0];
  const isFullAfter = (sentence: string | Sentence): boolean => {
    const fault = faultOf(sentence);
    count++;
    if (fault) throw new LexmineError('INVALID_ARGUMENT', `sentence ${count}: ${fault}`);
    chunk.push(typeof sentence === 'string' ? { text: sentence } : sentence);
    characters += chunk[chunk.length - 1].text.length + 16;
    return characters >= CHUNK_CHARACTERS;
  };
  const take = async (): Promise<Sentence[]> => {
    const full = chunk;
    [chunk, characters] = [[], 0];
    await setImmediate();
    return full;
  };
  // Awaiting each item of an array would cost more than scoring it.
  if (Symbol.iterator in sentences) {
    for (const sentence of sentences) if (isFullAfter(sentence)) yield take();
  } else {
    for await (const sentence of sentences) if (isFullAfter(sentence)) yield take();
  }
  yield chunk;
}

async function scoreChunk(
  own: Classifier | undefined,
  sentences: Sentence[],
  options: JudgeOptions,
): Promise<ScoreResult[]> {
  const fixed = options.language === undefined ? undefined : canonicalLanguage(options.language);
  const languageOf = (index: number): string => fixed ?? detectLanguage(sentences[index].text, own?.model.language);
  const byLanguage = groupBy(sentences.keys(), languageOf);
  const results = new Array<ScoreResult>(sentences.length);
  for (const [language, indices] of byLanguage) {
    const classifier = await classifierFor(language, own);
    if (!classifier && fixed) throw noModelFor(language);
    const chosen = indices.map((index) => sentences[index]);
    const scored = classifier
      ? await scoreIn(classifier, chosen, options)
      : chosen.map((it) => refuse(noModelFor(language, excerpt(it)), options));
    for (const [position, index] of indices.entries()) results[index] = scored[position];
  }
  return results;
}

const excerpt = ({ text }: Sentence): string => `"${text.slice(0, 30)}…"`;

function refuse(problem: LexmineError, options: JudgeOptions): ScoreResult {
  reportProblem(options, problem);
  return unscored(problem.message);
}

/** Judges sentences one by one, each for its own term if it has one. Spans count from the start of their sentence. */
export async function judgeSentences(
  classifier: Classifier,
  sentences: readonly Sentence[],
  limits: Pick<Native.JudgeRequest, 'threshold' | 'floor'>,
  options: JobOptions,
): Promise<{ batch: TokenBatch; scores: Float32Array; found: Found[] }> {
  const builder = new TokenBatchBuilder(classifier.model.language);
  for (const { text, start, end } of sentences)
    builder.addSentence(text, undefined, start == null ? [] : [start, Number(end)]);
  const batch = builder.finish();
  const terms = sentences.flatMap(({ start, end }, index) =>
    start == null ? [] : [index, ...tokensWithin(batch, index, start, Number(end))],
  );
  const request = { terms: new Uint32Array(terms), stated: new Uint32Array(), parses: [], ...limits };
  return { batch, ...(await judge(classifier, batch, request, () => 0, options)) };
}

async function scoreIn(classifier: Classifier, sentences: Sentence[], options: JudgeOptions): Promise<ScoreResult[]> {
  const threshold = classifier.model.threshold(Boolean(options.broad));
  // Scores do not depend on the threshold.
  const floor = classifier.model.threshold(true);
  const { batch, scores, found } = await judgeSentences(classifier, sentences, { threshold, floor }, options);
  const results = Array.from(scores, (score, sentence): ScoreResult => {
    const [from, to] = sentenceRange(batch, sentence);
    if (to - from <= MAX_SENTENCE_TOKENS)
      return { isDefinition: false, score: rounded(score), term: null, definition: null };
    const cause = `a sentence has ${to - from} tokens, over the limit of ${MAX_SENTENCE_TOKENS}; use define for whole documents`;
    return refuse(new LexmineError('INVALID_INPUT', `${excerpt(sentences[sentence])}: ${cause}`), options);
  });
  // A sentence's best definition comes first.
  for (const { sentence, score, term, definition } of found.reverse())
    results[sentence] = { isDefinition: true, score, term, definition };
  return results;
}
