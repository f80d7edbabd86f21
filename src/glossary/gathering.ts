/** Analyses documents once, for their definitions, their abbreviations and, unless they have one, their index. */
import { analysedBatches, type Companion, IndexBuilder } from '../corpus/builder.js';
import { type Corpus, corpusOf } from '../corpus/corpus.js';
import { classifierFor } from '../definitions/classifier.js';
import type { Definition } from '../definitions/definition.js';
import { batchOptions } from '../definitions/extraction.js';
import { DefinitionFinder, inReadingOrder, type Placed, placedAt } from '../definitions/finder.js';
import { classifierOf, type ModelOptions } from '../definitions/model.js';
import type { Native } from '../runtime/native.js';
import type { DocumentBatch } from '../text/batches.js';
import { type Document, isProse, locate } from '../text/document.js';
import { sentenceRange, spanOf } from '../text/tokens.js';

/** A fixed estimate that a matched pair is right. */
const PAIR_SCORE = 0.8;

export interface Gathered {
  readonly corpus: Corpus;
  /**
   * In reading order, with the doubtful ones that `define` parses and then leaves out. Each place where an abbreviation is spelled out is a definition of
   * the short form by the long.
   */
  readonly definitions: readonly Definition[];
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
  const placed = [found.flat(), pairs.flat()].flat().sort(inReadingOrder);
  return {
    corpus: corpus ?? corpusOf(await builder.finish([])),
    definitions: [...(given ?? []), ...placed.map(({ definition }) => definition)],
  };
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
