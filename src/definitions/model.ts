/** The public face of definition extraction. */
import type { PatternKind } from '../building-blocks/mining/kinds.js';
import { requireCount } from '../runtime/errors.js';
import { type JobOptions, runJob } from '../runtime/job.js';
import type { Sources } from '../sources/types.js';
import { canonicalLanguage } from '../text/language.js';
import { type Classifier, classifierFor, noModelFor, openClassifier } from './classifier.js';
import type { Definition } from './definition.js';
import { confusionOf, type DefinitionScores, scoresOf } from './evaluation.js';
import { extract } from './extraction.js';
import type { LabelledSentence } from './labelled.js';
import { type JudgeOptions, type ScoreResult, type Sentence, score } from './scoring.js';
import type { TrainingData } from './training/set.js';
import type { TrainingOptions } from './training/settings.js';
import { adapt, train } from './training/train.js';

/** A pattern that a model learned. */
export interface LearnedPattern {
  /** Its kind. */
  readonly kind: PatternKind;
  /** Such as `<term> is * which was *`. */
  readonly pattern: string;
  /** The share of the training definitions that match it. */
  readonly definitionSupport: number;
  /** The share of the other training sentences that match it. */
  readonly otherSupport: number;
  /** The larger support over the smaller; infinite if only one set has the pattern. */
  readonly growth: number;
  /** What it adds to the SVM's margin: positive speaks for a definition. */
  readonly weight: number;
}

/** Options of the calls that choose a model for each text's language. */
export interface ModelOptions extends JudgeOptions {
  /** Takes the place of the shipped model of its language. */
  readonly model?: DefinitionModel;
}

/** What is taken for a language and not for a file. */
const LANGUAGE_CODE = /^[a-z]{2}(?:[-_][a-z]{2,4})*$/i;

const classifiers = new WeakMap<DefinitionModel, Classifier>();

/** The core's model behind a public one, for the library's other stages. */
export const classifierOf = (model?: DefinitionModel): Classifier | undefined => model && classifiers.get(model);

/** Finds definitions in one language. Text in another goes to the shipped model of that language. */
export class DefinitionModel {
  readonly #classifier: Classifier;

  private constructor(classifier: Classifier) {
    this.#classifier = classifier;
    classifiers.set(this, classifier);
  }

  /** Loads the shipped model of a language (`en`, `ja` or `zh`), or a file that {@link save} wrote. */
  static async load(languageOrPath: string, options: JobOptions = {}): Promise<DefinitionModel> {
    if (!LANGUAGE_CODE.test(languageOrPath)) return new DefinitionModel(await openClassifier(languageOrPath, options));
    const classifier = await classifierFor(canonicalLanguage(languageOrPath));
    if (!classifier) throw noModelFor(canonicalLanguage(languageOrPath));
    return new DefinitionModel(classifier);
  }

  /** Trains a model. The same data and options give the same bytes. */
  static async train(data: TrainingData, options: TrainingOptions = {}): Promise<DefinitionModel> {
    return new DefinitionModel(await train(data, options));
  }

  /** The code of its language, such as `en`. */
  get language(): string {
    return this.#classifier.model.language;
  }

  /** A new model that has also learned these sentences. A few dozen of each label already help. */
  async adapt(sentences: Iterable<LabelledSentence>, options: JobOptions = {}): Promise<DefinitionModel> {
    return new DefinitionModel(await adapt(this.#classifier, sentences, options));
  }

  /** One result for each sentence, in order. */
  score(
    sentences: Iterable<string | Sentence> | AsyncIterable<string | Sentence>,
    options: JudgeOptions = {},
  ): Promise<ScoreResult[]> {
    return score(this.#classifier, sentences, options);
  }

  /** Streams the definitions in documents, in reading order and in constant memory. */
  extract(sources: Sources, options: JudgeOptions = {}): AsyncGenerator<Definition> {
    return extract(this.#classifier, sources, options);
  }

  /** Its patterns, weightiest first: all of them, or the `top` of one `kind`. */
  patterns({ kind, top = 2 ** 31 }: { readonly kind?: PatternKind; readonly top?: number } = {}): LearnedPattern[] {
    return this.#classifier.model.patterns(kind, Math.min(requireCount('top', top), 2 ** 31));
  }

  /** Writes it to a file, which appears only once it is whole. */
  save(path: string, options: JobOptions = {}): Promise<void> {
    return runJob(options, (job) => this.#classifier.model.save(job, path));
  }
}

/** Scores each sentence with the model of its language. */
export function scoreSentences(
  sentences: Iterable<string | Sentence> | AsyncIterable<string | Sentence>,
  options: ModelOptions = {},
): Promise<ScoreResult[]> {
  return options.model?.score(sentences, options) ?? score(undefined, sentences, options);
}

/** Streams the definitions in documents, each read by the model of its language. */
export function extractDefinitions(sources: Sources, options: ModelOptions = {}): AsyncGenerator<Definition> {
  return options.model?.extract(sources, options) ?? extract(undefined, sources, options);
}

/** Scores a model against labelled sentences, from their text alone. */
export async function evaluateDefinitions(
  sentences: readonly LabelledSentence[],
  options: ModelOptions = {},
): Promise<DefinitionScores> {
  const results = await scoreSentences(
    sentences.map(({ text }) => text),
    options,
  );
  return scoresOf(sentences.map(({ isDefinition }, index) => confusionOf(isDefinition, results[index].isDefinition)));
}
