import type { SMTPTransportOptions } from 'nodemailer/lib/smtp-transport';
import { isAmong } from '../../networks';

/** A user is waiting for the response, and nodemailer's default timeouts are minutes. */
const TIMEOUTS = { connectionTimeout: 10_000, greetingTimeout: 10_000, socketTimeout: 30_000 };

/** Checks the name without resolving it: whoever could read the connection could also forge a DNS answer. */
const isThisMachine = (hostname: string): boolean =>
  hostname.toLowerCase() === 'localhost' || isAmong(hostname, ['loopback']);

/** `?requireTLS=false` allows a relay without STARTTLS. nodemailer lets no URL lift the demand, so it is read here. */
export function smtpOptions(url: string): SMTPTransportOptions {
  const { hostname, searchParams } = new URL(url);
  const waived = searchParams.has('requireTLS', 'false') || searchParams.has('ignoreTLS', 'true');
  return { url, requireTLS: !waived && !isThisMachine(hostname), ...TIMEOUTS };
}
