/** The core's models, each with the analyser that it reads through. */
import { fileURLToPath } from 'node:url';
import { LexmineError } from '../runtime/errors.js';
import { type JobOptions, runJob } from '../runtime/job.js';
import { type Native, native } from '../runtime/native.js';
import { SHIPPED_LANGUAGES, shippedAnalyser } from '../syntax/shipped.js';
import type { Span } from '../text/document.js';
import { spanOf, type TokenBatch } from '../text/tokens.js';

export interface Classifier {
  readonly model: Native.DefinitionModel;
  readonly analyser: Native.Analyser;
}

/** A definition that the core found in a batch. */
export interface Found {
  readonly sentence: number;
  readonly score: number;
  readonly term: Span;
  readonly definition: Span;
  readonly hypernym?: Span;
}

export function noModelFor(language: string, place?: string): LexmineError {
  const name =
    language === 'und' ? 'an unknown language' : new Intl.DisplayNames('en', { type: 'language' }).of(language);
  const cause = `there is no model for ${name}; train one and pass it with --model, or set --lang if this is wrong`;
  return new LexmineError('UNSUPPORTED_LANGUAGE', place ? `${place}: ${cause}` : cause);
}

export async function openClassifier(path: string, options: JobOptions): Promise<Classifier> {
  const model = await runJob(options, (job) => native.loadDefinitionModel(job, path));
  const analyser = model.ownAnalyser() ?? (await shippedAnalyser(model.language));
  if (!analyser) throw new LexmineError('DAMAGED_FILE', `${path} lacks the analyser of its language; train it again`);
  return { model, analyser };
}

const shipped = new Map<string, Promise<Classifier>>();

/** The user's model if it is for this language, or else the shipped one, which is read on first use and kept. */
export async function classifierFor(language: string, own?: Classifier): Promise<Classifier | undefined> {
  if (own?.model.language === language) return own;
  if (!SHIPPED_LANGUAGES.includes(language)) return undefined;
  let classifier = shipped.get(language);
  if (!classifier) {
    // Callers share this job, so no one caller's signal may stop it.
    classifier = openClassifier(fileURLToPath(new URL(`../../models/${language}.model`, import.meta.url)), {});
    classifier.catch(() => shipped.delete(language));
    shipped.set(language, classifier);
  }
  return classifier;
}

/** Runs a batch through the core. Spans count from `originOf` their sentence. */
export async function judge(
  { model, analyser }: Classifier,
  batch: TokenBatch,
  request: Omit<Native.JudgeRequest, 'tokens'>,
  originOf: (sentence: number) => number,
  { signal, threads }: JobOptions,
): Promise<{ scores: Float32Array; found: Found[] }> {
  const verdicts = await runJob({ signal, threads }, (job) =>
    model.judge(job, analyser, { ...request, tokens: batch.tokens }),
  );
  const found = Array.from(verdicts.foundScores, (score, index): Found => {
    const [sentence, ...edges] = verdicts.found.subarray(7 * index, 7 * index + 7);
    const span = (at: number): Span => spanOf(batch, sentence, edges[at], edges[at + 1], originOf(sentence));
    return {
      sentence,
      score: rounded(score),
      term: span(0),
      definition: span(2),
      hypernym: edges[5] > 0 ? span(4) : undefined,
    };
  });
  return { scores: verdicts.scores, found };
}

export function rounded(score: number): number {
  return Math.round(score * 1e4) / 1e4;
}
