/** By code unit: a tie-break that is the same on every machine. */
export const compareText = (a: string, b: string): number => (a < b ? -1 : a > b ? 1 : 0);

/** How often each value was seen. */
export class Tally {
  readonly counts = new Map<string, number>();

  add(value: string, count = 1): void {
    this.counts.set(value, this.of(value) + count);
  }

  of(value: string): number {
    return this.counts.get(value) ?? 0;
  }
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
