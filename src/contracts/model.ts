import { z } from 'zod';
import { line } from './text';

export const CATEGORIES = [
  'living',
  'Kitchen & Dining',
  'Kids',
  'Bathroom',
  'Hallway',
  'Bedroom',
  'Outdoor',
  'Laundry',
  'Appliances',
  'Office',
  'Other',
] as const;

export const MAX_NAME_LENGTH = 200;
export const NAME_REQUIRED = 'Please set a name for the model';
export const modelNameSchema = line(MAX_NAME_LENGTH);
export const categoriesSchema = z.array(z.enum(CATEGORIES)).max(CATEGORIES.length);
/** The name under which the server keeps a file that was uploaded for a model. */
export const assetSchema = (extension: string): z.ZodString =>
  z.string().regex(new RegExp(`^[0-9a-f]{24}\\.${extension}$`));
export const modelStatusSchema = z.enum(['PUBLISHED', 'DRAFT', 'PENDING']);

/** Where a live release can be seen and fetched. */
export const publicationSchema = z.object({
  viewerUrl: z.string(),
  files: z.object({ web: z.string(), android: z.string(), ios: z.string().optional() }),
  bytes: z.object({ web: z.number(), android: z.number(), ios: z.number().optional() }),
  /** The document revision that the release was made from. */
  revision: z.int(),
});
export type Publication = z.infer<typeof publicationSchema>;

export const modelSchema = z.object({
  id: z.uuid(),
  companyId: z.uuid(),
  name: z.string(),
  categories: z.array(z.string()),
  /** The product's main colours, the largest share first. */
  colours: z.array(z.string()),
  fileTypes: z.array(z.string()),
  parentModel: z.boolean(),
  createdTime: z.number(),
  variants: z.int(),
  variantInfo: z.array(z.object({ index: z.int(), status: z.enum(['DRAFT', 'PUBLISHED']) })),
  status: modelStatusSchema,
  v0: z.boolean(),
  revision: z.int(),
  uploadedBytes: z.number(),
  /** Absent until the upload is converted. */
  thumbnailUrl: z.string().optional(),
  publication: publicationSchema.optional(),
});
export type Model = z.infer<typeof modelSchema>;
