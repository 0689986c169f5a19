import { z } from 'zod';
import { SAFE_KEY } from '../files/file-store';

const address = z
  .url({ protocol: /^https?$/, abort: true, error: 'must be an http:// or https:// address' })
  .transform((url) => url.replace(/\/+$/, ''));

export const storageSettings = {
  PLINTH_DATABASE_CONNECTIONS: z.coerce.number().int().min(3).default(10),
  PLINTH_S3_BUCKET: z
    .string()
    .regex(/^[\w.-]{3,255}$/, "must be a bucket's name alone")
    .optional(),
  PLINTH_S3_PREFIX: z
    .string()
    .transform((prefix) => prefix.replace(/^\/+|\/+$/g, ''))
    .pipe(z.string().regex(SAFE_KEY, 'must be a folder such as plinth/live'))
    .optional(),
  PLINTH_S3_REGION: z.string().default('us-east-1'),
  PLINTH_S3_ENDPOINT: address.optional(),
  PLINTH_S3_PUBLIC_ENDPOINT: address.optional(),
  PLINTH_S3_ADDRESSING: z.enum(['path', 'host']).optional(),
  PLINTH_S3_ACCESS_KEY: z.string().optional(),
  PLINTH_S3_SECRET_KEY: z.string().optional(),
  // Direct uploads need presigned POST, a CORS rule and a store that browsers can reach. Relayed ones need nothing.
  PLINTH_S3_UPLOADS: z.enum(['direct', 'relayed']).default('relayed'),
  PLINTH_CDN_URL: address.optional(),
  PLINTH_CDN_PURGE_URL: z.url({ protocol: /^https?$/, error: 'must be an http:// or https:// address' }).optional(),
  PLINTH_CDN_PURGE_TOKEN: z.string().optional(),
};
