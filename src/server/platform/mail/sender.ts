import { isIP } from 'node:net';
import { unescape } from 'node:querystring';
import { z } from 'zod';

interface Clues {
  SMTP_URL?: string;
  PLINTH_PUBLIC_URL?: string;
  PLINTH_OPERATOR_EMAIL?: string;
}

function relayUser(url: string): string | undefined {
  return z.email().safeParse(unescape(new URL(url).username)).data;
}

function addressAtHost(url: string): string | undefined {
  const { hostname } = new URL(url);
  const isDomain = hostname.includes('.') && !isIP(hostname) && !hostname.endsWith('.localhost');
  return isDomain ? `plinth@${hostname.replace(/^www\./, '')}` : undefined;
}

/** For an operator who named no sender: the one that a relay is most likely to accept. */
export function defaultSender({ SMTP_URL, PLINTH_PUBLIC_URL, PLINTH_OPERATOR_EMAIL }: Clues): string {
  const address =
    (SMTP_URL && relayUser(SMTP_URL)) ??
    (PLINTH_PUBLIC_URL && addressAtHost(PLINTH_PUBLIC_URL)) ??
    PLINTH_OPERATOR_EMAIL ??
    'plinth@localhost';
  return `Plinth <${address}>`;
}
