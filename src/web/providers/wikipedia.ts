/** MediaWiki's Action API, at Wikipedia or any other wiki. */
import type { Reply } from '../types.js';
import { endpoint, failure, objectIn, type Provider, type SearchContext, unexpected } from './provider.js';

const MAX_QUERY_LENGTH = 300;
const PAGE_SIZE = 50;
const MAX_RESULTS = 500;

interface Answer {
  readonly error: { code?: string; info?: string };
  readonly query: { search?: { title: string; pageid: number }[] };
  readonly continue: { sroffset?: number };
  readonly parse: { text?: { '*'?: string } };
}

/** Errors come with status 200. */
function answerIn(reply: Reply): Partial<Answer> {
  const answer = objectIn<Answer>(reply);
  if (answer.error)
    throw failure(`answered with the error ${answer.error.code} (${answer.error.info ?? 'no details'})`);
  if (reply.status === 403) throw failure('refused us; set LEXMINE_CONTACT to your own URL or e-mail address');
  if (reply.status !== 200 || !(Array.isArray(answer.query?.search) || answer.parse)) throw unexpected(reply);
  return answer;
}

function call(
  { fetcher, baseUrl }: SearchContext,
  parameters: Record<string, string | number>,
): Promise<Partial<Answer>> {
  const api = baseUrl.endsWith('/api.php') ? baseUrl : `${baseUrl}/w/api.php`;
  return fetcher.call(endpoint(api, { ...parameters, format: 'json' }), answerIn);
}

function articleUrl(baseUrl: string, title: string): string {
  const name = encodeURIComponent(title.replaceAll(' ', '_'));
  return baseUrl.endsWith('/api.php')
    ? baseUrl.replace(/api\.php$/, `index.php?title=${name}`)
    : `${baseUrl}/wiki/${name}`;
}

export const wikipedia: Provider = {
  defaultUrl: (language) => `https://${language}.wikipedia.org`,
  accepts: (query) => query.length <= MAX_QUERY_LENGTH,
  async *search(query, context) {
    for (let offset = 0; offset < MAX_RESULTS; ) {
      const search = { action: 'query', list: 'search', srsearch: query, srlimit: PAGE_SIZE, sroffset: offset };
      const answer = await call(context, search);
      for (const { title, pageid } of answer.query?.search ?? []) {
        const url = articleUrl(context.baseUrl, title);
        const load = async (): Promise<Reply> => {
          const { parse } = await call(context, { action: 'parse', pageid, prop: 'text' });
          const html = `<!doctype html><title>${title.replaceAll('&', '&amp;')}</title>${parse?.text?.['*'] ?? ''}`;
          return { url, status: 200, contentType: 'text/html; charset=utf-8', body: Buffer.from(html) };
        };
        yield { url, load };
      }
      const next = answer.continue?.sroffset ?? 0;
      if (!(next > offset)) return;
      offset = next;
    }
  },
};
