import { z } from 'zod';
import { HttpError } from '../../../server/platform/errors/http-error';
import { shopifyMessages } from './messages';

const bodySchema = z.object({ id: z.int().min(1), myshopify_domain: z.string(), shop_domain: z.string() }).partial();

export type WebhookBody = z.infer<typeof bodySchema>;

export function bodyOf(bytes: Uint8Array): WebhookBody {
  try {
    return bodySchema.parse(JSON.parse(new TextDecoder().decode(bytes)));
  } catch {
    throw new HttpError(400, shopifyMessages.invalidWebhookBody());
  }
}
