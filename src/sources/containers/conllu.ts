import { readConllu } from '../../text/conllu.js';
import type { Block, Document } from '../../text/document.js';
import { splitLines, type Text } from '../decode.js';

const SENTENCES_A_DOCUMENT = 500;

/** The sentences of CoNLL-U. Those before a malformed one are still delivered. */
export async function* conlluDocuments(text: Text, source: string): AsyncGenerator<Document[]> {
  let blocks: Block[] = [];
  try {
    for await (const block of readConllu(splitLines(text), source)) {
      if (blocks.push(block) < SENTENCES_A_DOCUMENT) continue;
      yield [{ source, blocks }];
      blocks = [];
    }
  } catch (error) {
    if (blocks.length > 0) yield [{ source, blocks }];
    throw error;
  }
  if (blocks.length > 0) yield [{ source, blocks }];
}
