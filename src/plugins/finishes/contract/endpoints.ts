import { z } from 'zod';
import { defineEndpoint, idSchema } from '../../../contracts/api/endpoint';
import { MAX_VARIANTS } from '../../../contracts/document';
import { slotSchema } from '../../../contracts/material';
import { line } from '../../../contracts/text';
import { finishSchema, finishSettingsSchema } from './finish';

const listed = finishSchema.extend({ swatchUrl: z.string() });
export type ListedFinish = z.infer<typeof listed>;

export const listFinishes = defineEndpoint({
  method: 'GET',
  path: '/company/:companyId/finishes',
  access: 'modelR',
  params: z.object({ companyId: idSchema }),
  response: z.object({ items: z.array(listed) }),
});

/**
 * Creates a finish from images that were uploaded under a new `id`, as a model's files are. `maps` gives each slot's
 * file name.
 */
export const createFinish = defineEndpoint({
  method: 'POST',
  path: '/finish',
  access: 'modelW',
  keyScope: 'write',
  body: finishSettingsSchema.extend({
    id: idSchema,
    companyId: idSchema,
    maps: z.partialRecord(slotSchema, line(500)).default({}),
  }),
  response: listed,
});

/** Models that use it keep their own copies of its maps. */
export const deleteFinish = defineEndpoint({
  method: 'DELETE',
  path: '/finish/:uuid',
  access: 'modelW',
  params: z.object({ uuid: idSchema }),
  response: z.object({}),
});

/** Copies the files of these finishes to the model's assets, so that edits can refer to them. */
export const lendFinishes = defineEndpoint({
  method: 'POST',
  path: '/model/:uuid/finishes',
  access: 'modelW',
  keyScope: 'write',
  params: z.object({ uuid: idSchema }),
  body: z.object({ finishes: z.array(idSchema).max(MAX_VARIANTS) }),
  response: z.object({ items: z.array(finishSchema) }),
});
