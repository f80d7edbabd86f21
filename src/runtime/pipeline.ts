/**
 * Maps a stream in order with up to `depth` calls under way, so that this thread prepares the next batch while the
 * core works on the last. A slow consumer holds the source back.
 */
export async function* mapAhead<T, U>(
  source: AsyncIterable<T> | Iterable<T>,
  map: (item: T) => Promise<U>,
  depth = 3,
): AsyncGenerator<U> {
  const pending: Promise<U>[] = [];
  for await (const item of source) {
    const result = map(item);
    // A failure is reported when its turn comes, not as an unhandled rejection.
    result.catch(() => {});
    pending.push(result);
    if (pending.length >= depth) yield pending.shift() as Promise<U>;
  }
  yield* pending;
}
