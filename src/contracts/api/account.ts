import { z } from 'zod';
import { formatSchema } from '../formats';
import { claimsSchema, providerSchema } from '../access';
import { basicInfoSchema, companySchema, onboardingSchema, usageSchema, websiteInfoSchema } from '../company';
import { explain } from '../issues';
import { validationMessages } from '../messages';
import { defineEndpoint, idSchema } from './endpoint';

const configSchema = z.object({
  identity: z.object({ userPoolId: z.string(), clientId: z.string(), endpoint: z.string() }),
  signIn: z.object({
    /** False for the operator's own Cognito pool, which sends its own mail. */
    embedded: z.boolean(),
    flow: z.enum(['USER_SRP_AUTH', 'USER_PASSWORD_AUTH']),
    /** Holds `/authorize` and `/token`. */
    oauthUrl: z.string(),
    providers: z.array(providerSchema),
    /** False when accounts are by invitation only. */
    signUp: z.boolean(),
  }),
  /** Companies' subdomains lie under it. */
  wildcardDomain: z.string().optional(),
  publicUrl: z.string(),
  /** The public address is this machine's own, so no phone can reach it. */
  loopback: z.boolean(),
  /** With `outbox`, mail is written to disk and its link is printed in the server's terminal. */
  mail: z.enum(['outbox', 'smtp']),
  /** For a texture, a photo or a panorama. `GET /caller` has the limit for a model's files. */
  maxFileBytes: z.number(),
  /** Of the models that can be uploaded. */
  formats: z.array(formatSchema),
  plugins: z.array(z.string()),
  /** The address of the operator's own plugins, where there are any. */
  outsidePlugins: z.string().optional(),
  /** Under `plinth plugin dev`, the name of the plugin's latest build. */
  pluginBuild: z.string().optional(),
});
export type Config = z.infer<typeof configSchema>;

export const getConfig = defineEndpoint({ method: 'GET', path: '/config', access: 'public', response: configSchema });

/** The caller's claims as they are now. A Cognito pool's tokens do not carry them. */
export const getSession = defineEndpoint({
  method: 'GET',
  path: '/session',
  access: 'session',
  response: claimsSchema,
});

/** Ends the caller's sessions by every way of signing in. Cognito's `GlobalSignOut` reaches only the one in use. */
export const endAllSessions = defineEndpoint({
  method: 'DELETE',
  path: '/sessions',
  access: 'session',
  response: z.object({}),
});

export const createCompany = defineEndpoint({
  method: 'POST',
  path: '/company',
  access: 'session',
  body: onboardingSchema,
  response: companySchema.extend({
    /** Whether the guide's mail went out, if `sendGuide` asked for it. */
    guideSent: z.boolean().optional(),
  }),
});

const params = z.object({ companyId: idSchema });

export const getCompany = defineEndpoint({
  method: 'GET',
  path: '/company/:companyId',
  access: 'companyR',
  params,
  response: companySchema,
});

export const getBasicInfo = defineEndpoint({
  method: 'GET',
  path: '/company/:companyId/basic',
  access: 'companyR',
  params,
  response: companySchema.pick({
    id: true,
    name: true,
    address: true,
    contactFirstName: true,
    contactLastName: true,
    contactEmail: true,
    phone: true,
    website: true,
    customDomain: true,
  }),
});

export const setBasicInfo = defineEndpoint({
  method: 'PUT',
  path: '/company/:companyId/basic',
  access: 'companyW',
  params,
  body: basicInfoSchema.partial(),
  response: companySchema,
});

export const setWebsiteInfo = defineEndpoint({
  method: 'PUT',
  path: '/company/:companyId/websiteInfo',
  access: 'companyW',
  params,
  body: websiteInfoSchema.partial(),
  response: companySchema,
});

export const getUsage = defineEndpoint({
  method: 'GET',
  path: '/company/:companyId/usage',
  access: 'companyR',
  params,
  response: usageSchema,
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
  body: z.object({ value: z.unknown().refine((value) => value !== undefined, explain(validationMessages.required)) }),
  response: z.object({}),
});

/** The company that a key or a token acts for. */
export const getCaller = defineEndpoint({
  method: 'GET',
  path: '/caller',
  access: 'modelR',
  response: z.object({
    companyId: idSchema,
    /** The company's limit for each file of a model, inside a zip too. */
    maxFileBytes: z.number(),
  }),
});
