import { LexmineError } from '../runtime/errors.js';

export const isUrl = (source: string): boolean => /^https?:\/\//i.test(source);

/** A URL as results, messages and the cache may show it. */
export const withoutCredentials = (url: string): string => url.replace(/^(\w+:\/\/)[^/?#]*@/, '$1');

export function parseUrl(address: string, base?: URL): URL {
  const url = URL.canParse(address, base?.href) ? new URL(address, base) : undefined;
  if (url && isUrl(url.href)) return url;
  throw new LexmineError('NETWORK', `${base ? 'redirects to what ' : ''}is not a valid http or https URL`);
}
