import { z } from 'zod';
import { conversionSchema, importOptionsSchema } from '../conversion';
import { documentSchema, FIRST_SOURCE, MAX_DOCUMENT_BYTES, sourceNameSchema } from '../document';
import { factsSchema } from '../facts';
import { jobSchema } from '../job';
import { assetSchema, categoriesSchema, modelNameSchema, modelSchema } from '../model';
import { defineEndpoint, idSchema } from './endpoint';
import { deliverySchema } from './uploads';

const params = z.object({ uuid: idSchema });

/** Makes a model of the files uploaded under its id and starts converting them, or renames one that exists. */
export const postModel = defineEndpoint({
  method: 'POST',
  path: '/model',
  access: 'modelW',
  keyScope: 'write',
  body: z.object({
    id: idSchema,
    companyId: idSchema,
    name: modelNameSchema.min(1).optional(),
    categories: categoriesSchema.optional(),
    ...importOptionsSchema.shape,
    ...deliverySchema.shape,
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

/** A converted model. `file` is its GLB among the model's assets. */
const sourceSchema = z.object({
  file: z.string(),
  /** A copy with fewer triangles and smaller textures, if the model is too heavy for a browser. */
  editorFile: z.string().optional(),
  facts: factsSchema,
  conversion: conversionSchema,
});
export type SourceFacts = z.infer<typeof sourceSchema>;

export const getScene = defineEndpoint({
  method: 'GET',
  path: '/model/:uuid/scene',
  access: 'modelR',
  params,
  response: z.object({
    model: modelSchema,
    document: documentSchema,
    // Of the source that the original shows.
    ...sourceSchema.shape,
    sourceUrl: z.string(),
    /** The further models that variants may show, by name. */
    sources: z.record(z.string(), sourceSchema),
    /** The first upload, once the original shows another. */
    first: sourceSchema.optional(),
  }),
});

/** Answers 409 unless `revision` is the stored one, so that nobody's work is overwritten unseen. */
export const saveScene = defineEndpoint({
  method: 'PUT',
  path: '/model/:uuid/scene',
  access: 'modelW',
  keyScope: 'write',
  params,
  maxBodyBytes: MAX_DOCUMENT_BYTES,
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
  keyScope: 'write',
  maxBodyBytes: MAX_DOCUMENT_BYTES,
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

/** Starts a job that converts the original's upload again, with any files uploaded under the model's id since, and saves that. */
export const convertModel = defineEndpoint({
  method: 'POST',
  path: '/model/:uuid/convert',
  access: 'modelW',
  keyScope: 'write',
  params,
  body: importOptionsSchema,
  response: jobSchema,
});

/**
 * Starts a job that converts the files uploaded under the model's id, added to those of the source `from` if one is
 * named, or is `first`. Once it is done, a variant may name the new `source`.
 */
export const addSource = defineEndpoint({
  method: 'POST',
  path: '/model/:uuid/source',
  access: 'modelW',
  keyScope: 'write',
  params,
  body: importOptionsSchema.extend({
    from: z.union([sourceNameSchema, z.literal(FIRST_SOURCE)]).optional(),
    ...deliverySchema.shape,
  }),
  response: z.object({ source: z.string(), jobId: idSchema }),
});

/** Takes a variant out of the saved document. Visitors see it until the next Publish. */
export const deleteVariant = defineEndpoint({
  method: 'DELETE',
  path: '/model/:uuid/:variantIndex',
  access: 'modelW',
  keyScope: 'write',
  params: params.extend({ variantIndex: z.coerce.number().int().min(0) }),
  response: modelSchema,
});

/** Checks and keeps the one file uploaded under the model's id. An edit then stores the name that this returns. */
export const addAsset = defineEndpoint({
  method: 'POST',
  path: '/model/:uuid/asset',
  access: 'modelW',
  keyScope: 'write',
  params,
  body: z.object({ kind: z.enum(['poster', 'usdz', 'texture']) }),
  response: z.object({ file: z.string() }),
});

/** A signed address of a file that an edit names. */
export const getAsset = defineEndpoint({
  method: 'GET',
  path: '/model/:uuid/asset/:file',
  access: 'modelR',
  params: params.extend({ file: assetSchema('[a-z0-9.]{1,20}') }),
  response: z.object({ url: z.string() }),
});

export const getJob = defineEndpoint({
  method: 'GET',
  path: '/job/:uuid',
  access: 'modelR',
  params,
  response: jobSchema,
});
