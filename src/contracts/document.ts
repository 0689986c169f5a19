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
/** Names the model's first upload, where a name is needed. */
export const FIRST_SOURCE = 'first';
export const MAX_VARIANTS = 200;

/** A model's edits. Only slices that were changed are stored. */
export const documentSchema = z.object({
  format: z.literal(1),
  slices,
  /** In display order. A variant without a `source` uses the model's first upload. */
  variants: z
    .array(
      z.object({
        index: z.int().min(0),
        source: sourceNameSchema.optional(),
        /** It is never published. The original cannot be deleted, so this marks a size of it that is no longer sold. */
        discontinued: z.literal(true).optional(),
        slices,
      }),
    )
    .max(MAX_VARIANTS)
    .refine(
      (list) => list.some(({ index }) => index === 0) && list.some(({ discontinued }) => !discontinued),
      explain(documentMessages.noOriginal),
    )
    .refine(
      (list) => new Set(list.map(({ index }) => index)).size === list.length,
      explain(documentMessages.duplicateIndex),
    ),
  /** The indices of deleted variants. Links may still name them, so no other variant gets one. */
  retired: z.array(z.int().min(0)).optional(),
});
export type SceneDocument = z.infer<typeof documentSchema>;

/** Enough for 200 variants that each have 100 annotations of the greatest length. */
export const MAX_DOCUMENT_BYTES = 70_000_000;
