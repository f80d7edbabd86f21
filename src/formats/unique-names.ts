/**
 * Gives a function that never returns one name twice. A name that is taken gets `numbered(name, repeat)` for the least
 * `repeat`, from 1, that is free. Names with one `keyOf` count as the same.
 */
export function uniqueNames(
  numbered: (name: string, repeat: number) => string,
  keyOf: (name: string) => string = (name) => name,
): (name: string) => string {
  /** For each name given out, the last number that was tried with it. */
  const repeats = new Map<string, number>();
  return (name) => {
    let [unique, repeat] = [name, repeats.get(keyOf(name)) ?? 0];
    while (repeats.has(keyOf(unique))) unique = numbered(name, ++repeat);
    repeats.set(keyOf(name), repeat).set(keyOf(unique), 0);
    return unique;
  };
}

/** The second `keel` is `keel (2)`. */
export const inBrackets = (name: string, repeat: number): string => `${name} (${repeat + 1})`;
