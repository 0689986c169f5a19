// The sites that may show a company's viewer in a frame.
import { z } from 'zod';
import { accountFieldMessages } from './account/messages';
import { explain } from './issues';
import { line } from './text';

export const MAX_FRAME_DOMAINS = 50;
const HOST = /^[a-z0-9-]{1,63}(\.[a-z0-9-]{1,63})*$/;

/**
 * A domain as a policy names it: `shop.example.com`, `*.example.com` or `localhost:3000`.
 * It takes a pasted address too. Undefined for anything else, so that nothing but a host reaches the header.
 */
export function frameDomainOf(text: string): string | undefined {
  const [, wildcard = '', rest] =
    /^(?:https?:\/\/)?(\*\.)?([^\s/?#@]+)([/?#]\S*)?$/i.exec(text.replace(/\p{Cf}/gu, '').trim()) ?? [];
  try {
    const { hostname, port } = new URL(`https://${rest ?? ''}`);
    const host = hostname.replace(/\.$/, '');
    if (!HOST.test(host) || !(host.includes('.') || host === 'localhost')) return undefined;
    return wildcard + host + (port && port !== '80' ? `:${port}` : '');
  } catch {
    return undefined;
  }
}

/** The entries of a list as people type one: on lines, or with commas or spaces. */
export const entriesIn = (text: string): string[] => text.split(/[\s,،;]+/).filter(Boolean);

export const frameDomainsSchema = z.object({
  /** Empty lets any site. */
  domains: z
    .array(line(300).refine(frameDomainOf, explain(accountFieldMessages.frameDomain)))
    .max(MAX_FRAME_DOMAINS)
    .overwrite((domains) => [...new Set(domains.map((domain) => frameDomainOf(domain) ?? domain))]),
});
