import { z } from 'zod';
import { defineEndpoint, idSchema } from '../../../contracts/api/endpoint';
import { generationSchema, KINDS, optionsSchema, recipeSchema } from './generation';
import { keptPhotoSchema, madeFromSchema } from './made-from';
import { noteSchema } from './notes';
import { messageSchema } from '../../../contracts/message';
import { modelNameSchema, productUrlSchema, requiredNameSchema, skuHolderSchema } from '../../../contracts/model';
import { line } from '../../../contracts/text';

export const MAX_REFERENCES = 100;
export const MAX_NAMES = 1000;

/** What each kind costs. One that this server cannot make is absent. */
export const getGenerationOffer = defineEndpoint({
  method: 'GET',
  path: '/company/:companyId/generation-offer',
  access: 'modelR',
  params: z.object({ companyId: idSchema }),
  response: z.object({ prices: z.partialRecord(z.enum(KINDS), z.int()), credits: z.int() }),
});

/** One size as a GLB in Base64, and each size's notes. The photo is uploaded as a model's file is, under any new id. */
export const previewGeneration = defineEndpoint({
  method: 'POST',
  path: '/generation/preview',
  access: 'modelW',
  body: z.object({
    companyId: idSchema,
    upload: idSchema.optional(),
    modelId: idSchema.optional(),
    recipe: recipeSchema,
    show: z.int().min(0).default(0),
  }),
  response: z.object({
    glb: z.string(),
    notes: z.array(z.array(noteSchema)),
    noteDetails: z.array(z.array(messageSchema)),
    /** What the product's photo decided, where the recipe left it open. */
    found: optionsSchema.pick({ corners: true, style: true }).partial(),
  }),
});

/** `upload` is the reference, so sending it again charges nothing. It is the model's id too, unless `modelId` names one. */
export const postGeneration = defineEndpoint({
  method: 'POST',
  path: '/generation',
  access: 'modelW',
  body: z.object({
    companyId: idSchema,
    upload: idSchema,
    modelId: idSchema.optional(),
    name: requiredNameSchema,
    productUrl: productUrlSchema.optional(),
    recipe: recipeSchema,
    publish: z.boolean().optional(),
    /** A person has looked at the result, so it is published in spite of doubts. */
    checked: z.boolean().optional(),
    /** A model that is made again goes live only if it is live, with no unpublished changes. */
    unattended: z.boolean().optional(),
  }),
  response: generationSchema,
});

export const listGenerations = defineEndpoint({
  method: 'GET',
  path: '/company/:companyId/generations',
  access: 'modelR',
  params: z.object({ companyId: idSchema }),
  query: z.object({
    /** Comma-separated. */
    references: z
      .string()
      .transform((list) => list.split(','))
      .pipe(z.array(idSchema).max(MAX_REFERENCES)),
  }),
  response: z.object({ items: z.array(generationSchema) }),
});

/** Which of these names and SKUs the library has already, so that a table that is read twice makes nothing twice. */
export const findKnownNames = defineEndpoint({
  method: 'POST',
  path: '/generation/known',
  access: 'modelW',
  body: z.object({
    companyId: idSchema,
    names: z.array(modelNameSchema).max(MAX_NAMES),
    skus: z.array(line(100)).max(MAX_NAMES).default([]),
  }),
  response: z.object({ names: z.array(z.string()), holders: z.array(skuHolderSchema) }),
});

/**
 * Makes sizes of a rug or wall art again, for an editor to put into its document. Nothing is saved or charged.
 * A size's `photo` is the path of a staged photo or the id of a kept one. `photo` is the product's, unless one is staged.
 */
export const makePhotoSources = defineEndpoint({
  method: 'POST',
  path: '/model/:uuid/photo-sources',
  access: 'modelW',
  params: z.object({ uuid: idSchema }),
  body: z.object({ upload: idSchema.optional(), photo: keptPhotoSchema.optional(), recipe: recipeSchema }),
  response: z.object({
    sizes: z.array(z.object({ source: z.string(), madeFrom: madeFromSchema })),
    /** Absent when the model has all of those sources already. */
    jobId: idSchema.optional(),
  }),
});
