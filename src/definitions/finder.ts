/** Finds the definitions in batches of documents: those that sentences give, and those that clauses and layout state. */
import type { Native } from '../runtime/native.js';
import { paced } from '../runtime/pace.js';
import { heard } from '../runtime/pipeline.js';
import { reportProblem } from '../sources/types.js';
import type { DocumentBatch, Origin } from '../text/batches.js';
import { type Block, type Document, isProse, locate } from '../text/document.js';
import { cjkLanguage } from '../text/language.js';
import { SPACE_BEFORE } from '../text/token-buffer.js';
import { flagMarks, MAX_SENTENCE_TOKENS, sentenceRange, tokensWithin } from '../text/tokens.js';
import { type Classifier, classifierFor, judge, noModelFor } from './classifier.js';
import type { Definition } from './definition.js';
import type { Stretch } from './legal/provisions.js';
import { type Markup, markupOf, type Stated } from './markup.js';
import type { JudgeOptions } from './scoring.js';

/** A definition and its place in the stream. It holds no document, so those are freed as they are read. */
export interface Placed extends Pick<Origin, 'documentNumber' | 'blockNumber'> {
  /** Where its sentence starts in the block. */
  readonly offset: number;
  readonly definition: Definition;
}

interface FinderOptions extends JudgeOptions {
  /** Gives the doubtful definitions too, of the sentences that had to be parsed in any case. */
  readonly doubtful?: boolean;
}

/** A definition, after the number of its term's sentence. */
type Numbered = readonly [sentence: number, definition: Definition];

export const placedAt = ({ documentNumber, blockNumber }: Origin, offset: number, definition: Definition): Placed => ({
  documentNumber,
  blockNumber,
  offset,
  definition,
});

export const inReadingOrder = (a: Placed, b: Placed): number =>
  a.documentNumber - b.documentNumber || a.blockNumber - b.blockNumber || a.offset - b.offset;

/** Headings and a list's terms are labels, whatever they say. */
const isLabel = ({ kind }: Block): boolean => kind === 'heading' || kind === 'term';

export class DefinitionFinder {
  readonly #own?: Classifier;
  readonly #options: FinderOptions;
  readonly #markups = new WeakMap<Document, Promise<Markup>>();
  readonly #refused = new WeakSet<Document>();

  /** `own` takes the place of the shipped model of its language. */
  constructor(own: Classifier | undefined, options: FinderOptions) {
    [this.#own, this.#options] = [own, options];
  }

  /** `analysis` is that of the batch by its classifier's analyser, if another job has made it. */
  async find(batch: DocumentBatch, analysis?: Native.BatchAnalysis): Promise<Placed[]> {
    const classifier = await classifierFor(batch.language, this.#own);
    if (classifier) return this.#findWith(classifier, batch, analysis);
    for (const { document, block } of batch.origins) {
      if (this.#refused.has(document) || !isProse(block)) continue;
      this.#refused.add(document);
      reportProblem(this.#options, noModelFor(batch.language, locate(document.source, block)));
    }
    return [];
  }

  async #findWith(classifier: Classifier, batch: DocumentBatch, analysis?: Native.BatchAnalysis): Promise<Placed[]> {
    const [{ language, origins }, { broad = false, doubtful = false, formal }] = [batch, this.#options];
    const markups = await this.#markupsOf(batch);
    const startOf = (sentence: number): number => batch.starts[sentenceRange(batch, sentence)[0]];
    const endOf = (sentence: number): number => batch.ends[sentenceRange(batch, sentence)[1] - 1];
    const runsOn = Uint8Array.from(origins, (origin, sentence) => Number(origin === origins[sentence - 1]));
    const opensBlock = (sentence: number): boolean =>
      !runsOn[sentence] && origins[sentence].block.text.slice(0, startOf(sentence)).trim() === '';
    const stated = new Map<number, Stated[]>();
    const statedTokens: number[] = [];
    for (let sentence = 0, next = 0; sentence < origins.length; sentence++) {
      const inBlock = markups[sentence].stated.get(origins[sentence].blockNumber);
      if (!inBlock) continue;
      if (!runsOn[sentence]) next = 0;
      const own: Stated[] = [];
      for (; next < inBlock.length && inBlock[next].place.start < endOf(sentence); next++)
        if (inBlock[next].place.start >= startOf(sentence)) own.push(inBlock[next]);
      if (own.length === 0) continue;
      stated.set(sentence, own);
      const [from, to] = tokensWithin(batch, sentence, own[0].place.start, own[0].place.end);
      if (from < to) statedTokens.push(sentence, from, to);
    }
    const request = {
      terms: new Uint32Array(),
      stated: Uint32Array.from(statedTokens),
      parses: givenParses(batch),
      runsOn,
      threshold: classifier.model.threshold(broad || doubtful),
      // Only clauses are formal, so no sentence need be judged.
      floor: formal ? Number.POSITIVE_INFINITY : classifier.model.threshold(broad),
      analysis,
    };
    const verdicts = await judge(classifier, withCues(batch, markups), request, startOf, this.#options);

    const named = new Map(verdicts.stated.map((term) => [term.sentence, term]));
    const placed = [...stated].flatMap(([sentence, own]) =>
      own.map(({ definition: found }, number): Numbered => {
        // The core tags one stated term of a sentence.
        const { tags, alias } = (number === 0 && named.get(sentence)) || {};
        const isQuoted = alias && found.sentence.slice(alias.start, alias.end) === alias.text;
        return [sentence, { ...(isQuoted && { alias }), ...found, language, tags }];
      }),
    );
    for (const { sentence, sentences, term, definition, score, hypernym, alias, tags } of verdicts.found) {
      const { document, blockNumber } = origins[sentence];
      const { cued, explained, clauses } = markups[sentence];
      const block = cued[blockNumber];
      if (isLabel(block) || !isProse(block) || (explained.has(blockNumber) && opensBlock(sentence))) continue;
      const [start, end] = [startOf(sentences[0]), endOf(sentences[1])];
      const overlaps = (it: Stretch): boolean => it.start < start + term.end && start + term.start < it.end;
      if (clauses.get(blockNumber)?.some(overlaps)) continue;
      const text = block.text.slice(start, end);
      // An untranslated sentence within a translated paragraph is beyond this language's model.
      if ((language === 'ja' || language === 'zh') && !cjkLanguage(text)) continue;
      const source = locate(document.source, block);
      const found = { term, definition, sentence: text, score, source, language, hypernym, alias };
      placed.push([sentence, { ...found, origin: 'sentence', tags }]);
    }
    return placed
      .filter(([, { origin }]) => origin === 'clause' || !formal)
      .sort(([a], [b]) => a - b)
      .map(([sentence, definition]) => placedAt(origins[sentence], startOf(sentence), definition));
  }

  /** For each sentence, its document's markup, which is read once however many batches the document fills. */
  async #markupsOf({ origins }: DocumentBatch): Promise<Markup[]> {
    const documents = [...new Set(origins.map(({ document }) => document))];
    const reading: Promise<Markup>[] = [];
    await paced(documents, 'reading layout', { signal: this.#options.signal }, (document) => {
      const markup = this.#markups.get(document) ?? heard(markupOf(document, this.#own, this.#options));
      this.#markups.set(document, markup);
      reading.push(markup);
    });
    const markups = new Map((await Promise.all(reading)).map((markup, at) => [documents[at], markup]));
    return origins.map(({ document }) => markups.get(document) as Markup);
  }
}

/** The same batch, with its tokens flagged by their cues in place of their marks. */
function withCues(batch: DocumentBatch, markups: readonly Markup[]): DocumentBatch {
  const { origins, starts } = batch;
  const flags = batch.tokens.flags.slice();
  for (let first = 0, last = 0; first < origins.length; first = ++last) {
    const { block, blockNumber } = origins[first];
    while (origins[last + 1] === origins[first]) last++;
    const { marks } = markups[first].cued[blockNumber];
    if (marks === block.marks) continue;
    const tokens = [sentenceRange(batch, first)[0], sentenceRange(batch, last)[1]];
    for (let token = tokens[0]; token < tokens[1]; token++) flags[token] &= SPACE_BEFORE;
    flagMarks(flags, starts, tokens, marks ?? []);
  }
  return { ...batch, tokens: { ...batch.tokens, flags } };
}

function givenParses(batch: DocumentBatch): Native.GivenSentence[] {
  const parses: Native.GivenSentence[] = [];
  for (const [sentence, { block }] of batch.origins.entries()) {
    if (!block.parse || block.parse.length > MAX_SENTENCE_TOKENS) continue;
    const words = block.parse.map(({ start, end, tag, head, relation }) => {
      const [from, to] = tokensWithin(batch, sentence, start, end);
      return { from, to, tag, head, relation };
    });
    // Words that share their characters, as in a contraction, cannot be told apart in the text; our parser takes over.
    if (words.every(({ from, to }, index) => from < to && from >= (words[index - 1]?.to ?? 0)))
      parses.push({ sentence, words });
  }
  return parses;
}
