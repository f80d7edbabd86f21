/** What a corpus says of its terms, from which the core chooses them and their definitions. */
import { type Corpus, handleOf } from '../corpus/corpus.js';
import { Handle } from '../corpus/handle.js';
import type { Definition } from '../definitions/definition.js';
import { classifierOf, type ModelOptions } from '../definitions/model.js';
import { type JobOptions, runJob } from '../runtime/job.js';
import { shipped, termRanker, wordVectors } from '../runtime/models.js';
import { type Native, native } from '../runtime/native.js';
import { paced } from '../runtime/pace.js';
import { composeEntry } from './compose.js';
import type { GlossaryEntry } from './entry.js';
import type { Gathered } from './gathering.js';
import { answer, pack } from './statements.js';

/** Options of a survey. */
export interface SurveyOptions extends ModelOptions {
  /** The definitions were accepted elsewhere: all are sure, and no others are looked for. */
  readonly isClosed?: boolean;
}

/** The chance of being sound that a definition needs. A term that the user has named is likelier to be defined. */
const LEAST_CHANCE = { strict: 0.6, broad: 0.25 };

const glossaryRanker = (): Promise<Native.GlossaryRanker> => shipped('glossary.ranker', native.loadGlossaryRanker);

export class Survey {
  readonly corpus: Corpus;
  readonly #definitions: readonly Definition[];
  readonly #survey: Native.Survey;
  readonly #options: SurveyOptions;

  private constructor({ corpus, definitions }: Gathered, survey: Native.Survey, options: SurveyOptions) {
    [this.corpus, this.#definitions, this.#survey, this.#options] = [corpus, definitions, survey, options];
  }

  static async of(gathered: Gathered, options: SurveyOptions): Promise<Survey> {
    const [{ index }, { statements }] = [handleOf(gathered.corpus), gathered];
    return new Survey(gathered, await runJob(options, (job) => index.survey(job, statements)), options);
  }

  get statementCount(): number {
    return this.#definitions.length;
  }

  /** The terms that matter, the likeliest first; if there are so many, at least `entries`, and `defined` that are. */
  async choose(entries: number, defined: number): Promise<GlossaryEntry[]> {
    const models = await Promise.all([glossaryRanker(), termRanker(), wordVectors()]);
    const least = [Handle.count(entries), Handle.count(defined)] as const;
    const headwords = await runJob(this.#options, (job) => this.#survey.choose(job, ...models, ...least));
    return this.#entries(headwords, [], this.#options);
  }

  /** One entry for each term, which is its names, under the first of them. `className` says what they all are. */
  async find(terms: readonly (readonly string[])[], options: JobOptions, className = ''): Promise<GlossaryEntry[]> {
    const normalized = terms.map((names) => handleOf(this.corpus).normalize('terms', names));
    return this.#entries(await runJob(options, (job) => this.#survey.find(job, normalized)), terms, options, className);
  }

  async #entries(
    headwords: Native.Headwords,
    names: readonly (readonly string[])[],
    options: JobOptions,
    className = '',
  ): Promise<GlossaryEntry[]> {
    const { isClosed, formal, broad, model } = this.#options;
    const least = isClosed ? 0 : LEAST_CHANCE[broad || names.length > 0 ? 'broad' : 'strict'];
    const answers = isClosed || formal ? [] : await answer(headwords, classifierOf(model), options);
    const [ranker, vectors, packed] = await Promise.all([
      glossaryRanker(),
      wordVectors(),
      pack(answers, () => false, options),
    ]);
    const chosen = await runJob(options, (job) => headwords.entries(job, ranker, vectors, packed, least, className));
    const definitionAt = (number: number): Definition =>
      this.#definitions[number] ?? answers[number - this.#definitions.length];
    const entries: GlossaryEntry[] = [];
    // A closed glossary has no place for an abbreviation that is only spelled out.
    const listed = isClosed && names.length === 0 ? chosen.filter(({ senses }) => senses.length > 0) : chosen;
    await paced(listed, 'choosing definitions', options, (entry) =>
      entries.push(composeEntry(entry, definitionAt, names[entries.length])),
    );
    return entries;
  }
}
