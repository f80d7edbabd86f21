import { setImmediate } from 'node:timers/promises';
import { type Block, type Document, isProse } from './document.js';
import { canonicalLanguage, cjkLanguage, detectLanguage, documentLanguage } from './language.js';
import { type TokenBatch, TokenBatchBuilder } from './tokens.js';

/** Where a sentence stands. The sentences of a block share one object. */
export interface Origin {
  readonly document: Document;
  /** The document's number in the stream, from 0. */
  readonly documentNumber: number;
  readonly block: Block;
  /** The block's index in the document. */
  readonly blockNumber: number;
}

/** Sentences of documents. A document, and even a long block, may go on in the next batch. */
export interface DocumentBatch extends TokenBatch {
  /** One for each sentence. */
  readonly origins: readonly Origin[];
}

export interface BatchOptions {
  /** Overrides detection. */
  readonly language?: string;
  /** The language of text that is too short to tell. */
  readonly presumed?: string;
  /** Which blocks to tokenize; prose by default. */
  readonly accept?: (block: Block) => boolean;
}

/** A block shorter than this is too short to overrule its document's language. */
const MIN_FOREIGN_LENGTH = 30;

/** Partly translated manuals mix whole paragraphs of English with Japanese or Chinese. */
export function blockLanguage({ text }: Pick<Block, 'text'>, ofDocument: string): string {
  if (text.length < MIN_FOREIGN_LENGTH) return ofDocument;
  const own = cjkLanguage(text);
  if (ofDocument !== 'ja' && ofDocument !== 'zh') return own ?? ofDocument;
  return own ? ofDocument : detectLanguage(text, 'en');
}

/** Tokenizes a stream in bounded memory. Each step holds a stretch of it, as one batch for each language there. */
export async function* tokenizeDocuments(
  documents: AsyncIterable<Document> | Iterable<Document>,
  { language, presumed, accept = isProse }: BatchOptions = {},
): AsyncGenerator<DocumentBatch[]> {
  const fixed = language === undefined ? undefined : canonicalLanguage(language);
  const open = new Map<string, { builder: TokenBatchBuilder; origins: Origin[] }>();
  const flush = (): DocumentBatch[] => {
    const batches = [...open.values()].map(({ builder, origins }) => ({ ...builder.finish(), origins }));
    open.clear();
    return batches;
  };
  let documentNumber = 0;
  for await (const document of documents) {
    const ofDocument = fixed ?? documentLanguage(document, presumed);
    for (let blockNumber = 0; blockNumber < document.blocks.length; blockNumber++) {
      const block = document.blocks[blockNumber];
      if (!accept(block)) continue;
      const origin = { document, documentNumber, block, blockNumber };
      const ofBlock = fixed ?? blockLanguage(block, ofDocument);
      for (let at = 0; at < block.text.length; ) {
        const batch = open.get(ofBlock) ?? { builder: new TokenBatchBuilder(ofBlock), origins: [] };
        open.set(ofBlock, batch);
        at = addBlock(batch.builder, block, at);
        while (batch.origins.length < batch.builder.sentenceCount) batch.origins.push(origin);
        if (!batch.builder.isFull) continue;
        yield flush();
        await setImmediate();
      }
    }
    documentNumber++;
  }
  if (open.size > 0) yield flush();
}

function addBlock(builder: TokenBatchBuilder, { text, marks, parse }: Block, from: number): number {
  if (!parse) return builder.addText(text, marks, from);
  const cuts = parse.map(({ end }) => end);
  builder.addSentence(text, marks, cuts);
  return text.length;
}
