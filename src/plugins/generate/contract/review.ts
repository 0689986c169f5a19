// A spreadsheet's products before they are made: how each will look, and what the library has of it already.
import { z } from 'zod';
import { defineEndpoint, idSchema } from '../../../contracts/api/endpoint';
import { MAX_SIZES, optionsSchema, recipeSchema } from './generation';
import { noteSchema } from './notes';

export const MAX_PICTURES = 6;
export const MAX_MATCHES = 500;

/** Pictures are `data:` addresses. */
const reviewSchema = z.object({
  photo: z.string().optional(),
  /** Empty for furniture, which has no preview. */
  sizes: z.array(
    z.object({
      notes: z.array(noteSchema),
      /** The notes that keep it a draft until a person has looked. What is live already raises none. */
      doubts: z.array(noteSchema),
      /** What the photo decided. */
      style: optionsSchema.shape.style.optional(),
      result: z.string().optional(),
      /** Its own, if it has one. */
      photo: z.string().optional(),
    }),
  ),
});
export type Review = z.infer<typeof reviewSchema>;

/** Each size's notes, and small pictures of the photo and of the sizes that `draw` lists. It reads its input as an order does. */
export const reviewGeneration = defineEndpoint({
  method: 'POST',
  path: '/generation/review',
  access: 'modelW',
  body: z.object({
    companyId: idSchema,
    upload: idSchema.optional(),
    modelId: idSchema.optional(),
    recipe: recipeSchema,
    draw: z
      .array(
        z
          .int()
          .min(0)
          .max(MAX_SIZES - 1),
      )
      .max(MAX_PICTURES)
      .default([0]),
  }),
  response: reviewSchema,
});

/** A photo's length and content hash. A browser on plain HTTP cannot hash, and gives the length alone. */
export const fingerprintOf = (bytes: number, hash = ''): string => `${bytes}:${hash}`;
export const isSamePhoto = (a: string, b: string): boolean => a.startsWith(b) || b.startsWith(a);

/** A product as a spreadsheet or the library has it. Every `photo`, also a size's, is a fingerprint. */
export const productFactsSchema = z.object({
  name: z.string().max(1000),
  productUrl: z.string().max(2000).optional(),
  photo: z.string().max(100).optional(),
  recipe: recipeSchema,
});
export type ProductFacts = z.infer<typeof productFactsSchema>;

const libraryProductSchema = z.object({
  modelId: z.uuid(),
  revision: z.int(),
  matchedBy: z.enum(['id', 'sku', 'name']),
  /** As the library shows it. The name in `facts` is that of the last order, and staff may have changed it since. */
  name: z.string(),
  /** `behind` is live, with changes that are not published. */
  status: z.enum(['draft', 'live', 'behind']),
  facts: productFactsSchema,
  /** The paths of its sizes' own photos, by fingerprint. */
  paths: z.record(z.string(), z.string()),
  /** What the spreadsheet said last time. Where the library differs from that, a person chose so. */
  imported: productFactsSchema.optional(),
});
export type LibraryProduct = z.infer<typeof libraryProductSchema>;

/** Why no model can be updated, although the library has the product's name or one of its SKUs. */
const conflictSchema = z.object({
  about: z.enum(['several', 'uploaded', 'unfinished', 'shared']),
  names: z.array(z.string()),
});
export type Conflict = z.infer<typeof conflictSchema>;

/** It has neither field for a product that is new. */
const matchSchema = z.object({ product: libraryProductSchema.optional(), conflict: conflictSchema.optional() });
export type Match = z.infer<typeof matchSchema>;

const wantedSchema = z.object({
  modelId: idSchema.optional(),
  name: z.string().max(1000),
  skus: z.array(z.string().max(100)).max(MAX_SIZES),
});
export type WantedProduct = z.infer<typeof wantedSchema>;

/** Finds each product in the library: by `modelId` if that is given, or else by its SKUs, or else by its name. */
export const matchProducts = defineEndpoint({
  method: 'POST',
  path: '/generation/matches',
  access: 'modelW',
  maxBodyBytes: 8_000_000,
  body: z.object({ companyId: idSchema, products: z.array(wantedSchema).max(MAX_MATCHES) }),
  response: z.object({ items: z.array(matchSchema) }),
});

/** Records what the spreadsheet said of an order's product. It counts unless that order fails. */
export const recordImport = defineEndpoint({
  method: 'POST',
  path: '/generation/imported',
  access: 'modelW',
  body: z.object({ companyId: idSchema, reference: idSchema, facts: productFactsSchema }),
  response: z.object({}),
});
