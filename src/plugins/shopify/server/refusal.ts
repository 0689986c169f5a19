// Why Shopify gave no token. It says so in JSON or, whatever was asked for, in a page of HTML.
import { z } from 'zod';
import type { Message } from '../../../contracts/message';
import { shopifyMessages } from './messages';

export interface GrantRefusal {
  reason: string;
}

const MAX_LENGTH = 300;
const text = z.string().optional().catch(undefined);
const bodySchema = z.object({ error: text, error_description: text, errors: text });

function reasonIn(body: string): string | undefined {
  try {
    const { error, error_description, errors } = bodySchema.parse(JSON.parse(body));
    return [error ?? errors, error_description].filter(Boolean).join(': ');
  } catch {
    // The title has the code alone, and the page's text explains it.
    return [...body.matchAll(/Oauth error ([^<\n]+)/g)].at(-1)?.[1];
  }
}

export async function readRefusal(answer: Response, secret: string): Promise<GrantRefusal> {
  const reason = reasonIn(await answer.text()) || `HTTP ${answer.status}`;
  return { reason: (secret ? reason.replaceAll(secret, '…') : reason).trim().slice(0, MAX_LENGTH) };
}

export function explainCredentials(shop: string, { reason }: GrantRefusal): Message {
  if (reason.includes('shop_not_permitted')) return shopifyMessages.otherOrganisation({ shop, reason });
  if (reason.includes('app_not_installed')) return shopifyMessages.notInstalled({ shop, reason });
  return shopifyMessages.wrongCredentials({ shop, reason });
}
