import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import test from 'ava';
import { searchWeb } from '../dist/index.js';
import { folder, lexmine, parseLines } from './support/command.ts';
import { LOCAL, serve } from './support/servers.ts';
import { all } from './support/sources.ts';

const SEEDS = ['Ohio', 'Texas', 'Utah'];
const KEY = 'the-test-key';
process.env.BRAVE_API_KEY = KEY;

const range = (from, count) => Array.from({ length: count }, (_, index) => from + index);
const search = (site, provider, options, seeds = SEEDS) =>
  all(searchWeb(seeds, { ...LOCAL, provider, baseUrl: site.url, ...options }));
const sent = (site, name) => site.requests.flatMap(({ url }) => url.searchParams.get(name) ?? []);

const article = (id) =>
  `<p>States such as Ohio, Texas, Utah and Iowa voted in year ${id}.</p><ul><li>Ohio<li>Iowa<li>Texas<li>Utah</ul>`;

function wikipedia(t, total) {
  return serve(t, {
    '/w/api.php': ({ searchParams: query }, { headers }) => {
      if (!/^\S+\/\S+ \(.+\)/.test(headers['user-agent'])) return { status: 403 };
      if (query.get('action') === 'parse') return { body: { parse: { text: { '*': article(query.get('pageid')) } } } };
      const offset = Number(query.get('sroffset'));
      const ids = range(offset, Math.min(Number(query.get('srlimit')), total - offset));
      const more = offset + ids.length < total && { continue: { sroffset: offset + ids.length } };
      return { body: { query: { search: ids.map((pageid) => ({ pageid, title: `Page ${pageid}` })) }, ...more } };
    },
  });
}

test('Wikipedia is paged until there are enough articles', async (t) => {
  const site = await wikipedia(t, 200);
  const documents = await search(site, undefined, { pages: 55 });
  t.deepEqual(
    documents.map(({ source }) => source),
    range(0, 55).map((id) => `${site.url}/wiki/Page_${id}`),
  );
  t.is(documents[3].title, 'Page 3');
  t.deepEqual(sent(site, 'sroffset'), ['0', '50']);
  t.is(sent(site, 'srsearch')[0], '"Ohio" "Texas" "Utah"');
  t.is(site.to('/robots.txt').length, 0);
});

test('many seeds are asked for in small queries that fit, and as plain text', async (t) => {
  const site = await wikipedia(t, 1);
  const seeds = ['a" OR "b', '!bang c', 'x'.repeat(200), 'y'.repeat(200), 'e', 'f'];
  t.is((await search(site, 'wikipedia', {}, seeds)).length, 1);
  const queries = sent(site, 'srsearch');
  t.true(queries.every((query) => query.length <= 300 && /^"[^"!]+"(?: "[^"!]+"){0,2}$/.test(query)));
  t.true(['"a OR b"', '"bang c"', 'xx', 'yy', '"e"', '"f"'].every((seed) => queries.join().includes(seed)));
});

test('SearXNG is paged until nothing is new, and a dead or local page costs only itself', async (t) => {
  const inner = await serve(t, { '*': '<p>Secret' });
  const site = await serve(t, {
    '/search': ({ searchParams }) => {
      const first = [`${site.url}/gone`, `http://inner.test:${inner.port}/`, `${site.url}/huge`, `${site.url}/1`];
      const urls = searchParams.get('pageno') === '1' ? first : [`${site.url}/2`];
      return { body: { results: urls.map((url) => ({ url })), unresponsive_engines: [] } };
    },
    '/gone': { status: 410 },
    '/huge': { body: Buffer.alloc(17 << 20, 'a') },
    '*': '<p>Ice',
  });
  const dead = [];
  const documents = await search(site, 'searxng', { onDeadPage: ({ message }) => dead.push(message) }, ['Ohio']);
  t.deepEqual(
    documents.map(({ source }) => source),
    [`${site.url}/1`, `${site.url}/2`],
  );
  t.deepEqual(sent(site, 'pageno'), ['1', '2', '3']);
  t.regex(dead.join('\n'), /HTTP 410.*\n.*private or local address.*\n.*over the limit of 16 MB/);
  t.deepEqual(inner.requests, []);
});

test('Brave is paged by page number, and its key reaches neither pages nor the cache', async (t) => {
  const site = await serve(t, {
    '/res/v1/web/search': ({ searchParams }) => {
      const page = Number(searchParams.get('offset'));
      const web = { results: range(20 * page, 20).map((id) => ({ url: `${site.url}/${id}` })) };
      return { body: { web, query: { more_results_available: page < 1 } } };
    },
    '*': '<p>Ice',
  });
  const cache = folder(t);
  t.is((await search(site, 'brave', { cache }, ['とうきょう'])).length, 40);
  t.deepEqual([sent(site, 'offset'), sent(site, 'count')[0], sent(site, 'search_lang')[0]], [['0', '1'], '20', 'jp']);
  const keyed = site.requests.filter(({ headers }) => headers['x-subscription-token'] === KEY);
  t.deepEqual(keyed, site.to('/res/v1/web/search'));
  t.false(readdirSync(cache).some((name) => readFileSync(join(cache, name)).includes(KEY)));
});

const braveError = (status, code, detail) => ({ status, body: { type: 'ErrorResponse', error: { code, detail } } });

for (const [provider, reply, message] of [
  ['wikipedia', { body: { error: { code: 'maxlag', info: 'Lagged' } } }, /error maxlag \(Lagged\)/],
  ['wikipedia', { status: 403 }, /LEXMINE_CONTACT/],
  ['wikipedia', '<p>Not an API', /no search results; check the provider/],
  ['searxng', { status: 403 }, /add json to search\.formats/],
  ['searxng', { status: 429, headers: { 'retry-after': '0' }, body: 'Too Many Requests' }, /HTTP 429.*wait/],
  [
    'searxng',
    { body: { results: [], unresponsive_engines: [['bing', 'timeout']] } },
    /engines failed \(bing,timeout\)/,
  ],
  ['brave', braveError(422, 'SUBSCRIPTION_TOKEN_INVALID', 'Bad'), /check BRAVE_API_KEY/],
  ['brave', braveError(400, 'OTHER', `Bad ${KEY}`), /error OTHER \(Bad …\)/],
]) {
  test(`${provider} fails with ${message}, and that is not cached`, async (t) => {
    const cache = folder(t);
    await t.throwsAsync(search(await serve(t, { '*': reply }), provider, { cache }), { code: 'NETWORK', message });
    t.deepEqual(readdirSync(cache), []);
  });
}

test('no results, and none that can be read, are errors', async (t) => {
  const empty = await serve(t, { '*': { body: { query: { more_results_available: false } } } });
  await t.throwsAsync(search(empty, 'brave'), { code: 'EMPTY_CORPUS' });
  const dead = await serve(t, { '/search': () => ({ body: { results: [{ url: `${dead.url}/gone` }] } }) });
  await t.throwsAsync(search(dead, 'searxng'), { code: 'NETWORK', message: /none of the 1 pages.*HTTP 404/ });
});

test('expand --web ranks from the pages found, and again offline', async (t) => {
  const site = await wikipedia(t, 5);
  const args = ['expand', ...SEEDS, '--web', '--web-url', site.url, '--cache', folder(t), '--format', 'jsonl'];
  const online = await lexmine(args);
  t.is(parseLines(online.stdout)[0]?.term, 'Iowa', online.stderr);
  const asked = site.requests.length;
  t.deepEqual(await lexmine([...args, '--offline']), online);
  t.is(site.requests.length, asked);
});
