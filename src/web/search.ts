/** From seeds to the addresses of pages that hold them. */
import { LexmineError } from '../runtime/errors.js';
import type { Fetcher } from './fetcher.js';
import { brave } from './providers/brave.js';
import type { Hit, Provider } from './providers/provider.js';
import { searxng } from './providers/searxng.js';
import { wikipedia } from './providers/wikipedia.js';
import { PROVIDER_NAMES, type ProviderName, type WebOptions } from './types.js';
import { isUrl, withoutCredentials } from './urls.js';

const PROVIDERS: Readonly<Record<ProviderName, Provider>> = { wikipedia, searxng, brave };

/** Seeds in a query. The paper asks for three; pairs follow if those find too little. */
const QUERY_SIZES = [3, 2];
const MAX_QUERIES = 10;

/** A seed as a phrase, with nothing that a service reads as syntax: SearXNG obeys `!engine` even within quotes. */
function phraseOf(seed: string): string {
  const words = seed.replace(/["“”„\\]/g, ' ').split(/\s+/);
  const plain = words.map((word) => word.replace(/^[!:<]+/, '')).filter(Boolean);
  return plain.length > 0 ? `"${plain.join(' ')}"` : '';
}

/** Queries of `size` seeds that stand next to each other, going round so that each seed is asked for. */
function queriesOf(phrases: readonly string[], size: number, provider: Provider): string[] {
  const step = Math.max(1, Math.min(size, phrases.length - size));
  const queries = new Set<string>();
  for (let start = 0; start < phrases.length && queries.size < MAX_QUERIES; start += step) {
    const chosen = phrases.filter((_, index) => (index - start + phrases.length) % phrases.length < size);
    while (chosen.length > 1 && !provider.accepts(chosen.join(' '))) chosen.pop();
    queries.add(chosen.join(' '));
  }
  return [...queries];
}

/** Each query's best result, then each one's second, and so on. */
async function* interleaved(searches: AsyncGenerator<Hit>[]): AsyncGenerator<Hit> {
  for (const queue = [...searches]; queue.length > 0; ) {
    const search = queue.shift() as AsyncGenerator<Hit>;
    const { done, value } = await search.next();
    if (done) continue;
    queue.push(search);
    yield value;
  }
}

/** Results without repeats, best first. */
export async function* searchHits(
  seeds: readonly string[],
  language: string,
  fetcher: Fetcher,
  { provider: name = 'wikipedia', baseUrl: given }: WebOptions,
): AsyncGenerator<Hit> {
  const refuse = (message: string): LexmineError => new LexmineError('INVALID_ARGUMENT', message);
  if (!PROVIDER_NAMES.includes(name)) throw refuse(`"${name}" is no provider; use ${PROVIDER_NAMES.join(', ')}`);
  const provider = PROVIDERS[name];
  const phrases = [...new Set(seeds.map(phraseOf))].filter(Boolean);
  if (phrases.length === 0) throw refuse('a search needs at least one seed');
  if (!phrases.every(provider.accepts)) throw refuse(`a seed is too long to search ${name} for; shorten it`);
  const address = given ?? provider.defaultUrl(language);
  const baseUrl = withoutCredentials(address).replace(/\/+$/, '');
  if (!isUrl(address) || !URL.canParse(address)) throw refuse(`the URL of ${name} must start with http:// or https://`);
  fetcher.trust(address);
  const [asked, seen] = [new Set<string>(), new Set<string>()];
  try {
    for (const size of QUERY_SIZES) {
      const queries = queriesOf(phrases, size, provider).filter((query) => !asked.has(query) && asked.add(query));
      for await (const hit of interleaved(
        queries.map((query) => provider.search(query, { fetcher, baseUrl, language })),
      )) {
        const page = hit.url.split('#')[0];
        if (!seen.has(page) && seen.add(page)) yield hit;
      }
    }
  } catch (cause) {
    if (!(cause instanceof LexmineError) || cause.code === 'INVALID_ARGUMENT') throw cause;
    throw new LexmineError(cause.code, `the search of ${name} at ${baseUrl}: ${cause.message}`, { cause });
  }
}
