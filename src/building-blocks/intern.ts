/** The id of a key in a map that numbers keys in order of arrival, from `first`. */
export function intern<Key>(ids: Map<Key, number>, key: Key, first = 0): number {
  let id = ids.get(key);
  if (id === undefined) {
    id = first + ids.size;
    ids.set(key, id);
  }
  return id;
}
