import { z } from 'zod';
import { HttpError } from '../http/errors';

const bodySchema = z.object({ id: z.int().min(1), myshopify_domain: z.string(), shop_domain: z.string() }).partial();

export type WebhookBody = z.infer<typeof bodySchema>;

export function bodyOf(bytes: Uint8Array): WebhookBody {
  try {
    return bodySchema.parse(JSON.parse(new TextDecoder().decode(bytes)));
  } catch {
    throw new HttpError(400, 'The body is not the JSON of a Shopify webhook');
  }
}
