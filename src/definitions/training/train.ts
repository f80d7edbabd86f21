/** The order of training: parse, mask, mine, fit. The core does each step. */
import { requireCount } from '../../runtime/errors.js';
import { type JobOptions, runJob } from '../../runtime/job.js';
import type { Native } from '../../runtime/native.js';
import type { Classifier } from '../classifier.js';
import { type DefinitionScores, scoresOf } from '../evaluation.js';
import { type ParsedSet, parseTrainingData, type TrainingData } from './set.js';
import { fitting, neighbours, patternSettings, type TrainingOptions } from './settings.js';

const DEVELOPMENT_FOLD: [number, number] = [0, 10];

async function parse(
  data: TrainingData,
  options: TrainingOptions,
): Promise<ParsedSet & { settings: Native.PatternSettings }> {
  // A wrong option should not wait for the data to be read.
  patternSettings('en', options);
  const parsed = await parseTrainingData(data, options);
  const settings = patternSettings(parsed.analyser.language, options);
  return { ...parsed, settings: options.tune ? await tuned(parsed.set, settings, options) : settings };
}

/** Masks the sentences for mining. `heldOut` is a fold to keep for testing, and the number of folds. */
export function draftOf(
  set: Native.TrainingSet,
  options: TrainingOptions,
  heldOut?: [number, number],
  student?: Native.Student,
): Promise<Native.Draft> {
  return runJob(options, (job) => set.draft(job, !options.paper, heldOut, undefined, student));
}

async function fit(
  draft: Native.Draft,
  settings: Native.PatternSettings,
  options: TrainingOptions,
): Promise<Native.DefinitionModel> {
  const patterns = await runJob(options, (job) => draft.mine(job, settings));
  return runJob(options, (job) => draft.fit(job, patterns, fitting(options)));
}

async function test(
  draft: Native.Draft,
  settings: Native.PatternSettings,
  options: TrainingOptions,
): Promise<Native.Confusion> {
  const model = await fit(draft, settings, options);
  return runJob(options, (job) => draft.evaluate(job, model));
}

async function tuned(
  set: Native.TrainingSet,
  start: Native.PatternSettings,
  options: TrainingOptions,
): Promise<Native.PatternSettings> {
  const draft = await draftOf(set, options, DEVELOPMENT_FOLD);
  let best = { settings: start, f1: -1 };
  for (const settings of neighbours(start)) {
    const { f1 } = scoresOf([await test(draft, settings, options)]);
    if (f1 > best.f1) best = { settings, f1 };
  }
  return best.settings;
}

/** `student` is the small network of a shipped model, which training/definitions trains. A user's model has none. */
export async function train(
  data: TrainingData,
  options: TrainingOptions,
  student?: Native.Student,
): Promise<Classifier> {
  const { set, analyser, settings } = await parse(data, options);
  return { model: await fit(await draftOf(set, options, undefined, student), settings, options), analyser };
}

export async function adapt(
  { model, analyser }: Classifier,
  sentences: TrainingData['sentences'],
  options: JobOptions,
): Promise<Classifier> {
  const { set } = await parseTrainingData({ sentences }, options, analyser);
  const draft = await runJob(options, (job) => set.draft(job, true, undefined, model));
  return { model: await runJob(options, (job) => draft.adapt(job, model)), analyser };
}

/** Options of {@link crossValidate}. */
export interface CrossValidationOptions extends TrainingOptions {
  /** How many parts the sentences are split into; 10 by default. */
  readonly folds?: number;
}

/**
 * Scores a way of training on masked sentences that it did not see. Sentences are split before they are masked, and
 * patterns are mined inside each fold.
 */
export async function crossValidate(
  data: TrainingData,
  options: CrossValidationOptions = {},
): Promise<DefinitionScores> {
  const folds = requireCount('folds', options.folds ?? 10, 2);
  const { set, settings } = await parse(data, options);
  const confusions: Native.Confusion[] = [];
  for (let fold = 0; fold < folds; fold++)
    confusions.push(await test(await draftOf(set, options, [fold, folds]), settings, options));
  return scoresOf(confusions);
}
