import { z } from 'zod';
import { defineEndpoint, idSchema } from '../../../contracts/api/endpoint';
import { errorFields } from '../../../contracts/message';
import { line } from '../../../contracts/text';

export const WEBHOOK_EVENTS = ['model.published', 'model.failed', 'model.unpublished', 'model.deleted'] as const;
export type WebhookEvent = (typeof WEBHOOK_EVENTS)[number];

const params = z.object({ uuid: idSchema });

export const newWebhookSchema = z.object({
  url: line(2000).min(1),
  events: z.array(z.enum(WEBHOOK_EVENTS)).min(1).max(WEBHOOK_EVENTS.length),
});

const deliverySchema = z.object({
  id: idSchema,
  type: z.string(),
  modelName: z.string().optional(),
  state: z.enum(['pending', 'delivered', 'failed']),
  attempts: z.int(),
  /** The last answer's HTTP status. If there was no answer, `error` says why. */
  status: z.int().optional(),
  ...errorFields,
  createdTime: z.number(),
  nextTime: z.number().optional(),
});
export type Delivery = z.infer<typeof deliverySchema>;

const webhookSchema = newWebhookSchema.extend({
  id: idSchema,
  /** When its address answered 410. It gets no events until a test or a delivery is sent by hand. */
  switchedOffTime: z.number().optional(),
  deliveries: z.array(deliverySchema),
});
export type Webhook = z.infer<typeof webhookSchema>;

/** Each with its latest deliveries. */
export const listWebhooks = defineEndpoint({
  method: 'GET',
  path: '/webhooks/:companyId',
  access: 'companyW',
  params: z.object({ companyId: idSchema }),
  response: z.object({ items: z.array(webhookSchema) }),
});

/** The `secret` that signs its deliveries is returned only here. */
export const createWebhook = defineEndpoint({
  method: 'POST',
  path: '/webhook',
  access: 'companyW',
  body: newWebhookSchema.extend({ companyId: idSchema.optional() }),
  response: webhookSchema.extend({ secret: z.string() }),
});

export const deleteWebhook = defineEndpoint({
  method: 'DELETE',
  path: '/webhook/:uuid',
  access: 'companyW',
  params,
  response: z.object({}),
});

/** Sends a `ping` event, or with `delivery` that one again. Either switches the webhook on. */
export const sendWebhook = defineEndpoint({
  method: 'POST',
  path: '/webhook/:uuid/send',
  access: 'companyW',
  params,
  body: z.object({ delivery: idSchema.optional() }),
  response: z.object({}),
});
