/** From seeds to the addresses of pages that hold them. */
import { addIfNew } from '../runtime/collections.js';
import { LexmineError } from '../runtime/errors.js';
import { canonicalLanguage, cjkLanguage } from '../text/language.js';
import { normalizeToken } from '../text/normalize.js';
import type { Fetcher } from './fetcher.js';
import { brave } from './providers/brave.js';
import type { Hit, Provider, SearchContext, SearchLanguage } from './providers/provider.js';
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

/** Seeds in Han characters alone may be Japanese or Chinese, so the user's locale decides. */
function languageOf(seeds: string): string {
  const language = cjkLanguage(seeds) ?? 'en';
  return language === 'zh' && new Intl.Collator().resolvedOptions().locale.startsWith('ja') ? 'ja' : language;
}

/** A tag with a script or a region says which Chinese is meant; otherwise the seeds' characters do. */
function searchLanguage(seeds: string, tag = languageOf(seeds)): SearchLanguage {
  const language = canonicalLanguage(tag);
  if (language !== 'zh') return { language, isTraditional: false };
  const locale = new Intl.Locale(tag.replaceAll('_', '-'));
  if (locale.script || locale.region) return { language, isTraditional: locale.maximize().script === 'Hant' };
  return { language, isTraditional: normalizeToken(seeds, 'zh') !== normalizeToken(seeds, 'en') };
}

interface Search {
  /** The provider's, with its port. */
  readonly host: string;
  /** Results without repeats, best first. */
  readonly hits: AsyncGenerator<Hit>;
  /** A failure of the provider, with its name and address in front. */
  blame(cause: LexmineError): LexmineError;
}

/** Checks the call. Nothing is sent until the first hit is asked for. */
export function startSearch(
  seeds: readonly string[],
  fetcher: Fetcher,
  { provider: name = 'wikipedia', baseUrl: given, language: tag }: WebOptions & { readonly language?: string },
): Search {
  const language = searchLanguage(seeds.join(' '), tag);
  const refuse = (message: string): LexmineError => new LexmineError('INVALID_ARGUMENT', message);
  if (!PROVIDER_NAMES.includes(name)) throw refuse(`"${name}" is no provider; use ${PROVIDER_NAMES.join(', ')}`);
  const provider = PROVIDERS[name];
  const phrases = [...new Set(seeds.map(phraseOf))].filter(Boolean);
  if (phrases.length === 0) throw refuse('a search needs at least one seed');
  if (!phrases.every(provider.accepts)) throw refuse(`a seed is too long to search ${name} for; shorten it`);
  const address = given ?? provider.defaultUrl(language);
  const baseUrl = withoutCredentials(address).replace(/\/+$/, '');
  if (!isUrl(address) || !URL.canParse(address)) throw refuse(`the URL of ${name} must start with http:// or https://`);
  fetcher.trust(address, provider.rules);
  return {
    host: new URL(address).host,
    hits: distinctHits(phrases, provider, { fetcher, baseUrl, ...language }),
    blame: (cause) => new LexmineError(cause.code, `the search of ${name} at ${baseUrl}: ${cause.message}`, { cause }),
  };
}

async function* distinctHits(
  phrases: readonly string[],
  provider: Provider,
  context: SearchContext,
): AsyncGenerator<Hit> {
  const [asked, seen] = [new Set<string>(), new Set<string>()];
  for (const size of QUERY_SIZES) {
    const queries = queriesOf(phrases, size, provider).filter((query) => addIfNew(asked, query));
    for await (const hit of interleaved(queries.map((query) => provider.search(query, context)))) {
      if (addIfNew(seen, hit.url.split('#')[0])) yield hit;
    }
  }
}
