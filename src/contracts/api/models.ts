import { z } from 'zod';
import { COLOURS, conversionSchema, importOptionsSchema } from '../conversion';
import { documentSchema } from '../document';
import { factsSchema } from '../facts';
import { jobSchema } from '../job';
import { categoriesSchema, modelNameSchema, modelSchema } from '../model';
import { line } from '../text';
import { defineEndpoint, idSchema } from './endpoint';

const params = z.object({ uuid: idSchema });

/** Makes a model of the files uploaded under its id and starts converting them, or renames one that exists. */
export const postModel = defineEndpoint({
  method: 'POST',
  path: '/model',
  access: 'modelW',
  body: z.object({
    id: idSchema,
    companyId: idSchema,
    name: modelNameSchema.min(1).optional(),
    categories: categoriesSchema.optional(),
    ...importOptionsSchema.shape,
  }),
  response: modelSchema.extend({ jobId: idSchema.optional() }),
});

export const getModel = defineEndpoint({
  method: 'GET',
  path: '/model/:uuid',
  access: 'modelR',
  params,
  response: modelSchema,
});

export const deleteModel = defineEndpoint({
  method: 'DELETE',
  path: '/model/:uuid/ALL',
  access: 'modelW',
  params,
  response: z.object({}),
});

export const getScene = defineEndpoint({
  method: 'GET',
  path: '/model/:uuid/scene',
  access: 'modelR',
  params,
  response: z.object({
    model: modelSchema,
    document: documentSchema,
    facts: factsSchema,
    conversion: conversionSchema,
    sourceUrl: z.string(),
  }),
});

/** Answers 409 unless `revision` is the stored one, so that nobody's work is overwritten unseen. */
export const saveScene = defineEndpoint({
  method: 'PUT',
  path: '/model/:uuid/scene',
  access: 'modelW',
  params,
  body: z.object({ revision: z.int32(), document: documentSchema }),
  response: modelSchema,
});

const settingsSchema = z.looseObject({ uuid: idSchema, companyId: idSchema });

export const getModelSetting = defineEndpoint({
  method: 'GET',
  path: '/modelSetting/:uuid',
  access: 'modelR',
  params,
  query: z.object({ userUuid: idSchema.optional(), variant: z.coerce.number().int().min(0).default(0) }),
  response: settingsSchema,
});

export const postModelSetting = defineEndpoint({
  method: 'POST',
  path: '/modelSetting',
  access: 'modelW',
  body: settingsSchema.extend({
    companyId: idSchema.optional(),
    variant: z.int().min(0).default(0),
    revision: z.int32().optional(),
    variantSettings: z
      .array(z.looseObject({ index: z.int().min(0) }))
      .max(200)
      .optional(),
  }),
  response: settingsSchema,
});

/** Starts a job that converts the upload again, with any files uploaded under the model's id since. */
export const convertModel = defineEndpoint({
  method: 'POST',
  path: '/model/:uuid/convert',
  access: 'modelW',
  params,
  body: importOptionsSchema,
  response: jobSchema,
});

/** Checks and keeps the one file uploaded under the model's id. An edit then stores the name that this returns. */
export const addAsset = defineEndpoint({
  method: 'POST',
  path: '/model/:uuid/asset',
  access: 'modelW',
  params,
  body: z.object({ kind: z.enum(['poster', 'usdz']) }),
  response: z.object({ file: z.string() }),
});

/** Starts a job that releases the saved document. */
export const publishModel = defineEndpoint({
  method: 'POST',
  path: '/model/:uuid/publish',
  access: 'modelW',
  params,
  response: jobSchema,
});

export const getJob = defineEndpoint({
  method: 'GET',
  path: '/job/:uuid',
  access: 'modelR',
  params,
  response: jobSchema,
});

const search = z.object({
  searchString: line(200).default(''),
  /** Any of these, with commas between them. */
  color: z
    .string()
    .default('')
    .transform((list) => list.split(',').filter(Boolean))
    .pipe(z.array(z.enum(COLOURS))),
  sortBy: z.enum(['newest', 'oldest']).default('newest'),
  limit: z.coerce.number().int().min(1).max(100).default(15),
  lastIndexKey: z.string().max(200).optional(),
});

export const searchModels = defineEndpoint({
  method: 'GET',
  path: '/search-models/:companyId',
  access: 'modelR',
  params: z.object({ companyId: idSchema }),
  query: search,
  response: z.object({ items: z.array(modelSchema), lastIndexKey: z.string().optional() }),
});

export const countModels = defineEndpoint({
  method: 'GET',
  path: '/search-models-count/:companyId',
  access: 'modelR',
  params: z.object({ companyId: idSchema }),
  query: search,
  response: z.object({ count: z.number() }),
});
