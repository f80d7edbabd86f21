/** Documents as the index stores them, and back. */
import type { Native } from '../runtime/native.js';
import type { DocumentBatch, Origin } from '../text/batches.js';
import type { Block, BlockKind, Document } from '../text/document.js';

/** The kinds that are indexed, by the numbers that `Block` in `crates/core/src/index/text.rs` gives them. */
const BLOCK_KINDS: readonly BlockKind[] = ['paragraph', 'heading', 'item', 'cell', 'term', 'description', 'code'];

export const isIndexed = ({ kind }: Block): boolean => kind !== 'boilerplate';

/** Numbers the documents of a stream and their sources, titles and anchors. */
export class Layout {
  /** Label 0 is the empty one. */
  readonly #labels = new Map([['', 0]]);
  /** Source and title, for each document that has text. */
  readonly #documents: number[] = [];
  readonly #numbers = new Map<number, number>();

  get documents(): Uint32Array {
    return new Uint32Array(this.#documents);
  }

  get labels(): string {
    return [...this.#labels.keys()].map((label) => `${label.replaceAll('\0', '')}\0`).join('');
  }

  /** The fields of each block of a batch. */
  blocksOf({ origins }: DocumentBatch): Uint32Array {
    const fields: number[] = [];
    for (let sentence = 0; sentence < origins.length; sentence++) {
      const origin = origins[sentence];
      if (sentence > 0 && origin === origins[sentence - 1]) continue;
      const { kind, group = -1, line = 0, page = 0, anchor } = origin.block;
      const kindNumber = BLOCK_KINDS.indexOf(kind);
      fields.push(sentence, this.#document(origin), kindNumber, group + 1, line, page, this.#label(anchor));
    }
    return new Uint32Array(fields);
  }

  #document({ document, documentNumber }: Origin): number {
    let number = this.#numbers.get(documentNumber);
    if (number === undefined) {
      number = this.#numbers.size;
      this.#numbers.set(documentNumber, number);
      this.#documents.push(this.#label(document.source), this.#label(document.title));
    }
    return number;
  }

  #label(label: string | undefined): number {
    if (!label) return 0;
    if (!this.#labels.has(label)) this.#labels.set(label, this.#labels.size);
    return this.#labels.get(label) as number;
  }
}

/** A document from the index. Its marks are gone, and its spaces are single. */
export function toDocument({ title, passages }: Native.IndexedDocument): Document {
  const blocks = passages.map(({ source: _, kind, group, ...block }) => ({
    ...block,
    kind: BLOCK_KINDS[kind] ?? 'paragraph',
    ...(group && { group: group - 1 }),
  }));
  return { source: passages[0]?.source ?? '', title, blocks };
}
