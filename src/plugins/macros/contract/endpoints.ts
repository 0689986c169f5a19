import { z } from 'zod';
import { defineEndpoint, idSchema } from '../../../contracts/api/endpoint';
import { assetSchema } from '../../../contracts/model';
import { macroSchema } from './macro';

const params = z.object({ uuid: idSchema });

const storedMacroSchema = z.object({ id: idSchema, revision: z.int(), updatedTime: z.number(), macro: macroSchema });
export type StoredMacro = z.infer<typeof storedMacroSchema>;

/** The company's macros, by name. */
export const listMacros = defineEndpoint({
  method: 'GET',
  path: '/macros/:companyId',
  access: 'modelR',
  params: z.object({ companyId: idSchema }),
  response: z.object({ items: z.array(storedMacroSchema) }),
});

export const createMacro = defineEndpoint({
  method: 'POST',
  path: '/macro',
  access: 'modelW',
  keyScope: 'write',
  body: z.object({ companyId: idSchema.optional(), macro: macroSchema }),
  response: storedMacroSchema,
});

/** Answers 409 unless `revision` is the stored one. */
export const updateMacro = defineEndpoint({
  method: 'PUT',
  path: '/macro/:uuid',
  access: 'modelW',
  keyScope: 'write',
  params,
  body: z.object({ revision: z.int32(), macro: macroSchema }),
  response: storedMacroSchema,
});

export const deleteMacro = defineEndpoint({
  method: 'DELETE',
  path: '/macro/:uuid',
  access: 'modelW',
  params,
  response: z.object({}),
});

/** Copies uploaded files, such as textures, from other models of the company, so that an edit of this one may name them. */
export const borrowFiles = defineEndpoint({
  method: 'POST',
  path: '/model/:uuid/borrow',
  access: 'modelW',
  keyScope: 'write',
  params,
  body: z.object({ from: z.array(idSchema).max(20), files: z.array(assetSchema('[a-z]{3,4}')).max(500) }),
  response: z.object({}),
});
