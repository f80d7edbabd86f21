/** One request at a time as a good guest makes it: in turn, with time-outs, and again if the server asks for that. */
import { createRequire } from 'node:module';
import { isIP } from 'node:net';
import { setTimeout as sleep } from 'node:timers/promises';
import pLimit, { type LimitFunction } from 'p-limit';
import { EnvHttpProxyAgent, fetch, type Response } from 'undici';
import { LexmineError, requireCount } from '../runtime/errors.js';
import { lookupWith, type Resolver, requirePublic, systemResolver } from './addresses.js';
import type { FetchOptions, Reply } from './types.js';

const MAX_REQUESTS = 8;
/** MediaWiki allows three. */
const MAX_REQUESTS_A_HOST = 2;
const DEFAULT_TIMEOUT_MS = 20_000;
/** A reply may take this many time-outs in all, which ends one that only trickles. */
const TIMEOUTS_A_REPLY = { found: 3, named: 30 };
const BACKOFF_MS = [500, 1000, 2000];
const MAX_RETRY_AFTER_MS = 60_000;
const RETRIED_STATUSES = [408, 429, 500, 502, 503, 504];
const RETRIED_ERRORS = ['ECONNRESET', 'EPIPE', 'EAI_AGAIN', 'UND_ERR_SOCKET'];
const PROXY_VARIABLES = ['http_proxy', 'HTTP_PROXY', 'https_proxy', 'HTTPS_PROXY'];

export const PRODUCT = 'lexmine';

/** Wikipedia refuses an agent that gives no contact. Until the package has a home page, its package URL stands in. */
function userAgent(): string {
  const { version, homepage } = createRequire(import.meta.url)('../../package.json') as Record<string, string>;
  const contact = process.env.LEXMINE_CONTACT || homepage || `pkg:npm/${PRODUCT}`;
  return `${PRODUCT}/${version} (${contact})`;
}

export interface Request {
  readonly url: URL;
  /** Whether the user named the host, which exempts it from the address rule. */
  readonly isNamed: boolean;
  readonly headers?: Readonly<Record<string, string>>;
  readonly maxBytes: number;
  /** Whether a longer body is cut off, not refused. */
  readonly isTruncated?: boolean;
}

export class Transport {
  readonly #signal: AbortSignal;
  readonly #timeout: number;
  readonly #resolve: Resolver;
  readonly #agents: Record<'named' | 'found', EnvHttpProxyAgent>;
  readonly #userAgent = userAgent();
  readonly #overall = pLimit(MAX_REQUESTS);
  /** Each host's queue, and the time until which it asked to be left alone. */
  readonly #hosts = new Map<string, { inTurn: LimitFunction; notBefore: number }>();

  constructor({ timeout = DEFAULT_TIMEOUT_MS, resolveHost = systemResolver }: FetchOptions, signal: AbortSignal) {
    this.#signal = signal;
    this.#timeout = requireCount('timeout', timeout);
    this.#resolve = resolveHost;
    const agent = (check?: typeof requirePublic): EnvHttpProxyAgent =>
      new EnvHttpProxyAgent({
        connect: { lookup: lookupWith(resolveHost, check), timeout },
        headersTimeout: timeout,
        bodyTimeout: timeout,
        proxyTunnel: false,
      });
    this.#agents = { named: agent(), found: agent(requirePublic) };
  }

  /** Follows no redirect. */
  async send(request: Request): Promise<Reply> {
    if (!request.isNamed) await this.#checkUnresolved(request.url);
    const host = this.#hosts.get(request.url.host) ?? { inTurn: pLimit(MAX_REQUESTS_A_HOST), notBefore: 0 };
    this.#hosts.set(request.url.host, host);
    return host.inTurn(async () => {
      for (let attempt = 0; ; attempt++) {
        while (host.notBefore > Date.now()) await sleep(host.notBefore - Date.now(), null, { signal: this.#signal });
        const backoff = BACKOFF_MS.at(attempt);
        try {
          const { retryAfter, ...reply } = await this.#overall(() => this.#exchange(request));
          if (!RETRIED_STATUSES.includes(reply.status) || backoff === undefined) return reply;
          if (retryAfter !== undefined && retryAfter > MAX_RETRY_AFTER_MS) return reply;
          if (retryAfter === undefined && reply.status !== 429) await sleep(backoff, null, { signal: this.#signal });
          else host.notBefore = Math.max(host.notBefore, Date.now() + (retryAfter ?? backoff));
        } catch (error) {
          this.#signal.throwIfAborted();
          const cause = rootCause(error);
          if (backoff === undefined || !RETRIED_ERRORS.includes(cause.code ?? '')) throw this.#explain(cause);
          await sleep(backoff, null, { signal: this.#signal });
        }
      }
    });
  }

  /** No socket looks up an IP address, nor a host behind a proxy. A name that only the proxy knows is let through. */
  async #checkUnresolved({ hostname }: URL): Promise<void> {
    const bare = hostname.replace(/^\[|\]$/g, '');
    if (isIP(bare)) requirePublic([bare]);
    else if (PROXY_VARIABLES.some((name) => process.env[name]))
      requirePublic(await this.#resolve(bare).catch(() => []));
  }

  async #exchange(request: Request): Promise<Reply & { retryAfter?: number }> {
    const { url, isNamed, headers } = request;
    const trust = isNamed ? 'named' : 'found';
    const deadline = new AbortController();
    const patience = Math.min(this.#timeout * TIMEOUTS_A_REPLY[trust], 2 ** 31 - 1);
    const timer = setTimeout(() => deadline.abort(timedOut(patience)), patience);
    try {
      const response = await fetch(url, {
        dispatcher: this.#agents[trust],
        headers: { 'user-agent': this.#userAgent, ...headers },
        redirect: 'manual',
        signal: AbortSignal.any([this.#signal, deadline.signal]),
      });
      const location = response.headers.get('location');
      return {
        url: url.href,
        status: response.status,
        contentType: response.headers.get('content-type') ?? '',
        // Headers come as Latin-1, but servers write UTF-8.
        location: location === null ? undefined : Buffer.from(location, 'latin1').toString(),
        retryAfter: delayOf(response.headers.get('retry-after')),
        body: await bodyOf(response, request),
      };
    } finally {
      clearTimeout(timer);
    }
  }

  #explain(cause: NodeJS.ErrnoException): LexmineError {
    if (cause instanceof LexmineError) return cause;
    if (cause.code?.includes('TIMEOUT')) return timedOut(this.#timeout);
    const reason = (cause.message || cause.code || 'the connection failed').split('\n', 1)[0];
    return new LexmineError('NETWORK', `cannot be fetched (${reason}); check the address and the network`, { cause });
  }

  async close(): Promise<void> {
    await Promise.all(Object.values(this.#agents).map((agent) => agent.destroy()));
  }
}

/** `fetch` wraps every failure in a "fetch failed". */
function rootCause(error: unknown): NodeJS.ErrnoException {
  const { cause } = error as Error;
  return error instanceof TypeError && cause instanceof Error ? rootCause(cause) : (error as Error);
}

function timedOut(milliseconds: number): LexmineError {
  return new LexmineError('NETWORK', `timed out after ${milliseconds / 1000} s; try again later`);
}

/** `Retry-After` is a number of seconds or a date. */
function delayOf(retryAfter: string | null): number | undefined {
  if (retryAfter === null) return undefined;
  const delay = /^[\d.]+$/.test(retryAfter) ? 1000 * Number(retryAfter) : Date.parse(retryAfter) - Date.now();
  return Number.isNaN(delay) ? undefined : Math.max(delay, 0);
}

async function bodyOf({ body }: Response, { maxBytes, isTruncated }: Request): Promise<Buffer> {
  const chunks: Uint8Array[] = [];
  let size = 0;
  for await (const chunk of body ?? []) {
    chunks.push(chunk);
    size += chunk.length;
    if (size <= maxBytes) continue;
    if (isTruncated) break;
    throw new LexmineError('LIMIT', `is over the limit of ${maxBytes >> 20} MB; download it and name the file`);
  }
  return Buffer.concat(chunks);
}
