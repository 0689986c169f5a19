import { z } from 'zod';
import { MAPPING_USES, mappingSchema } from '../mapping';
import { defineEndpoint, idSchema } from './endpoint';

const params = z.object({ companyId: idSchema, use: z.enum(MAPPING_USES) });

/** What the company has said about its spreadsheets: those of products and `photos`, or those of the `catalogue`. */
export const getMapping = defineEndpoint({
  method: 'GET',
  path: '/mapping/:companyId/:use',
  access: 'modelR',
  params,
  response: mappingSchema,
});

/** Adds answers to it. Which column is the name, the SKU or the product's page holds for both uses. */
export const saveMapping = defineEndpoint({
  method: 'PUT',
  path: '/mapping/:companyId/:use',
  access: 'modelW',
  keyScope: 'write',
  params,
  maxBodyBytes: 2_000_000,
  body: mappingSchema,
  response: mappingSchema,
});
