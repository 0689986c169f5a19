import { z } from 'zod';
import { KEY_SCOPES } from '../../../contracts/access';
import { defineEndpoint, idSchema } from '../../../contracts/api/endpoint';
import { line } from '../../../contracts/text';

export const newKeySchema = z.object({
  name: line(100).min(1),
  scopes: z.array(z.enum(KEY_SCOPES)).min(1).max(KEY_SCOPES.length),
  /** Without it, the key lasts until it is revoked. */
  days: z.int().min(1).max(3650).optional(),
});

const apiKeySchema = z.object({
  id: idSchema,
  name: z.string(),
  /** The key's first characters, to recognise it by. */
  hint: z.string(),
  scopes: z.array(z.enum(KEY_SCOPES)),
  createdBy: z.string(),
  createdTime: z.number(),
  expiresTime: z.number().optional(),
  usedTime: z.number().optional(),
});
export type ApiKey = z.infer<typeof apiKeySchema>;

export const listApiKeys = defineEndpoint({
  method: 'GET',
  path: '/api-keys/:companyId',
  access: 'companyW',
  params: z.object({ companyId: idSchema }),
  response: z.object({ items: z.array(apiKeySchema) }),
});

/** The `key` is returned only here. Send it in place of an ID token. */
export const createApiKey = defineEndpoint({
  method: 'POST',
  path: '/api-key',
  access: 'companyW',
  body: newKeySchema.extend({ companyId: idSchema.optional() }),
  response: apiKeySchema.extend({ key: z.string() }),
});

export const revokeApiKey = defineEndpoint({
  method: 'DELETE',
  path: '/api-key/:uuid',
  access: 'companyW',
  params: z.object({ uuid: idSchema }),
  response: z.object({}),
});
