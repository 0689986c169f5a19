import type { SMTPTransportOptions } from 'nodemailer/lib/smtp-transport';
import { isAmong } from '../../http/networks';

/** Someone waits for the reply, and the library's own limits are minutes. */
const TIMEOUTS = { connectionTimeout: 10_000, greetingTimeout: 10_000, socketTimeout: 30_000 };

/** Judged by the name as written: whoever could read the connection could also forge a DNS answer. */
const isThisMachine = (hostname: string): boolean =>
  hostname.toLowerCase() === 'localhost' || isAmong(hostname, ['loopback']);

/** nodemailer lets the URL's query override these, so `?requireTLS=false` allows a relay without STARTTLS. */
export function smtpOptions(url: string): SMTPTransportOptions {
  const { hostname, searchParams } = new URL(url);
  const requireTLS = !isThisMachine(hostname) && searchParams.get('ignoreTLS') !== 'true';
  return { url, requireTLS, ...TIMEOUTS };
}
