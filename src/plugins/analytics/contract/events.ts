import { z } from 'zod';
import { explain } from '../../../contracts/issues';
import { analyticsMessages } from './messages';

export const SOURCES = ['page', 'iframe', 'sdk', 'shopify', 'qr'] as const;
export const DEVICES = ['desktop', 'android', 'ios', 'other'] as const;

/** What the viewer sends to `POST /api/events`. */
export const viewerEventSchema = z.object({
  model: z.uuid().toLowerCase(),
  variant: z.int().min(0).default(0),
  type: z.enum(['view', 'ar', 'collection']),
  source: z.enum(SOURCES),
  device: z.enum(DEVICES).default('other'),
  /** The host name of the embedding page, or nothing. */
  site: z
    .string()
    .max(253)
    .regex(/^([\w.-]*|\[[\da-fA-F:.]+\])$/, explain(analyticsMessages.invalidSite))
    .toLowerCase()
    .default(''),
  reload: z.boolean().optional(),
  preview: z.boolean().optional(),
});
export type ViewerEvent = z.output<typeof viewerEventSchema>;
