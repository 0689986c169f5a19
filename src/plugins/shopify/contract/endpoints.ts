import { z } from 'zod';
import { defineEndpoint, idSchema } from '../../../contracts/api/endpoint';
import { line } from '../../../contracts/text';
import {
  ACTIONS,
  LINK_STATUSES,
  storeProductSchema,
  storeSchema,
  storeSettingsSchema,
  storeUrlSchema,
} from './shopify';

const params = z.object({ companyId: idSchema });
const ofProduct = params.extend({ productId: z.coerce.number().int().min(1) });

export const getStore = defineEndpoint({
  method: 'GET',
  path: '/company/:companyId/shopify',
  access: 'modelR',
  params,
  response: storeSchema,
});

/** What is left out stays as it is. */
export const updateStore = defineEndpoint({
  method: 'PUT',
  path: '/company/:companyId/shopify',
  access: 'companyW',
  params,
  body: storeSettingsSchema.extend({ shopifyStoreUrl: storeUrlSchema }).partial(),
  response: storeSchema,
});

/** Another address ends the connection and forgets the old store's products. Their models stay. */
export const setStoreUrl = defineEndpoint({
  method: 'PUT',
  path: '/company/:companyId/shopifyStoreUrl',
  access: 'companyW',
  params,
  body: z.object({ shopifyStoreUrl: storeUrlSchema }),
  response: storeSchema,
});

/** Gives the address at which the merchant approves the operator's app. */
export const authoriseStore = defineEndpoint({
  method: 'POST',
  path: '/company/:companyId/shopify/authorization',
  access: 'companyW',
  params,
  response: z.object({ url: z.string() }),
});

export const credentialsSchema = z.object({ clientId: line(200).min(1), clientSecret: line(200).min(1) });

/** With a custom app's credentials, or with the query that Shopify sent the merchant back with. */
export const connectStore = defineEndpoint({
  method: 'POST',
  path: '/company/:companyId/shopify/connection',
  access: 'companyW',
  params,
  body: z.union([credentialsSchema, z.object({ callback: z.string().max(4000) })]),
  response: storeSchema,
});

/** Forgets the tokens. Links stay, so that connecting again charges nothing twice. */
export const disconnectStore = defineEndpoint({
  method: 'DELETE',
  path: '/company/:companyId/shopify/connection',
  access: 'companyW',
  params,
  response: storeSchema,
});

/** Reads the store, and makes what is new or has changed. `sync` in the store's settings shows how far it is. */
export const syncStore = defineEndpoint({
  method: 'POST',
  path: '/company/:companyId/sync',
  access: 'modelW',
  params,
  body: z
    .object({
      /** Refused unless it is the connected store's. */
      shopifyStoreUrl: storeUrlSchema.optional(),
      /** Only says what a sync would do. */
      preview: z.boolean().optional(),
      /** A sync that would cost more ends as a preview. */
      maxCredits: z.int().min(0).optional(),
    })
    .nullish(),
  response: storeSchema,
});

/** Models that are being made are finished. */
export const stopSync = defineEndpoint({
  method: 'DELETE',
  path: '/company/:companyId/sync',
  access: 'modelW',
  params,
  response: storeSchema,
});

export const PRODUCT_FILTERS = ['all', ...LINK_STATUSES, ...ACTIONS, 'failed'] as const;
export type ProductFilter = (typeof PRODUCT_FILTERS)[number];

/** Products being made come first, then those that need attention, then the rest in the store's order. */
export const listStoreProducts = defineEndpoint({
  method: 'GET',
  path: '/company/:companyId/shopify/products',
  access: 'modelR',
  params,
  query: z.object({
    filter: z.enum(PRODUCT_FILTERS).default('all'),
    /** Part of a title or a SKU. */
    search: line(200).default(''),
    offset: z.coerce.number().int().min(0).max(1e7).default(0),
    limit: z.coerce.number().int().min(1).max(500).default(20),
  }),
  response: z.object({ items: z.array(storeProductSchema), total: z.int() }),
});

/** `model` is a model's id, `none` to keep syncs away from the product, or `auto` to leave it to them again. */
export const linkStoreProduct = defineEndpoint({
  method: 'PUT',
  path: '/company/:companyId/shopify/products/:productId/link',
  access: 'modelW',
  params: ofProduct,
  body: z.object({ model: z.union([idSchema, z.enum(['none', 'auto'])]) }),
  response: z.object({}),
});

/** Attached media follows the model's live release. */
export const attachStoreMedia = defineEndpoint({
  method: 'PUT',
  path: '/company/:companyId/shopify/products/:productId/media',
  access: 'modelW',
  params: ofProduct,
  body: z.object({ attached: z.boolean() }),
  response: z.object({}),
});
