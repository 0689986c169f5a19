import { z } from 'zod';
import { explain } from './issues';
import { jobSchema } from './job';
import { modelFieldMessages } from './model/messages';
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
export const modelNameSchema = line(MAX_NAME_LENGTH);
export const requiredNameSchema = modelNameSchema.min(1, explain(modelFieldMessages.nameRequired));
export const categoriesSchema = z.array(z.enum(CATEGORIES)).max(CATEGORIES.length);
export const productUrlSchema = line(2000).refine(
  (url) => !url || (/^https?:\/\//i.test(url) && URL.canParse(url)),
  explain(modelFieldMessages.productUrl),
);

const ASSET_SCHEMAS = new WeakSet<object>();

/** The name of a file that was uploaded for a model. The file is kept, backed up and copied with the value that names it. */
export function assetSchema(extension: string): z.ZodString {
  const schema = z.string().regex(new RegExp(`^[0-9a-f]{24}\\.${extension}$`));
  ASSET_SCHEMAS.add(schema);
  return schema;
}

export const isAssetSchema = (schema: object): boolean => ASSET_SCHEMAS.has(schema);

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

/** A job that a user started on a model. */
export const modelJobSchema = jobSchema.omit({ warnings: true, warningDetails: true }).extend({ kind: z.string() });
export type ModelJob = z.infer<typeof modelJobSchema>;

/** A deleted model can be restored for this long. */
export const RESTORE_DAYS = 30;
export const RESTORE_MS = RESTORE_DAYS * 86_400_000;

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
  updatedTime: z.number(),
  /** The name of the member who saved it last. Absent once they have left the company. */
  updatedBy: z.string().optional(),
  /** Only on a deleted model: when it is removed for good. */
  purgeTime: z.number().optional(),
  variants: z.int(),
  variantInfo: z.array(
    z.object({
      index: z.int(),
      status: z.enum(['DRAFT', 'PUBLISHED']),
      /** A publish left it out. It waits until someone publishes it, or all variants. */
      heldBack: z.boolean().optional(),
    }),
  ),
  status: modelStatusSchema,
  v0: z.boolean(),
  revision: z.int(),
  uploadedBytes: z.number(),
  /** Absent until the upload is converted. */
  thumbnailUrl: z.string().optional(),
  publication: publicationSchema.optional(),
  /** It is published, and was saved since or has a variant that is held back. */
  unpublishedChanges: z.boolean(),
  auditWarnings: z.int(),
  /** The columns of outside plugins, each with the distinct values of the model's variants. */
  columns: z.array(z.object({ plugin: z.string(), field: z.string(), values: z.array(z.unknown()) })).optional(),
  /** The live models that have one of its live SKUs, or its product address. It may be among them itself. */
  duplicates: z.array(z.object({ of: z.enum(['sku', 'address']), id: z.uuid(), name: z.string() })).optional(),
  /** The queued or running job, or the last one if it failed and the model was not saved since. */
  job: modelJobSchema.optional(),
});
export type Model = z.infer<typeof modelSchema>;

export const skuHolderSchema = z.object({
  sku: z.string(),
  modelId: z.uuid(),
  name: z.string(),
  variant: z.int(),
  variantName: z.string(),
});
export type SkuHolder = z.infer<typeof skuHolderSchema>;

export const holderName = ({ name, variantName }: Pick<SkuHolder, 'name' | 'variantName'>): string =>
  variantName ? `${name} · ${variantName}` : name;
