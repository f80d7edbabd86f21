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
