/** The core's models, each with the analyser that it reads through. */
import { LexmineError } from '../runtime/errors.js';
import { type JobOptions, runJob } from '../runtime/job.js';
import { shipped } from '../runtime/models.js';
import { type Native, native } from '../runtime/native.js';
import { SHIPPED_LANGUAGES, shippedAnalyser } from '../syntax/shipped.js';
import type { Span } from '../text/document.js';
import { MARK_FLAGS, sentenceRange, spanOf, type TokenBatch } from '../text/tokens.js';
import type { Definition } from './definition.js';
import { trimmed } from './trimming.js';

export interface Classifier {
  readonly model: Native.DefinitionModel;
  readonly analyser: Native.Analyser;
}

/** A defined term of a batch. */
interface Named extends Pick<Definition, 'term' | 'alias'> {
  readonly tags: readonly string[];
  /** Its sentence's number. */
  readonly sentence: number;
}

/** A definition that the core found in a batch. */
export interface Found extends Named, Pick<Definition, 'score' | 'definition' | 'hypernym'> {
  /** The first and the last sentence that it takes, which are its term's or next to that. */
  readonly sentences: readonly [number, number];
}

export function noModelFor(language: string, place?: string): LexmineError {
  const name =
    language === 'und' ? 'an unknown language' : new Intl.DisplayNames('en', { type: 'language' }).of(language);
  const cause = `there is no model for ${name}; train one and pass it with --model, or set --lang if this is wrong`;
  return new LexmineError('UNSUPPORTED_LANGUAGE', place ? `${place}: ${cause}` : cause);
}

export function openClassifier(path: string, options: JobOptions): Promise<Classifier> {
  return runJob(options, (job) => load(job, path));
}

async function load(job: Native.Job, path: string): Promise<Classifier> {
  const model = await native.loadDefinitionModel(job, path);
  const analyser = model.ownAnalyser() ?? (await shippedAnalyser(model.language));
  if (!analyser) throw new LexmineError('DAMAGED_FILE', `${path} lacks the analyser of its language; train it again`);
  return { model, analyser };
}

/** The user's model if it is for this language, or else the shipped one, which is read on first use and kept. */
export async function classifierFor(language: string, own?: Classifier): Promise<Classifier | undefined> {
  if (own?.model.language === language) return own;
  return SHIPPED_LANGUAGES.includes(language) ? shipped(`${language}.model`, load) : undefined;
}

/** Runs a batch through the core. Spans count from `originOf` their first sentence. `analysis` spares it the tagging. */
export async function judge(
  { model, analyser }: Classifier,
  batch: TokenBatch,
  { analysis, ...request }: Omit<Native.JudgeRequest, 'tokens'> & { readonly analysis?: Native.BatchAnalysis },
  originOf: (sentence: number) => number,
  { signal, threads }: JobOptions,
): Promise<{ scores: Float32Array; found: Found[]; stated: Named[] }> {
  const verdicts = await runJob({ signal, threads }, (job) =>
    model.judge(job, analyser, { ...request, tokens: batch.tokens }, analysis),
  );
  const spanIn = (first: number, [from, to]: readonly number[]): Span =>
    spanOf(batch, first, from, to, originOf(first));
  const named = ({ sentence, span, tags, alias }: Native.DefinedTerm, first = sentence): Named => ({
    sentence,
    term: spanIn(first, span),
    tags,
    alias: alias && spanIn(first, alias),
  });
  const found = verdicts.found.map(({ term, score, definition, hypernym }): Found => {
    const [from, to] = sentenceRange(batch, term.sentence);
    const [first, last] = [term.sentence - Number(definition[0] < from), term.sentence + Number(definition[1] > to)];
    // The [3] of `items[3]` is no citation.
    const endsInCode = batch.tokens.flags[definition[1] - 1] & MARK_FLAGS.code;
    return {
      ...named(term, first),
      sentences: [first, last],
      score: rounded(score),
      definition: endsInCode ? spanIn(first, definition) : trimmed(spanIn(first, definition)),
      hypernym: hypernym && spanIn(first, hypernym),
    };
  });
  return { scores: verdicts.scores, found, stated: verdicts.stated.map((term) => named(term)) };
}

export function rounded(score: number): number {
  return Math.round(score * 1e4) / 1e4;
}
