/** Finding the definitions in documents. */
import type { Native } from '../runtime/native.js';
import { mapAhead } from '../runtime/pipeline.js';
import { readDocuments } from '../sources/read.js';
import { reportProblem, type Sources } from '../sources/types.js';
import { type DocumentBatch, type Origin, tokenizeDocuments } from '../text/batches.js';
import { type Block, type Document, isProse, locate } from '../text/document.js';
import { canonicalLanguage, cjkLanguage } from '../text/language.js';
import { MAX_SENTENCE_TOKENS, sentenceRange, spanOf, tokensWithin } from '../text/tokens.js';
import { aliasOf } from './abbreviations.js';
import { type Classifier, classifierFor, judge, noModelFor } from './classifier.js';
import { withTermCues } from './cues.js';
import type { Definition } from './definition.js';
import type { JudgeOptions } from './scoring.js';
import { type StructuralDefinition, structuralDefinitions } from './structure.js';

interface Placed {
  readonly origin: Origin;
  readonly definition: Definition;
}

/** What a document's layout defines, by the block that holds the term, and the blocks whose opening that explains. */
interface Layout {
  readonly stated: Map<number, StructuralDefinition[]>;
  readonly covered: Set<number>;
}

export async function* extract(
  own: Classifier | undefined,
  sources: Sources,
  options: JudgeOptions,
): AsyncGenerator<Definition> {
  const language = options.language === undefined ? undefined : canonicalLanguage(options.language);
  if (language !== undefined && !(await classifierFor(language, own))) throw noModelFor(language);
  const layouts = new WeakMap<Document, Layout>();
  const refused = new WeakSet<Document>();

  async function* documents(): AsyncGenerator<Document> {
    for await (const source of readDocuments(sources, options)) {
      const document = withTermCues(source);
      layouts.set(document, layoutOf(source));
      yield document;
    }
  }

  async function findIn(batch: DocumentBatch): Promise<Placed[]> {
    const classifier = await classifierFor(batch.language, own);
    if (classifier) return definitionsIn(classifier, batch, (document) => layouts.get(document) as Layout, options);
    for (const { document, block } of batch.origins) {
      if (!refused.has(document)) reportProblem(options, noModelFor(batch.language, locate(document.source, block)));
      refused.add(document);
    }
    return [];
  }

  const batches = tokenizeDocuments(documents(), { language, presumed: own?.model.language, accept: isProse });
  for await (const found of mapAhead(batches, (stretch) => Promise.all(stretch.map(findIn)))) {
    const placed = found
      .flat()
      .sort(({ origin: a }, { origin: b }) => a.documentNumber - b.documentNumber || a.blockNumber - b.blockNumber);
    for (const { definition } of placed) yield definition;
  }
}

function layoutOf(document: Document): Layout {
  const layout: Layout = { stated: new Map(), covered: new Set() };
  for (const found of structuralDefinitions(document)) {
    layout.stated.set(found.blockNumber, [...(layout.stated.get(found.blockNumber) ?? []), found]);
    for (const block of found.covers) layout.covered.add(block);
  }
  return layout;
}

/** Headings and a list's terms are labels, whatever they say. */
const isLabel = ({ kind }: Block): boolean => kind === 'heading' || kind === 'term';

async function definitionsIn(
  classifier: Classifier,
  batch: DocumentBatch,
  layoutFor: (document: Document) => Layout,
  options: JudgeOptions,
): Promise<Placed[]> {
  const { language, origins } = batch;
  const startOf = (sentence: number): number => batch.starts[sentenceRange(batch, sentence)[0]];
  const opensBlock = (sentence: number): boolean =>
    origins[sentence] !== origins[sentence - 1] &&
    origins[sentence].block.text.slice(0, startOf(sentence)).trim() === '';
  const request = {
    terms: new Uint32Array(),
    parses: givenParses(batch),
    broad: Boolean(options.broad),
    scoreAll: false,
  };
  const { found } = await judge(classifier, batch, request, startOf, options);

  const placed: Placed[] = [];
  for (const [sentence, origin] of origins.entries()) {
    const { stated } = layoutFor(origin.document);
    if (!stated.has(origin.blockNumber) || !opensBlock(sentence)) continue;
    for (const { definition } of stated.get(origin.blockNumber) ?? [])
      placed.push({ origin, definition: { ...definition, language } });
  }
  for (const { sentence, term, definition, score, hypernym } of found) {
    const origin = origins[sentence];
    if (isLabel(origin.block) || (layoutFor(origin.document).covered.has(origin.blockNumber) && opensBlock(sentence)))
      continue;
    const { text } = spanOf(batch, sentence, ...sentenceRange(batch, sentence));
    // An untranslated sentence within a translated paragraph is beyond this language's model.
    if ((language === 'ja' || language === 'zh') && !cjkLanguage(text)) continue;
    const source = locate(origin.document.source, origin.block);
    placed.push({
      origin,
      definition: { term, definition, sentence: text, score, source, language, hypernym, alias: aliasOf(text, term) },
    });
  }
  return placed;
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
