/**
 * Support counting in plain TypeScript, level by level as Apriori does it: an n-gram is counted only where both of its
 * (n − 1)-grams are frequent, under an integer key in a `Map`.
 */

/** Lists of ids, and where each ends. */
export interface Lists {
  readonly ids: Uint32Array;
  readonly ends: Uint32Array;
}

/** The n-grams of up to `maxLength` words that at least `minCount` sentences hold, shortest first. */
export function baselineNgrams(
  { ids, ends }: Lists,
  maxLength: number,
  minCount: number,
): Lists & { counts: Uint32Array } {
  const found = { ids: [] as number[], ends: [] as number[], counts: [] as number[] };
  /** The candidate that starts at each position, or -1. A word is its own candidate. */
  const candidates = new Int32Array(ids);
  let size = ids.reduce((most, id) => Math.max(most, id + 1), 0);

  for (let length = 1; length <= maxLength; length++) {
    const counts = new Uint32Array(size);
    /** The last position at which each candidate was seen, plus 1. */
    const seen = new Uint32Array(size);
    for (let sentence = 0, at = 0; sentence < ends.length; sentence++) {
      for (const start = at; at < ends[sentence]; at++) {
        const candidate = candidates[at];
        if (candidate < 0 || seen[candidate] > start) continue;
        seen[candidate] = at + 1;
        counts[candidate]++;
      }
    }
    for (let candidate = 0; candidate < size; candidate++) {
      if (counts[candidate] < minCount) continue;
      for (let word = 0; word < length; word++) found.ids.push(ids[seen[candidate] - 1 + word]);
      found.ends.push(found.ids.length);
      found.counts.push(counts[candidate]);
    }
    if (length === maxLength) break;

    // One small map for each prefix keeps the keys small integers, which V8 does not box.
    const extensions = new Array<Map<number, number> | undefined>(size);
    const isFrequent = (at: number): boolean => candidates[at] >= 0 && counts[candidates[at]] >= minCount;
    size = 0;
    for (let sentence = 0, at = 0; sentence < ends.length; sentence++) {
      for (const end = ends[sentence]; at < end; at++) {
        if (at + length >= end || !isFrequent(at) || !isFrequent(at + 1)) {
          candidates[at] = -1;
          continue;
        }
        extensions[candidates[at]] ??= new Map();
        const byWord = extensions[candidates[at]] as Map<number, number>;
        let candidate = byWord.get(ids[at + length]);
        if (candidate === undefined) {
          candidate = size++;
          byWord.set(ids[at + length], candidate);
        }
        candidates[at] = candidate;
      }
    }
  }
  return { ids: new Uint32Array(found.ids), ends: new Uint32Array(found.ends), counts: new Uint32Array(found.counts) };
}
