/** Streams training data into the core. */
import { LexmineError } from '../../runtime/errors.js';
import { runJob } from '../../runtime/job.js';
import { type Native, native } from '../../runtime/native.js';
import { heard } from '../../runtime/pipeline.js';
import { readDocuments } from '../../sources/read.js';
import type { ReadOptions, Sources } from '../../sources/types.js';
import { nativeAnalyser } from '../../syntax/analyser.js';
import { shippedAnalyser } from '../../syntax/shipped.js';
import { canonicalLanguage, documentLanguage } from '../../text/language.js';
import { TokenBatchBuilder, tokensWithin } from '../../text/tokens.js';
import { type Extent, type LabelledSentence, languageOf } from '../labelled.js';
import { faultOf } from '../scoring.js';
import { articleSentences, backgroundSentences } from './articles.js';
import type { TrainingOptions } from './settings.js';

/** What a model learns from. It needs definitions and other sentences, from any of these. */
export interface TrainingData {
  /** Articles with titles, such as a Wikipedia dump. Each one's first sentence is taken to define its title. */
  readonly definitions?: Sources;
  /** Ordinary text, taken to define nothing. Without it, the articles' later sentences serve. */
  readonly background?: Sources;
  /** Sentences with labels. */
  readonly sentences?: Iterable<LabelledSentence> | AsyncIterable<LabelledSentence>;
}

export interface ParsedSet {
  readonly set: Native.TrainingSet;
  readonly analyser: Native.Analyser;
}

const BATCH_CHARACTERS = 1 << 19;

async function* trainingSentences(
  { definitions, background, sentences = [] }: TrainingData,
  options: ReadOptions,
): AsyncGenerator<Iterable<LabelledSentence>> {
  if (definitions !== undefined) {
    let leads = 0;
    for await (const article of readDocuments(definitions, options)) {
      const found = articleSentences(article, options.language ?? documentLanguage(article), background === undefined);
      leads += Math.min(1, found.length);
      yield found;
    }
    if (leads === 0) {
      const remedy = 'give a Wikipedia dump, or JSON Lines with "title" and "text"';
      throw new LexmineError('INVALID_INPUT', `no article among the definitions opens with its title; ${remedy}`);
    }
  }
  if (background !== undefined)
    for await (const document of readDocuments(background, options)) yield backgroundSentences(document);
  if (Symbol.iterator in sentences) yield sentences;
  else for await (const sentence of sentences) yield [sentence];
}

/** Parses all the data with `analyser`: by default that of the options, or else the shipped one of the language. */
export async function parseTrainingData(
  data: TrainingData,
  options: TrainingOptions,
  analyser: Native.Analyser | undefined = options.analyser && nativeAnalyser(options.analyser),
): Promise<ParsedSet> {
  const given =
    analyser?.language ?? (options.language === undefined ? undefined : canonicalLanguage(options.language));
  let parsed: ParsedSet | undefined;
  let adding = Promise.resolve();
  const flush = async (sentences: LabelledSentence[]): Promise<ParsedSet> => {
    parsed ??= await emptySet(analyser, given ?? languageOf(sentences));
    const { set } = parsed;
    const [tokens, labels] = encode(sentences, parsed.analyser.language);
    await adding;
    // It is awaited after the next batch has been read.
    adding = heard(runJob({ ...options, onProgress: undefined }, (job) => set.add(job, tokens, labels)));
    return parsed;
  };
  let [waiting, characters]: [LabelledSentence[], number] = [[], 0];
  for await (const sentences of trainingSentences(data, { ...options, language: given })) {
    for (const sentence of sentences) {
      waiting.push(checked(sentence));
      characters += sentence.text.length;
      if (characters < BATCH_CHARACTERS) continue;
      await flush(waiting);
      [waiting, characters] = [[], 0];
    }
  }
  const result = await flush(waiting);
  await adding;
  return result;
}

function checked(sentence: LabelledSentence): LabelledSentence {
  const faults = [
    faultOf(sentence),
    ...(sentence.terms ?? []).map((term) => faultOf({ ...term, text: sentence.text })),
  ];
  const fault = faults.find(Boolean);
  if (fault) throw new LexmineError('INVALID_ARGUMENT', `in the training sentences, ${fault}`);
  return sentence;
}

async function emptySet(given: Native.Analyser | undefined, language: string): Promise<ParsedSet> {
  const analyser = given ?? (await shippedAnalyser(language));
  if (analyser) return { analyser, set: new native.TrainingSet(analyser) };
  const remedy = 'make one with lexmine train-analyser and pass it with --analyser';
  throw new LexmineError('UNSUPPORTED_LANGUAGE', `there is no analyser for the language "${language}"; ${remedy}`);
}

function encode(sentences: readonly LabelledSentence[], language: string): [Native.Tokens, Native.TrainingLabels] {
  const builder = new TokenBatchBuilder(language);
  for (const { text, terms = [] } of sentences) {
    const cuts = terms.flatMap(({ start, end }) => [start, end]).sort((a, b) => a - b);
    builder.addSentence(text, undefined, cuts);
  }
  const batch = builder.finish();
  const terms = sentences.flatMap(({ terms = [] }, index) => {
    const tokens = (extent?: Extent): number[] =>
      extent ? tokensWithin(batch, index, extent.start, extent.end) : [0, 0];
    return terms.flatMap((term) => [index, ...tokens(term), ...tokens(term.definition)]);
  });
  const labels = {
    kinds: Uint8Array.from(sentences, ({ isDefinition, presumed }) => Number(isDefinition) + (presumed ? 0 : 2)),
    weights: Float32Array.from(sentences, ({ weight = 1 }) => weight),
    terms: new Uint32Array(terms),
  };
  return [batch.tokens, labels];
}
