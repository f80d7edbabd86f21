/**
 * Maps a stream in order with up to `depth` calls under way, so that this thread prepares the next batch while the
 * core works on the last. A slow consumer holds the source back; a slow source holds no finished result back.
 */
export async function* mapAhead<T, U>(
  source: AsyncIterable<T> | Iterable<T>,
  map: (item: T) => Promise<U>,
  depth = 3,
): AsyncGenerator<U> {
  const items = (async function* (): AsyncGenerator<T> {
    yield* source;
  })();
  const pending: Promise<U>[] = [];
  let arrival: Promise<IteratorResult<T>> | undefined;
  try {
    for (;;) {
      if (pending.length < depth) arrival ??= heard(items.next());
      const finished = pending.length > 0 ? [pending[0].then(() => undefined)] : [];
      const step = await Promise.race(arrival ? [arrival, ...finished] : finished);
      if (step === undefined) {
        yield pending.shift() as Promise<U>;
        continue;
      }
      arrival = undefined;
      if (step.done) break;
      pending.push(heard(map(step.value)));
    }
    yield* pending;
  } finally {
    // A source that is waiting for input cannot close until that comes, so it is not awaited.
    const closed = heard(items.return(undefined));
    if (!arrival) await closed;
  }
}

/** Marks a promise as handled, so that it may fail before it is awaited without ending the process. */
export function heard<T>(promise: Promise<T>): Promise<T> {
  promise.catch(() => {});
  return promise;
}

/** The items, so many at a time. */
export function* portions<T>(items: readonly T[], size: number): Generator<T[]> {
  for (let start = 0; start < items.length; start += size) yield items.slice(start, start + size);
}

export async function gather<T>(items: AsyncIterable<T> | Iterable<T>): Promise<T[]> {
  const all: T[] = [];
  for await (const item of items) all.push(item);
  return all;
}
