// Decides whether an address that a user gave may be contacted. Nothing here opens a connection.
import ipaddr from 'ipaddr.js';
import { OutboundError } from './failure';
import { outboundMessages as messages } from './messages';

export type Resolver = (hostname: string) => Promise<string[]>;

const NAMED_RANGES = new Map([
  ['loopback', ['127.0.0.0/8', '::1/128']],
  ['uniquelocal', ['10.0.0.0/8', '172.16.0.0/12', '192.168.0.0/16', 'fc00::/7']],
]);
const GLOBAL_IPV6 = ipaddr.parseCIDR('2000::/3');

export const isRange = (text: string): boolean =>
  NAMED_RANGES.has(text) || ipaddr.isValidCIDR(text) || ipaddr.isValid(text);

function isWithin(address: ipaddr.IPv4 | ipaddr.IPv6, range: string): boolean {
  if (!range.includes('/')) return ipaddr.process(range).toNormalizedString() === address.toNormalizedString();
  const block = ipaddr.parseCIDR(range);
  return block[0].kind() === address.kind() && address.match(block);
}

/** True for an address on the public internet, or within one of the operator's `allowed` ranges. */
export function mayContact(text: string, allowed: readonly string[]): boolean {
  if (!ipaddr.isValid(text)) return false;
  // Unwraps an IPv4 address that is written as IPv6. Tunnel and NAT64 addresses are not unicast, so they are refused.
  const address = ipaddr.process(text);
  if (address.range() === 'unicast' && (address.kind() === 'ipv4' || address.match(GLOBAL_IPV6))) return true;
  return allowed.flatMap((name) => NAMED_RANGES.get(name) ?? name).some((range) => isWithin(address, range));
}

/** Checks the URL alone, without resolving its host. `hosts` are exact names, or `*.example.com` for any name below that. */
export function checkUrl(address: string | URL, hosts?: readonly string[]): URL {
  const url = URL.parse(address);
  if (url?.protocol !== 'https:' || url.username || url.password) throw new OutboundError(messages.notHttps());
  const matches = (host: string): boolean =>
    host.startsWith('*.') ? url.host.endsWith(host.slice(1)) : url.host === host;
  if (hosts && !hosts.some(matches)) throw new OutboundError(messages.otherHost({ host: url.host }));
  return url;
}

/** The addresses to connect to. A host is refused if any of its addresses is forbidden. */
export async function checkedAddresses(url: URL, allowed: readonly string[], resolve: Resolver): Promise<string[]> {
  const host = url.hostname.replace(/^\[|\]$/g, '');
  const addresses = ipaddr.isValid(host) ? [host] : await resolve(host);
  if (!addresses.length) throw new OutboundError(messages.unreachable({ host, cause: 'ENOTFOUND' }));
  if (!addresses.every((address) => mayContact(address, allowed)))
    throw new OutboundError(messages.privateAddress({ host }));
  return addresses;
}
