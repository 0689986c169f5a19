// A product's photo, in a form that every browser shows.
import { z } from 'zod';
import { defineEndpoint, idSchema } from '../../../contracts/api/endpoint';
import { cornersSchema } from './corners';

/** A photo in an upload, or one that a model keeps. Without `path` or `id`, it is the product's own. */
const photoRefSchema = z.object({
  upload: idSchema.optional(),
  modelId: idSchema.optional(),
  path: z.string().min(1).max(1000).optional(),
  id: z.string().min(1).max(100).optional(),
});
export type PhotoRef = z.infer<typeof photoRefSchema>;

const photoViewSchema = z.object({
  /** A `data:` address of the upright photo. */
  image: z.string(),
  width: z.int(),
  height: z.int(),
  /** Where the product seems to be. A thumbnail has none. */
  proposed: cornersSchema.optional(),
});
export type PhotoView = z.infer<typeof photoViewSchema>;

/** A photo in an upload needs `modelW` too. */
export const getPhotoView = defineEndpoint({
  method: 'GET',
  path: '/company/:companyId/generation-photo',
  access: 'modelR',
  params: z.object({ companyId: idSchema }),
  query: photoRefSchema.extend({ size: z.enum(['thumbnail', 'large']) }),
  response: photoViewSchema,
});
