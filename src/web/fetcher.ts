/** Pages and API calls: redirects, robots.txt and the cache. */
import { setMaxListeners } from 'node:events';
import { unescape as percentDecoded } from 'node:querystring';
import { LexmineError } from '../runtime/errors.js';
import type { JobOptions } from '../runtime/job.js';
import { Cache } from './cache.js';
import type { HostRules } from './hosts.js';
import { type Permission, permissionIn } from './robots.js';
import { type Request, statusText, Transport } from './transport.js';
import type { FetchOptions, Reply } from './types.js';
import { parseUrl, withoutCredentials } from './urls.js';

const MAX_REDIRECTS = 10;
const MAX_PAGE_BYTES = { source: 128 << 20, result: 16 << 20 };
/** RFC 9309 asks for at least 500 KiB. */
const MAX_ROBOTS_BYTES = 512 * 1024;

type Headers = Readonly<Record<string, string>>;

/** A host that the user named. */
interface Named {
  readonly origin: string;
  /** What a password in its URL stands for. */
  readonly headers: Headers;
  readonly rules: HostRules;
}

interface CallOptions {
  /** Sent to the first origin only. */
  readonly headers?: Headers;
  /** Whether the service's terms forbid storing its replies. */
  readonly isTransient?: boolean;
}

interface Purpose extends CallOptions, Pick<Request, 'isTruncated'> {
  readonly maxBytes?: number;
  readonly accept?: string;
  readonly obeysRobots?: boolean;
  /** Whether a reply that is no redirect is worth keeping. */
  readonly isKept: (reply: Reply, isNamed: boolean) => boolean;
}

const isRedirect = ({ status, location }: Reply): boolean => status >= 300 && status < 400 && location !== undefined;
/** Whether asking again would bring the same answer. */
const isLasting = ({ status }: Reply): boolean => status < 500 && status !== 408 && status !== 429;

/** Its errors do not name the URL that was asked for. */
export class Fetcher {
  readonly #closed = new AbortController();
  readonly #transport?: Transport;
  readonly #cache?: Cache;
  /** By name and port. */
  readonly #named = new Map<string, Named>();
  readonly #robots = new Map<string, Promise<Permission>>();

  constructor(options: FetchOptions & JobOptions) {
    const signal = AbortSignal.any([this.#closed.signal, ...(options.signal ? [options.signal] : [])]);
    setMaxListeners(0, signal);
    if (!options.offline) this.#transport = new Transport(options, signal);
    if (options.cache !== false) this.#cache = new Cache(options, signal);
  }

  get isOffline(): boolean {
    return this.#transport === undefined;
  }

  /** Exempts the host of a URL that the user gave from the address rule. `rules` hold for every request to it. */
  trust(address: string, rules: HostRules = {}): void {
    const { host, origin, username, password } = parseUrl(address);
    if (this.#named.has(host) && !username) return;
    const credentials = Buffer.from(percentDecoded(`${username}:${password}`)).toString('base64');
    this.#named.set(host, { origin, rules, headers: username ? { authorization: `Basic ${credentials}` } : {} });
  }

  /** A page, if its site allows that and has it. */
  async page(address: string, role: keyof typeof MAX_PAGE_BYTES = 'source'): Promise<Reply> {
    const isKept: Purpose['isKept'] = (reply, isNamed) => reply.status < 300 || (!isNamed && isLasting(reply));
    const reply = await this.#follow(address, { obeysRobots: true, isKept, maxBytes: MAX_PAGE_BYTES[role] });
    if (reply.status >= 300) throw new LexmineError('NETWORK', `the server answered ${statusText(reply.status)}`);
    return reply;
  }

  /** A call to a service, which robots.txt does not govern. A reply for which `read` throws is not kept. */
  async call<T>(address: URL, read: (reply: Reply) => T, options: CallOptions = {}): Promise<T> {
    const isKept = (reply: Reply): boolean => {
      read(reply);
      return true;
    };
    return read(await this.#follow(address.href, { ...options, accept: 'application/json', isKept }));
  }

  async #follow(address: string, purpose: Purpose): Promise<Reply> {
    let url = parseUrl(address);
    const { origin } = url;
    for (let redirects = 0; redirects <= MAX_REDIRECTS; redirects++) {
      const reply = await this.#get(url, url.origin === origin ? purpose : { ...purpose, headers: undefined });
      if (!isRedirect(reply)) return reply;
      url = parseUrl(reply.location as string, url);
    }
    throw new LexmineError('LIMIT', `redirects more often than the limit of ${MAX_REDIRECTS}`);
  }

  async #get(address: URL, purpose: Purpose): Promise<Reply> {
    const url = new URL(withoutCredentials(address.href));
    url.hash = '';
    const named = this.#named.get(url.host);
    const isNamed = named !== undefined;
    const kept = !purpose.isTransient && (await this.#cache?.get(url.href, isNamed));
    if (kept) return kept;
    if (!this.#transport) throw new LexmineError('NETWORK', 'is not in the cache; run once without --offline');
    if (purpose.obeysRobots && !(await this.#robotsOf(url))(url)) {
      throw new LexmineError('NETWORK', `the robots.txt of ${url.host} forbids fetching it`);
    }
    const { maxBytes = MAX_PAGE_BYTES.result, isTruncated, accept = '*/*' } = purpose;
    const headers = { ...(named?.origin === url.origin ? named.headers : {}), ...purpose.headers };
    const request = { url, isNamed, rules: named?.rules ?? {}, headers: { accept, ...headers }, maxBytes, isTruncated };
    const { reply, isStorable } = await this.#transport.send(request);
    const echoes = (secret: string): boolean => reply.body.includes(secret) || `${reply.location}`.includes(secret);
    if (purpose.isTransient || (!isStorable && isLasting(reply))) {
      // An earlier copy goes too. A passing failure says nothing of the page, so that leaves it be.
      await this.#cache?.delete(url.href);
    } else if (
      isStorable &&
      !Object.values(headers).some(echoes) &&
      (isRedirect(reply) || purpose.isKept(reply, isNamed))
    ) {
      await this.#cache?.set(reply, isNamed);
    }
    return reply;
  }

  #robotsOf({ origin }: URL): Promise<Permission> {
    const robots = this.#robots.get(origin) ?? this.#fetchRobots(`${origin}/robots.txt`);
    this.#robots.set(origin, robots);
    return robots;
  }

  /** A 4xx allows everything. A 5xx or a failure forbids everything. */
  async #fetchRobots(url: string): Promise<Permission> {
    const { status, body } = await this.#follow(url, {
      maxBytes: MAX_ROBOTS_BYTES,
      isTruncated: true,
      isKept: isLasting,
    });
    if (status < 500) return permissionIn(url, status < 300 ? body.toString() : '');
    throw new LexmineError('NETWORK', `the site's robots.txt answered ${statusText(status)}; try again later`);
  }

  /** Stops all requests. */
  async close(): Promise<void> {
    this.#closed.abort();
    await this.#transport?.close();
  }
}
