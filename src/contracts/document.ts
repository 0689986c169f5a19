import { z } from 'zod';
import { explain } from './issues';
import { documentMessages } from './scene/messages';

const storedSliceSchema = z.object({
  version: z.int().min(1),
  /** Stored so that, when the slice's plugin is off, Publish knows whether the published files would lose an edit. */
  baked: z.boolean().optional(),
  value: z.record(z.string(), z.unknown()),
});
export type StoredSlice = z.infer<typeof storedSliceSchema>;

const slices = z.record(z.string().regex(/^[a-z][\w.-]{0,63}$/i), storedSliceSchema);

/** The name of an extra model file that was uploaded for a variant. */
export const sourceNameSchema = z.string().regex(/^[0-9a-f]{24}\.json$/);
export const MAX_VARIANTS = 200;

/** A model's edits. Only slices that were changed are stored. */
export const documentSchema = z.object({
  format: z.literal(1),
  slices,
  /** In display order. A variant without a `source` uses the model's first upload. */
  variants: z
    .array(z.object({ index: z.int().min(0), source: sourceNameSchema.optional(), slices }))
    .max(MAX_VARIANTS)
    .refine((list) => list.some(({ index }) => index === 0), explain(documentMessages.noOriginal))
    .refine(
      (list) => new Set(list.map(({ index }) => index)).size === list.length,
      explain(documentMessages.duplicateIndex),
    ),
});
export type SceneDocument = z.infer<typeof documentSchema>;
