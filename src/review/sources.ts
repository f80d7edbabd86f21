/** A review reads its sources more than once, which not every source allows. */
import type { Source, Sources } from '../sources/types.js';

/** Standard input and iterators are gone once they have been read. */
export function isRepeatable(sources: Sources): boolean {
  return ([sources].flat() as Source[]).every((source) =>
    typeof source === 'string' ? source !== '-' : !(Symbol.iterator in source || Symbol.asyncIterator in source),
  );
}
