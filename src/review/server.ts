/** HTTP for the page: who may ask, and how much. It knows nothing of what is being reviewed. */
import { randomBytes, timingSafeEqual } from 'node:crypto';
import { once } from 'node:events';
import { readFile } from 'node:fs/promises';
import { createServer, type IncomingMessage, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { text } from 'node:stream/consumers';
import { pipeline } from 'node:stream/promises';
import type { Items } from '../formats/format.js';
import { type ErrorCode, LexmineError } from '../runtime/errors.js';
import type { Answer, Calls, Query } from './protocol.js';
import { isCall, parseQuery } from './requests.js';

export type Handlers = { readonly [Name in keyof Calls]?: (query: Query<Name>) => Promise<Answer<Name>> };

/** What is served besides the page. */
export interface Site {
  handlers(): Handlers;
  download(name: string): { readonly file: string; readonly pieces: Items<string> } | undefined;
}

interface Server {
  readonly url: string;
  /** Leads to `url`, once. Other users can read a browser's command line, so the token is never put there. */
  readonly launchUrl: string;
  close(): Promise<void>;
}

const HOST = '127.0.0.1';
/** Enough to decide 20,000 entries at once. */
const MAX_BODY_BYTES = 16 << 20;
const ASSETS = new Map([
  ['', { file: 'index.html', type: 'text/html' }],
  ['main.js', { file: 'main.js', type: 'text/javascript' }],
  ['style.css', { file: 'style.css', type: 'text/css' }],
  ['icon.svg', { file: 'icon.svg', type: 'image/svg+xml' }],
]);
const HEADERS = {
  'Content-Security-Policy': [
    "default-src 'none'",
    ...['script', 'style', 'img', 'connect'].map((kind) => `${kind}-src 'self'`),
    ...['base-uri', 'form-action', 'frame-ancestors'].map((directive) => `${directive} 'none'`),
    "require-trusted-types-for 'script'",
  ].join('; '),
  'Cache-Control': 'no-store',
  'Cross-Origin-Opener-Policy': 'same-origin',
  'Cross-Origin-Resource-Policy': 'same-origin',
  'Referrer-Policy': 'same-origin',
  'X-Content-Type-Options': 'nosniff',
};
const STATUSES: Partial<Record<ErrorCode, number>> = { INVALID_ARGUMENT: 400, CONFLICT: 409, LIMIT: 413 };

const secret = (): string => randomBytes(24).toString('base64url');

function isSecret(given: string, wanted: string): boolean {
  const [a, b] = [Buffer.from(given), Buffer.from(wanted)];
  return a.length === b.length && timingSafeEqual(a, b);
}

function send(response: ServerResponse, status: number, body: string | Buffer, type = 'text/plain'): void {
  response.writeHead(status, { 'Content-Type': `${type}; charset=utf-8` }).end(body);
}

async function call<Name extends keyof Calls>(name: Name, site: Site, request: IncomingMessage): Promise<unknown> {
  // Node reads no more of a body than its header states.
  if (!(Number(request.headers['content-length']) <= MAX_BODY_BYTES)) {
    throw new LexmineError('LIMIT', `a request must state a length of at most ${MAX_BODY_BYTES >> 20} MB`);
  }
  const query = parseQuery(name, await text(request));
  const handler: Handlers[Name] = site.handlers()[name];
  if (!handler) throw new LexmineError('INVALID_ARGUMENT', `"${name}" is not on offer now`);
  return handler(query);
}

async function route(path: string, site: Site, request: IncomingMessage, response: ServerResponse): Promise<void> {
  const [folder, name = ''] = path.split('/');
  if (request.method === 'POST' && folder === 'api' && isCall(name)) {
    return send(response, 200, JSON.stringify(await call(name, site, request)), 'application/json');
  }
  const asset = request.method === 'GET' && ASSETS.get(path);
  if (asset) return send(response, 200, await readFile(new URL(`page/${asset.file}`, import.meta.url)), asset.type);
  const download = request.method === 'GET' && folder === 'download' && site.download(name);
  if (!download) return send(response, 404, 'There is nothing here.');
  response.setHeader('Content-Type', 'application/octet-stream');
  const file = encodeURIComponent(download.file).replace(/['()*]/g, (sign) => `%${sign.charCodeAt(0).toString(16)}`);
  response.setHeader('Content-Disposition', `attachment; filename*=UTF-8''${file}`);
  await pipeline(download.pieces, response);
}

/** Listens on loopback. The token is the first step of every path: a cookie would go to the host's other ports too. */
export async function serve(site: Site, port: number): Promise<Server> {
  const [token, ticket] = [secret(), secret()];
  let isTicketUsed = false;
  const server = createServer().listen(port, HOST);
  await once(server, 'listening').catch((cause: NodeJS.ErrnoException) => {
    throw new LexmineError('IO', `cannot listen on port ${port} (${cause.code}); choose another`, { cause });
  });
  const { host, origin } = new URL(`http://${HOST}:${(server.address() as AddressInfo).port}`);
  const url = `${origin}/${token}/`;

  server.on('request', (request: IncomingMessage, response: ServerResponse) => {
    for (const [name, value] of Object.entries(HEADERS)) response.setHeader(name, value);
    const [, given = '', ...steps] = (request.url ?? '').split('?')[0].split('/');
    const isOurs = request.headers.host === host && (request.headers.origin ?? origin) === origin;
    const isLaunch = isOurs && !isTicketUsed && isSecret(given, ticket);
    if (!isLaunch && !(isOurs && isSecret(given, token))) {
      return send(response.setHeader('Connection', 'close'), 403, 'Open the whole address that lexmine printed.');
    }
    isTicketUsed ||= isLaunch;
    if (isLaunch || steps.length === 0) return void response.writeHead(303, { Location: url }).end();
    route(steps.join('/'), site, request, response).catch((error: Error) => {
      if (response.headersSent) return void response.destroy();
      if (!request.complete) response.setHeader('Connection', 'close');
      send(response, (error instanceof LexmineError && STATUSES[error.code]) || 500, error.message);
    });
  });

  const close = (): Promise<void> => new Promise((resolve) => server.close(() => resolve()).closeAllConnections());
  return { url, launchUrl: `${origin}/${ticket}`, close };
}
