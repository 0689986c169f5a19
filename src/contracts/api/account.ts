import { z } from 'zod';
import { companySchema, onboardingSchema } from '../company';
import { defineEndpoint, idSchema } from './endpoint';

const configSchema = z.object({
  identity: z.object({ userPoolId: z.string(), clientId: z.string(), endpoint: z.string() }),
  publicUrl: z.string(),
  /** The public address is this machine's own, so no phone can reach it. */
  loopback: z.boolean(),
  /** With `outbox`, mail is written to disk and its link is printed in the server's terminal. */
  mail: z.enum(['outbox', 'smtp']),
  maxFileBytes: z.number(),
  plugins: z.array(z.string()),
});
export type Config = z.infer<typeof configSchema>;

export const getConfig = defineEndpoint({ method: 'GET', path: '/config', access: 'public', response: configSchema });

export const createCompany = defineEndpoint({
  method: 'POST',
  path: '/company',
  access: 'session',
  body: onboardingSchema,
  response: companySchema,
});

export const getCompany = defineEndpoint({
  method: 'GET',
  path: '/company/:companyId',
  access: 'companyR',
  params: z.object({ companyId: idSchema }),
  response: companySchema,
});

export const getPreferences = defineEndpoint({
  method: 'GET',
  path: '/preferences',
  access: 'session',
  response: z.record(z.string(), z.unknown()),
});

export const setPreference = defineEndpoint({
  method: 'PUT',
  path: '/preferences/:key',
  access: 'session',
  params: z.object({ key: z.string().regex(/^[a-z][\w.-]{0,63}$/i) }),
  body: z.object({ value: z.unknown().refine((value) => value !== undefined, 'Required') }),
  response: z.object({}),
});
