/** Documents as the index stores them, and back. */
import type { Native } from '../runtime/native.js';
import type { DocumentBatch, Origin } from '../text/batches.js';
import type { Block, BlockKind, Document, Mark } from '../text/document.js';
import { MARK_FLAGS, sentenceRange } from '../text/tokens.js';
import { originOf } from './origins.js';

/** The kinds that are indexed, by the numbers that `BlockKind` in `crates/core/src/index/text.rs` gives them. */
const BLOCK_KINDS: readonly BlockKind[] = ['paragraph', 'heading', 'item', 'cell', 'term', 'description', 'code'];
const MARK_KINDS = new Map(Object.entries(MARK_FLAGS).map(([kind, flag]) => [flag, kind as Mark['kind']]));

export const isIndexed = ({ kind }: Block): boolean => kind !== 'boilerplate';

/** Numbers the documents of a stream and their origins, sources, titles and anchors. */
export class Catalogue {
  /** Label 0 is the empty one. */
  readonly #labels = new Map([['', 0]]);
  /** Origin, source and title, for each document of the stream so far. */
  readonly #documents: number[] = [];

  get documents(): Uint32Array {
    return new Uint32Array(this.#documents);
  }

  get labels(): string {
    return [...this.#labels.keys()].map((label) => `${label.replaceAll('\0', '')}\0`).join('');
  }

  /** The fields of each block of a batch. */
  blocksOf(batch: DocumentBatch): Uint32Array {
    const { origins } = batch;
    const fields: number[] = [];
    for (let sentence = 0; sentence < origins.length; sentence++) {
      const origin = origins[sentence];
      if (sentence > 0 && origin === origins[sentence - 1]) continue;
      const { kind, group = -1, line = 0, page = 0, anchor } = origin.block;
      const offset = batch.starts[sentenceRange(batch, sentence)[0]] ?? 0;
      fields.push(sentence, this.#document(origin), origin.blockNumber, offset);
      fields.push(BLOCK_KINDS.indexOf(kind), group + 1, line, page, this.#label(anchor));
    }
    return new Uint32Array(fields);
  }

  #document({ document, documentNumber }: Origin): number {
    const at = 3 * documentNumber;
    if (this.#documents[at] === undefined) {
      const labels = [originOf(document), document.source, document.title];
      for (const [field, label] of labels.entries()) this.#documents[at + field] = this.#label(label);
    }
    return documentNumber;
  }

  #label(label: string | undefined): number {
    if (!label) return 0;
    if (!this.#labels.has(label)) this.#labels.set(label, this.#labels.size);
    return this.#labels.get(label) as number;
  }
}

/** A document from an index. Its spaces are single. */
export function toDocument({ source, title, blocks }: Native.IndexedDocument): Document {
  const toBlock = ({ passage: { source: _, ...placed }, kind, group, marks }: Native.IndexedBlock): Block => ({
    ...placed,
    kind: BLOCK_KINDS[kind] ?? 'paragraph',
    ...(group && { group: group - 1 }),
    ...(marks.length > 0 && { marks: toMarks(marks) }),
  });
  return { source, title, blocks: blocks.map(toBlock) };
}

function toMarks(numbers: readonly number[]): Mark[] {
  return Array.from({ length: numbers.length / 3 }, (_, mark) => {
    const [flag, start, end] = numbers.slice(3 * mark, 3 * mark + 3);
    return { kind: MARK_KINDS.get(flag) ?? 'emphasis', start, end };
  });
}
