/** Operations on sets and maps that Node 20 lacks. The review page imports this too. */

/** Adds a value, and says whether the set lacked it. */
export const addIfNew = <T>(set: Set<T>, value: T): boolean => set.size < set.add(value).size;

/** `Map.groupBy`: the items under their keys, both in the order of their first appearance. */
export function groupBy<Key, T>(items: Iterable<T>, keyOf: (item: T) => Key): Map<Key, T[]> {
  const groups = new Map<Key, T[]>();
  for (const item of items) {
    const key = keyOf(item);
    const group = groups.get(key);
    if (group) group.push(item);
    else groups.set(key, [item]);
  }
  return groups;
}

/** The value of a key, which is made on first use. */
export function entryOf<K, V>(map: Map<K, V>, key: K, make: () => V): V {
  let value = map.get(key);
  if (value === undefined) {
    value = make();
    map.set(key, value);
  }
  return value;
}

/** How often each value was seen. */
export class Tally {
  readonly counts = new Map<string, number>();

  constructor(values: Iterable<string> = []) {
    for (const value of values) this.add(value);
  }

  add(value: string, count = 1): void {
    this.counts.set(value, this.of(value) + count);
  }

  of(value: string): number {
    return this.counts.get(value) ?? 0;
  }
}
