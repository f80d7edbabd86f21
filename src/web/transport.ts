/** Sends single requests: in the host's turn, with time-outs, and again after a failure that may pass. */
import { STATUS_CODES } from 'node:http';
import { createRequire } from 'node:module';
import { isIP } from 'node:net';
import { setTimeout as sleep } from 'node:timers/promises';
import pLimit from 'p-limit';
import { EnvHttpProxyAgent, fetch, type Response } from 'undici';
import { LexmineError, requireCount } from '../runtime/errors.js';
import { lookupWith, type Resolver, requirePublic, systemResolver } from './addresses.js';
import { Host, type HostRules, Throttled } from './hosts.js';
import { proxies } from './proxies.js';
import type { FetchOptions, Reply } from './types.js';

const MAX_REQUESTS = 8;
const DEFAULT_TIMEOUT_MS = 20_000;
/** A reply may take this many time-outs in all, which ends one that only trickles. */
const TIMEOUTS_A_REPLY = { found: 3, named: 30 };
const BACKOFF_MS = [500, 1000, 2000];
/** The longest `Retry-After` that is waited out, and how long a host that goes on throttling is left alone. */
const MAX_WAIT_MS = 60_000;
/** Failures that may pass by themselves. */
const PASSING_STATUSES = [408, 500, 502, 503, 504];
const RETRIED_ERRORS = ['ECONNRESET', 'EPIPE', 'EAI_AGAIN', 'UND_ERR_SOCKET'];

export const PRODUCT = 'lexmine';

export const statusText = (status: number): string => `HTTP ${status} ${STATUS_CODES[status] ?? ''}`.trimEnd();

/** Wikipedia refuses an agent that gives no contact. A release has a home page; in a clone, the package URL stands in. */
function userAgent(): string {
  const { version, homepage } = createRequire(import.meta.url)('../../package.json') as Record<string, string>;
  const contact = process.env.LEXMINE_CONTACT || homepage || `pkg:npm/${PRODUCT}`;
  return `${PRODUCT}/${version} (${contact})`;
}

export interface Request {
  readonly url: URL;
  /** Whether the user named the host, which exempts it from the address rule. */
  readonly isNamed: boolean;
  readonly rules: HostRules;
  readonly headers?: Readonly<Record<string, string>>;
  readonly maxBytes: number;
  /** Whether a longer body is cut off, not refused. */
  readonly isTruncated?: boolean;
}

/** A reply, with what its headers ask of us. */
interface Exchange {
  readonly reply: Reply;
  /** In milliseconds. */
  readonly retryAfter?: number;
  readonly isStorable: boolean;
}

export class Transport {
  readonly #signal: AbortSignal;
  readonly #timeout: number;
  readonly #resolve: Resolver;
  readonly #agents: Record<'named' | 'found', EnvHttpProxyAgent>;
  readonly #userAgent = userAgent();
  readonly #overall = pLimit(MAX_REQUESTS);
  readonly #isProxied: boolean;
  readonly #onWait: FetchOptions['onWait'];
  /** The hosts of whose throttling the caller has been told. */
  readonly #announced = new Set<string>();

  constructor(options: FetchOptions, signal: AbortSignal) {
    const { timeout = DEFAULT_TIMEOUT_MS, resolveHost = systemResolver, onWait } = options;
    const routes = proxies();
    this.#isProxied = Object.values(routes).some(Boolean);
    this.#onWait = onWait;
    this.#signal = signal;
    this.#timeout = requireCount('timeout', timeout);
    this.#resolve = resolveHost;
    const agent = (check?: typeof requirePublic): EnvHttpProxyAgent =>
      new EnvHttpProxyAgent({
        ...routes,
        connect: { lookup: lookupWith(resolveHost, check), timeout },
        headersTimeout: timeout,
        bodyTimeout: timeout,
        proxyTunnel: false,
      });
    this.#agents = { named: agent(), found: agent(requirePublic) };
  }

  /** Follows no redirect. */
  async send(request: Request): Promise<Exchange> {
    if (!request.isNamed) await this.#checkUnresolved(request.url);
    return Host.inTurn(request.url.host, request.rules, this.#signal, async (host) => {
      for (let attempt = 0; ; attempt++) {
        await host.ready(this.#signal);
        const backoff = BACKOFF_MS.at(attempt);
        const exchange = await this.#try(request, host, backoff !== undefined);
        if (exchange && isThrottling(exchange, request.rules)) this.#holdBack(host, request, exchange, backoff);
        else if (exchange && (backoff === undefined || !isPassing(exchange.reply))) return exchange;
        else await sleep(backoff, null, { signal: this.#signal });
      }
    });
  }

  /** Gives nothing if the connection broke and `mayRetry`. */
  async #try(request: Request, host: Host, mayRetry: boolean): Promise<Exchange | undefined> {
    try {
      return await this.#overall(() => this.#exchange(request));
    } catch (error) {
      this.#signal.throwIfAborted();
      const cause = rootCause(error);
      if (mayRetry && RETRIED_ERRORS.includes(cause.code ?? '')) return undefined;
      throw this.#explain(cause);
    } finally {
      host.hold(request.rules.pause ?? 0);
    }
  }

  /** Holds back every request to a host. If the wait is too long or the tries are used up, they fail instead. */
  #holdBack(host: Host, { url, isNamed, rules }: Request, { reply, retryAfter }: Exchange, backoff?: number): void {
    const answer = `the server answered ${statusText(reply.status)}`;
    if (backoff === undefined || (retryAfter ?? 0) > MAX_WAIT_MS) {
      const delay = Math.max(retryAfter ?? 0, MAX_WAIT_MS);
      const wait = `wait ${Math.ceil(delay / 60_000)} min and run again`;
      host.hold(delay, new Throttled(url.host, `${answer}; ${rules.remedy ? `${rules.remedy}, ` : ''}${wait}`));
      return;
    }
    host.hold(retryAfter ?? backoff);
    if (!isNamed || this.#announced.has(url.host)) return;
    this.#announced.add(url.host);
    this.#onWait?.(`${url.host}: ${answer}, so this will take longer${rules.remedy ? `; ${rules.remedy}` : ''}`);
  }

  /**
   * Applies the address rule where the socket's lookup cannot: to an IP address, and to a host that a proxy will resolve.
   * A name that only the proxy knows is let through.
   */
  async #checkUnresolved({ hostname }: URL): Promise<void> {
    const bare = hostname.replace(/^\[|\]$/g, '');
    if (isIP(bare)) requirePublic([bare]);
    else if (this.#isProxied) requirePublic(await this.#resolve(bare).catch(() => []));
  }

  async #exchange(request: Request): Promise<Exchange> {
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
      const reply = {
        url: url.href,
        status: response.status,
        contentType: response.headers.get('content-type') ?? '',
        // Headers come as Latin-1, but servers write UTF-8.
        location: location === null ? undefined : Buffer.from(location, 'latin1').toString(),
        body: await bodyOf(response, request),
      };
      const isStorable = !/(?:^|,)\s*no-store\s*(?:[,;]|$)/i.test(response.headers.get('cache-control') ?? '');
      return { reply, retryAfter: delayOf(response.headers.get('retry-after')), isStorable };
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

const isPassing = ({ status }: Reply): boolean => PASSING_STATUSES.includes(status);

/** Whether the host asks for fewer requests, as against failing this one. */
function isThrottling({ reply, retryAfter }: Exchange, { refusesForGood }: HostRules): boolean {
  if (retryAfter === undefined) return reply.status === 429 && !refusesForGood;
  return reply.status === 429 || isPassing(reply);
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
