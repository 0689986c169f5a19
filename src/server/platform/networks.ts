import type { FastifyRequest } from 'fastify';
import ipaddr from 'ipaddr.js';

const FORWARDING_HEADERS = ['forwarded', 'x-forwarded-for', 'x-forwarded-host', 'x-forwarded-proto', 'x-real-ip'];
/** ipaddr.js's names for the ranges that a setting may name by a word. */
const NAMED_RANGES: Record<string, string[]> = { loopback: ['loopback'], uniquelocal: ['private', 'uniqueLocal'] };

/** Some proxies add the caller's port, which would make each connection a caller of its own. */
function parse(ip = ''): ipaddr.IPv4 | ipaddr.IPv6 | undefined {
  const bare = ip.replace(/^\[(.*)\](:\d+)?$|^([\d.]+):\d+$/, '$1$3');
  return ipaddr.isValid(bare) ? ipaddr.process(bare) : undefined;
}

/** What rate limits count a caller by. One IPv6 subscriber has a whole /64 to choose from. */
export function networkOf(ip: string): string {
  const address = parse(ip);
  if (address instanceof ipaddr.IPv6) return `${new ipaddr.IPv6([...address.parts.slice(0, 4), 0, 0, 0, 0])}/64`;
  return address?.toString() ?? 'unknown';
}

export function isAmong(ip: string | undefined, ranges: readonly string[]): boolean {
  const address = parse(ip);
  return ranges.some((range) => {
    if (!address || range in NAMED_RANGES) return NAMED_RANGES[range]?.includes(address?.range() ?? '');
    if (!range.includes('/')) return parse(range)?.toString() === address.toString();
    const [start, bits] = ipaddr.parseCIDR(range);
    return start.kind() === address.kind() && address.match(start, bits);
  });
}

/** From this machine, and not on behalf of another. */
export function isDirectlyLocal({ socket, headers }: FastifyRequest): boolean {
  return isAmong(socket.remoteAddress, ['loopback']) && !FORWARDING_HEADERS.some((name) => name in headers);
}

/** The visitor that a proxy which is not listed names. Anyone can claim to be such a proxy. */
export function claimedVisitor({ headers, ips = [] }: FastifyRequest): string | undefined {
  const named = String(headers['x-forwarded-for'] ?? headers['x-real-ip'] ?? '');
  return named && ips.length < 2 ? networkOf(named.split(',').at(-1)!.trim()) : undefined;
}
