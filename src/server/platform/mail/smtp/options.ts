import type { SMTPTransportOptions } from 'nodemailer/lib/smtp-transport';
import { isAmong } from '../../networks';

/** A user is waiting for the response, and nodemailer's default timeouts are minutes. */
const TIMEOUTS = { connectionTimeout: 10_000, greetingTimeout: 10_000, socketTimeout: 30_000 };

/** Checks the name without resolving it: whoever could read the connection could also forge a DNS answer. */
const isThisMachine = (hostname: string): boolean =>
  hostname.toLowerCase() === 'localhost' || isAmong(hostname, ['loopback']);

/** nodemailer lets the URL's query override these, so `?requireTLS=false` allows a relay without STARTTLS. */
export function smtpOptions(url: string): SMTPTransportOptions {
  const { hostname, searchParams } = new URL(url);
  const requireTLS = !isThisMachine(hostname) && searchParams.get('ignoreTLS') !== 'true';
  return { url, requireTLS, ...TIMEOUTS };
}
