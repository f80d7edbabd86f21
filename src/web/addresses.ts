/** The address rule: a host that the user did not name must be on the public internet. */
import { lookup } from 'node:dns/promises';
import { BlockList, isIP, type LookupFunction } from 'node:net';
import { LexmineError } from '../runtime/errors.js';
import type { FetchOptions } from './types.js';

export type Resolver = NonNullable<FetchOptions['resolveHost']>;

/** Private, loopback, link-local, shared, reserved and multicast ranges, from IANA's special-purpose registries. */
const IPV4 = [
  ...['0.0.0.0/8', '10.0.0.0/8', '100.64.0.0/10', '127.0.0.0/8', '169.254.0.0/16', '172.16.0.0/12'],
  ...['192.0.0.0/24', '192.168.0.0/16', '198.18.0.0/15', '224.0.0.0/3'],
];
const IPV6 = ['::/96', '64:ff9b:1::/48', '100::/64', '2001::/32', '2002::/16', 'fc00::/7', 'fe80::/9', 'ff00::/8'];

const notPublic = new BlockList();
for (const [network, length] of IPV4.map((range) => range.split('/'))) {
  // The list itself applies an IPv4 rule to IPv4-mapped addresses, but not to those of NAT64.
  notPublic.addSubnet(network, Number(length), 'ipv4');
  notPublic.addSubnet(`64:ff9b::${network}`, 96 + Number(length), 'ipv6');
}
for (const [network, length] of IPV6.map((range) => range.split('/'))) {
  notPublic.addSubnet(network, Number(length), 'ipv6');
}

export function isPublicAddress(address: string): boolean {
  const family = isIP(address);
  return family !== 0 && !notPublic.check(address.split('%')[0], family === 4 ? 'ipv4' : 'ipv6');
}

export function requirePublic(addresses: readonly string[]): void {
  const refused = addresses.find((address) => !isPublicAddress(address));
  if (refused === undefined) return;
  const cause = `${refused} is a private or local address, which a search result or a redirect may not lead to`;
  throw new LexmineError('NETWORK', `${cause}; name the URL as a source to read it`);
}

export const systemResolver: Resolver = async (hostname) =>
  (await lookup(hostname, { all: true })).map(({ address }) => address);

/** A socket's lookup. The addresses that it checks are the ones connected to, so no second answer can differ. */
export function lookupWith(resolve: Resolver, check?: (addresses: readonly string[]) => void): LookupFunction {
  return (hostname, { all }, callback) => {
    const checked = async (): Promise<{ address: string; family: number }[]> => {
      const addresses = await resolve(hostname);
      if (addresses.length === 0) throw new LexmineError('NETWORK', `${hostname} has no address`);
      check?.(addresses);
      return addresses.map((address) => ({ address, family: isIP(address) }));
    };
    checked().then(
      (found) => (all ? callback(null, found) : callback(null, found[0].address, found[0].family)),
      (error) => callback(error, []),
    );
  };
}
