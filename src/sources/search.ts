import { LexmineError, requireCount } from '../runtime/errors.js';
import type { Document } from '../text/document.js';
import { canonicalLanguage, cjkLanguage } from '../text/language.js';
import type { Fetcher } from '../web/fetcher.js';
import type { Hit } from '../web/providers/provider.js';
import type { WebOptions } from '../web/types.js';
import { withoutCredentials } from '../web/urls.js';
import { Parser } from './parser.js';
import { piecesOf, replyInput } from './pieces.js';
import { problemAt } from './problems.js';
import type { ReadOptions } from './types.js';

/** As many as the paper reads. */
const DEFAULT_PAGES = 50;
/** Results that are tried for each page wanted. */
const MAX_TRIES = 3;

/**
 * Searches the web for the seeds and streams the pages found, best first. This sends the seeds to the provider.
 * A page that cannot be read gives way to the next result; the call fails only if the search does, or all pages do.
 */
export async function* searchWeb(
  seeds: readonly string[],
  options: WebOptions & ReadOptions = {},
): AsyncGenerator<Document> {
  const total = requireCount('pages', options.pages ?? DEFAULT_PAGES);
  const language = canonicalLanguage(options.language ?? languageOf(seeds));
  const [{ Fetcher }, { searchHits }] = await Promise.all([import('../web/fetcher.js'), import('../web/search.js')]);
  const [fetcher, parser] = [new Fetcher(options), new Parser(options)];
  const hits = searchHits(seeds, language, fetcher, options);
  const problems: LexmineError[] = [];
  const lose = (problem: LexmineError): void => {
    options.signal?.throwIfAborted();
    problems.push(problem);
    if (done > 0) for (const lost of problems.splice(0)) options.onDeadPage?.(lost);
  };
  let [done, tries] = [0, 0];
  try {
    // Each round starts as many pages as are still wanted, so that which are read does not depend on their speed.
    for (let isSearching = true; isSearching && done < total; ) {
      const round: Promise<Document[] | LexmineError>[] = [];
      while (isSearching && done + round.length < total) {
        const next = await hits.next().catch((error) => {
          if (tries === 0 || !(error instanceof LexmineError)) throw error;
          lose(error);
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
  if (done > 0) return;
  if (tries === 0) throw new LexmineError('EMPTY_CORPUS', 'the search found no page with the seeds; try other seeds');
  throw new LexmineError('NETWORK', `none of the ${tries} pages found could be read, such as ${problems[0].message}`);
}

/** Seeds in Han characters alone may be Japanese or Chinese, so the user's locale decides. */
function languageOf(seeds: readonly string[]): string {
  const language = cjkLanguage(seeds.join(' ')) ?? 'en';
  return language === 'zh' && new Intl.Collator().resolvedOptions().locale.startsWith('ja') ? 'ja' : language;
}

async function readHit(
  { url, load }: Hit,
  fetcher: Fetcher,
  parser: Parser,
  { signal, field }: ReadOptions,
): Promise<Document[] | LexmineError> {
  try {
    const reply = await (load?.() ?? fetcher.page(url, 'result'));
    const documents: Document[] = [];
    for await (const parsed of parser.parse(piecesOf(replyInput(reply), { signal, field }))) {
      if (parsed instanceof LexmineError) return parsed;
      documents.push(parsed);
    }
    return documents;
  } catch (error) {
    return problemAt(withoutCredentials(url), error);
  }
}
