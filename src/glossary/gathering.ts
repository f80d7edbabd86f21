/** Analyses documents once, for their definitions, their abbreviations and, unless they have one, their index. */
import { analysedBatches, type Companion, IndexBuilder } from '../corpus/builder.js';
import { type Corpus, corpusOf } from '../corpus/corpus.js';
import { type Classifier, classifierFor } from '../definitions/classifier.js';
import type { Definition } from '../definitions/definition.js';
import { batchOptions } from '../definitions/extraction.js';
import { DefinitionFinder, inReadingOrder, type Placed, placedAt } from '../definitions/finder.js';
import { classifierOf, type ModelOptions } from '../definitions/model.js';
import type { Native } from '../runtime/native.js';
import { heard } from '../runtime/pipeline.js';
import type { DocumentBatch } from '../text/batches.js';
import { type Document, isProse, locate } from '../text/document.js';
import { sentenceRange, spanOf } from '../text/tokens.js';
import { pack } from './statements.js';

/** A fixed estimate that a matched pair is right. */
const PAIR_SCORE = 0.8;

export interface Gathered {
  readonly corpus: Corpus;
  /**
   * In reading order, with the doubtful ones that `define` parses and then leaves out. Each place where an
   * abbreviation is spelled out is a definition of the short form by the long.
   */
  readonly definitions: readonly Definition[];
  /** The same, as the core takes them. */
  readonly statements: Native.Statements;
}

/** With `given` definitions, the documents are searched only for abbreviations. With a `corpus`, they are its own. */
export async function gatherDefinitions(
  documents: AsyncIterable<Document> | Iterable<Document>,
  options: ModelOptions,
  { given, corpus }: { readonly given?: readonly Definition[]; readonly corpus?: Corpus } = {},
): Promise<Gathered> {
  const own = classifierOf(options.model);
  const finder = new DefinitionFinder(own, { ...options, doubtful: true });
  const [found, pairs]: Placed[][][] = [[], []];
  const companion: Companion = {
    analyserOf: async (language) => (given ? undefined : (await classifierFor(language, own))?.analyser),
    async read(batch, analysis) {
      if (!given) found.push(await finder.find(batch, analysis));
      if (!options.formal) pairs.push(abbreviationsIn(batch, analysis));
    },
  };
  const batching = given ? options : await batchOptions(own, options);
  const builder = new IndexBuilder(options);
  if (corpus) await analysedBatches(documents, { ...options, ...batching }, companion);
  else await builder.add(documents, batching, companion);
  const indexing = corpus ?? heard(builder.finish([]).then(corpusOf));
  const placed = [...found, ...pairs].flat().sort(inReadingOrder);
  const definitions = [...(given ?? []), ...placed.map(({ definition }) => definition)];
  // The core builds the index meanwhile.
  const statements = await pack(definitions, await sureness(definitions, own, given ? undefined : options), options);
  return { corpus: await indexing, definitions, statements };
}

/** A definition is sure if it passes its model's threshold or the layout states it. Without `options`, all are. */
async function sureness(
  definitions: readonly Definition[],
  own: Classifier | undefined,
  options?: ModelOptions,
): Promise<(definition: Definition) => boolean> {
  const thresholds = new Map<string, number | undefined>();
  for (const language of new Set(options ? definitions.map((it) => it.language) : []))
    thresholds.set(language, (await classifierFor(language, own))?.model.threshold(Boolean(options?.broad)));
  return ({ origin, score, language }) => origin !== 'sentence' || score >= (thresholds.get(language) ?? 0);
}

function abbreviationsIn(batch: DocumentBatch, { abbreviations: numbers }: Native.BatchAnalysis): Placed[] {
  const placed: Placed[] = [];
  for (let at = 0; at < numbers.length; at += 5) {
    const [sentence, ...edges] = numbers.subarray(at, at + 5);
    const origin = batch.origins[sentence];
    if (!isProse(origin.block)) continue;
    const { text, start } = spanOf(batch, sentence, ...sentenceRange(batch, sentence));
    const [term, definition] = [0, 2].map((edge) => spanOf(batch, sentence, edges[edge], edges[edge + 1], start));
    const [source, { language }] = [locate(origin.document.source, origin.block), batch];
    const found = { term, definition, sentence: text, score: PAIR_SCORE, source, language };
    placed.push(placedAt(origin, start, { ...found, origin: 'abbreviation' }));
  }
  return placed;
}
