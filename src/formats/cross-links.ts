import type { Publication, PublishedEntry } from './publication.js';

/** A run of text, and the entry that it names if it is a link. */
interface Run {
  readonly text: string;
  readonly target?: PublishedEntry;
  /** Whether it names the entry that it belongs to. */
  readonly isOwn?: boolean;
}

/** Words, and single characters of Japanese, Chinese and punctuation. */
const UNIT = /(?:(?![ぁ-ー\u3400-\u9fff])[\p{L}\p{M}\p{N}_]|(?<=\w)[-.](?=\w))+|\S/gu;
const MAX_UNITS = 12;

/** Cuts a definition at the longest mentions of other entries, each linked once. */
export function crossLinks(text: string, own: PublishedEntry, glossary: Publication): Run[] {
  const units = [...text.matchAll(UNIT)].map(({ 0: unit, index }) => ({ start: index, end: index + unit.length }));
  const linked = new Set([own]);
  const runs: Run[] = [];
  let done = 0;
  for (const [first, { start }] of units.entries()) {
    if (start < done) continue;
    for (const { end } of units.slice(first, first + MAX_UNITS).reverse()) {
      const target = end - start > 1 ? glossary.find(text.slice(start, end), own) : undefined;
      if (!target) continue;
      runs.push({ text: text.slice(done, start) });
      runs.push({
        text: text.slice(start, end),
        target: linked.has(target) ? undefined : target,
        isOwn: target === own,
      });
      linked.add(target);
      done = end;
      break;
    }
  }
  return [...runs, { text: text.slice(done) }];
}
