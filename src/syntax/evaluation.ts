/** Scores an analyser against a treebank. */

import type { JobOptions } from '../runtime/job.js';
import { type Native, native } from '../runtime/native.js';
import type { ConlluBlock } from '../text/conllu.js';
import { tokenizeSentences } from '../text/tokens.js';
import { analyseBatch } from './analysis.js';
import { stretches, tokenizeWords } from './treebank.js';

/** How well an analyser agrees with a treebank. Shares run from 0 to 1, and count punctuation. */
export interface AnalyserScores {
  /** The treebank's sentences. */
  readonly sentences: number;
  /** The treebank's words. */
  readonly words: number;
  /** The F1 of the words found in each sentence's plain text. The other shares are on the treebank's own words. */
  readonly wordF1: number;
  /** The share of words with the right universal part of speech. */
  readonly tagAccuracy: number;
  /** The unlabelled attachment score: the share of words with the right head, from the analyser's own tags. */
  readonly uas: number;
  /** The labelled attachment score: the share with the right head and the right relation, subtypes aside. */
  readonly las: number;
}

const base = (relation: string): string => relation.split(':')[0];

export async function evaluateAnalyser(
  analyser: Native.Analyser,
  treebank: readonly ConlluBlock[],
  options: JobOptions,
): Promise<AnalyserScores> {
  const { language } = analyser;
  const quiet = { signal: options.signal, threads: options.threads };
  const total = { sentences: 0, words: 0, found: 0, shared: 0, tags: 0, heads: 0, arcs: 0 };
  for await (const sentences of stretches(treebank, options.signal)) {
    const [batch, wordEnds] = tokenizeWords(sentences, language);
    const [given, found] = await Promise.all([
      analyseBatch(analyser, batch, quiet, wordEnds),
      analyseBatch(analyser, tokenizeSentences(batch.texts, language), quiet),
    ]);
    for (const [number, { parse }] of sentences.entries()) {
      const endOf = new Map(parse.map(({ start, end }) => [start, end]));
      total.words += parse.length;
      total.found += found[number].length;
      total.shared += found[number].filter(({ start, end }) => endOf.get(start) === end).length;
      for (const [index, right] of parse.entries()) {
        const { tag, head, relation } = given[number][index];
        if (tag === native.canonicalTag(right.tag)) total.tags++;
        if (head !== right.head) continue;
        total.heads++;
        if (base(relation) === base(native.canonicalRelation(right.relation))) total.arcs++;
      }
    }
    total.sentences += sentences.length;
    options.onProgress?.({ stage: 'evaluating', done: total.sentences, total: treebank.length, unit: 'sentences' });
  }
  const { sentences, words, found, shared, tags, heads, arcs } = total;

  return {
    sentences,
    words,
    wordF1: (2 * shared) / (words + found),
    tagAccuracy: tags / words,
    uas: heads / words,
    las: arcs / words,
  };
}
