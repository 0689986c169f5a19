import { createHmac, timingSafeEqual } from 'node:crypto';

/** How old the query that Shopify sends a merchant back with may be. */
const CALLBACK_SECONDS = 90;

function matches(secret: string, signed: string | Buffer, given: Buffer): boolean {
  const expected = createHmac('sha256', secret).update(signed).digest();
  return given.length === expected.length && timingSafeEqual(given, expected);
}

export function isSignedCallback(secret: string, query: URLSearchParams): boolean {
  const signed = new URLSearchParams([...query].filter(([name]) => name !== 'hmac' && name !== 'signature'));
  signed.sort();
  const recent = Math.abs(Date.now() / 1000 - Number(query.get('timestamp'))) <= CALLBACK_SECONDS;
  return recent && matches(secret, String(signed).replaceAll('+', '%20'), Buffer.from(query.get('hmac') ?? '', 'hex'));
}

export const isSignedWebhook = (secret: string | undefined, body: Buffer, signature: string): boolean =>
  secret !== undefined && matches(secret, body, Buffer.from(signature, 'base64'));
