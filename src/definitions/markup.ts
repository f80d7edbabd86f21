/** What a document says of its terms without the model: by its clauses, its layout and its stress. */
import { entryOf } from '../runtime/collections.js';
import type { Block, Document } from '../text/document.js';
import type { Classifier } from './classifier.js';
import { withTermCues } from './cues.js';
import type { Definition } from './definition.js';
import { clauseDefinitions } from './legal/clauses.js';
import type { Stretch } from './legal/provisions.js';
import type { JudgeOptions } from './scoring.js';
import { structuralDefinitions } from './structure.js';

/** A definition that a clause or the layout states, and where in its block its term stands. */
export interface Stated {
  readonly place: Stretch;
  readonly definition: Omit<Definition, 'language'>;
}

export interface Markup {
  /** Its blocks, with stress only where that introduces a term. */
  readonly cued: readonly Block[];
  /** By the block that holds the term, in order. */
  readonly stated: ReadonlyMap<number, readonly Stated[]>;
  /** The blocks whose opening the layout explains. */
  readonly explained: ReadonlySet<number>;
  /** By block, the text of clauses. */
  readonly clauses: ReadonlyMap<number, readonly Stretch[]>;
}

/** A clause overrules the layout of the blocks whose opening it covers. */
export async function markupOf(
  document: Document,
  own: Classifier | undefined,
  options: JudgeOptions,
): Promise<Markup> {
  const [stated, clauses] = [new Map<number, Stated[]>(), new Map<number, Stretch[]>()];
  const [inClauses, inLayout] = await Promise.all([
    clauseDefinitions(document, options),
    structuralDefinitions(document, own, options),
  ]);
  for (const clause of inClauses) {
    entryOf(stated, clause.place.blockNumber, () => []).push(clause);
    for (const stretch of clause.covers) entryOf(clauses, stretch.blockNumber, () => []).push(stretch);
  }
  const isInClause = (blockNumber: number): boolean =>
    clauses.get(blockNumber)?.some(({ start }) => start === 0) ?? false;
  const laidOut = inLayout.filter(({ blockNumber }) => !isInClause(blockNumber));
  for (const { blockNumber, definition } of laidOut)
    stated.set(
      blockNumber,
      [{ place: definition.term, definition }, ...(stated.get(blockNumber) ?? [])].sort(
        (a, b) => a.place.start - b.place.start,
      ),
    );
  const explained = new Set(laidOut.flatMap(({ covers }) => covers));
  return { cued: withTermCues(document).blocks, stated, explained, clauses };
}
