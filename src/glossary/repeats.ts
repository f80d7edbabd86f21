import type { Block, Document } from '../text/document.js';

/** A shorter block may well be written twice by chance. */
const MIN_REPEAT_LENGTH = 40;

/** Makes boilerplate of each paragraph or item that an earlier one repeats. */
export async function* withoutRepeats(documents: AsyncIterable<Document>): AsyncGenerator<Document> {
  const seen = new Set<string>();
  const isRepeat = ({ kind, text }: Block): boolean =>
    (kind === 'paragraph' || kind === 'item') && text.length >= MIN_REPEAT_LENGTH && seen.size === seen.add(text).size;
  for await (const document of documents) {
    const blocks = document.blocks.map((block): Block => (isRepeat(block) ? { ...block, kind: 'boilerplate' } : block));
    yield { ...document, blocks };
  }
}
