/** Servers on loopback. No test of the web connects anywhere else. */
import { once } from 'node:events';
import { createServer } from 'node:http';

for (const name of Object.keys(process.env)) if (/_proxy$|^SEARXNG_URL$/i.test(name)) delete process.env[name];

/** Every name leads to loopback, so even a broken address rule could reach only a test's own server. */
export const LOCAL = { resolveHost: async () => ['127.0.0.1'], cache: false };

/**
 * Serves `routes` by path, with `*` for the rest. A route is HTML, or a function of the URL, request and response
 * that may give HTML or `{ status, headers, body }`, where a body that is an object is sent as JSON.
 */
export async function serve(t, routes) {
  const requests = [];
  const server = createServer(async (request, response) => {
    const url = new URL(request.url, `http://${request.headers.host}`);
    requests.push({ url, path: url.pathname, headers: request.headers, time: performance.now() });
    const route = routes[url.pathname] ?? (url.pathname === '/robots.txt' ? undefined : routes['*']) ?? { status: 404 };
    const reply = typeof route === 'function' ? await route(url, request, response) : route;
    if (reply === undefined) return;
    const { status = 200, headers, body = '' } = typeof reply === 'string' ? { body: reply } : reply;
    const isJson = typeof body === 'object' && !Buffer.isBuffer(body);
    response.writeHead(status, { 'content-type': isJson ? 'application/json' : 'text/html', ...headers });
    response.end(isJson ? JSON.stringify(body) : body);
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  t.teardown(() => server.close().closeAllConnections());
  const { port } = server.address();
  return {
    port,
    url: `http://127.0.0.1:${port}`,
    requests,
    to: (path) => requests.filter((sent) => sent.path === path),
  };
}

export const redirect = (location) => ({ status: 302, headers: { location } });
