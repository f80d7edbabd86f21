import { LexmineError, requireCount } from '../runtime/errors.js';
import type { Document } from '../text/document.js';
import type { Fetcher } from '../web/fetcher.js';
import type { Hit } from '../web/providers/provider.js';
import type { WebOptions } from '../web/types.js';
import { withoutCredentials } from '../web/urls.js';
import { Parser } from './parser.js';
import { piecesOf, replyInput } from './pieces.js';
import { problemAt } from './problems.js';
import { type ReadOptions, reportProblem } from './types.js';

/** As many as the paper reads. */
const DEFAULT_PAGES = 50;
/** Results that are tried for each page wanted. */
const MAX_TRIES = 3;

/**
 * Searches the web for the seeds and streams the pages found, best first. This sends the seeds to the provider.
 * A page that cannot be read gives way to the next result; the call fails only if the search does, or all pages do.
 * A provider that throttles the call for long cuts it short, which is a problem for `onProblem`.
 */
export async function* searchWeb(
  seeds: readonly string[],
  options: WebOptions & ReadOptions = {},
): AsyncGenerator<Document> {
  const total = requireCount('pages', options.pages ?? DEFAULT_PAGES);
  const [{ Fetcher }, { Throttled }, { startSearch }] = await Promise.all([
    import('../web/fetcher.js'),
    import('../web/hosts.js'),
    import('../web/search.js'),
  ]);
  const fetcher = new Fetcher(options);
  const { host, hits, blame } = startSearch(seeds, fetcher, options);
  const parser = new Parser(options);
  /** Why the provider's host takes no more requests, once it does not. */
  let refusal: LexmineError | undefined;
  let [done, tries] = [0, 0];
  /** Dead pages are told of only once some page has been read. Before that, they may be the call's own error. */
  const problems: LexmineError[] = [];
  const lose = (problem: LexmineError): void => {
    options.signal?.throwIfAborted();
    if (problem.cause instanceof Throttled && problem.cause.host === host) refusal ??= blame(problem.cause);
    else problems.push(problem);
    if (done > 0) for (const lost of problems.splice(0)) options.onDeadPage?.(lost);
  };

  try {
    // Each round starts as many pages as are still wanted, so that which are read does not depend on their speed.
    for (let isSearching = true; isSearching && !refusal && done < total; ) {
      const round: Promise<Document[] | LexmineError>[] = [];
      while (isSearching && done + round.length < total) {
        const next = await hits.next().catch((error) => {
          if (!(error instanceof LexmineError) || error.code === 'INVALID_ARGUMENT') throw error;
          if (tries === 0) throw blame(error);
          lose(blame(error));
        });
        if (next?.value) round.push(readHit(next.value, fetcher, parser, options));
        isSearching = next?.done === false && ++tries < MAX_TRIES * total;
      }
      for (const reading of round) {
        const result = await reading;
        if (result instanceof LexmineError) {
          lose(result);
          continue;
        }
        done++;
        options.onProgress?.({ stage: 'fetching', done, total, unit: 'pages' });
        for (const lost of problems.splice(0)) options.onDeadPage?.(lost);
        yield* result;
      }
    }
  } catch (error) {
    options.signal?.throwIfAborted();
    throw error;
  } finally {
    await Promise.all([fetcher.close(), parser.close()]);
  }
  if (refusal && done === 0) throw refusal;
  if (refusal && done < total) {
    const message = `only ${done} of ${total} pages were read, because of ${refusal.message}`;
    reportProblem(options, new LexmineError('NETWORK', message, { cause: refusal }));
  }
  if (done > 0) return;
  if (tries === 0) throw new LexmineError('EMPTY_CORPUS', 'the search found no page with the seeds; try other seeds');
  throw new LexmineError('NETWORK', `none of the ${tries} pages found could be read, such as ${problems[0].message}`);
}

async function readHit(
  { url, title }: Hit,
  fetcher: Fetcher,
  parser: Parser,
  { signal, field }: ReadOptions,
): Promise<Document[] | LexmineError> {
  try {
    const reply = await fetcher.page(url, 'result');
    const documents: Document[] = [];
    for await (const parsed of parser.parse(piecesOf(replyInput(reply), { signal, field }))) {
      if (parsed instanceof LexmineError) return parsed;
      const { losses: _, ...document } = parsed;
      documents.push({ ...document, title: title ?? parsed.title });
    }
    return documents;
  } catch (error) {
    return problemAt(withoutCredentials(url), error);
  }
}
