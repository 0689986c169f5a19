import { z } from 'zod';
import { assetSchema, MAX_NAME_LENGTH } from '../../contracts/model';
import { colourSchema, line } from '../../contracts/text';
import { canEdit, defineEdit, defineSlice } from '../../core';

const labelSchema = z.object({ variantName: line(MAX_NAME_LENGTH), sku: line(100) });

export const swatchSchema = z.object({
  /** The variant's swatch in the viewer: this picture, or else the colour, or else its poster. */
  swatchFile: assetSchema('webp').nullable(),
  swatch: z.union([colourSchema, z.literal('')]),
});

export const variant = defineSlice({
  key: 'variant',
  scope: 'variant',
  schema: labelSchema.extend(swatchSchema.shape),
  defaults: { variantName: '', sku: '', swatchFile: null, swatch: '' },
  files: ({ swatchFile }) => (swatchFile ? [swatchFile] : []),
});

export const set = defineEdit({
  id: 'variants.set',
  args: labelSchema.partial(),
  when: [canEdit],
  edit: (draft, args) => Object.assign(draft(variant), args),
});

export const copy = defineEdit({
  id: 'variants.copy',
  args: z.object({}),
  when: [canEdit],
  // Reset the labels: a SKU belongs to one variant, and the swatch would show a look that is about to change.
  edit: (draft) => Object.assign(draft(variant, draft.variants.add()), variant.defaults),
});

export const remove = defineEdit({
  id: 'variants.remove',
  args: z.object({}),
  hidden: true,
  when: [canEdit],
  edit: ({ variants }) => variants.remove(variants.current),
});

export const move = defineEdit({
  id: 'variants.move',
  args: z.object({ position: z.int().min(0) }),
  hidden: true,
  when: [canEdit],
  edit: ({ variants }, { position }) => variants.move(variants.current, position),
});

function nudge(id: string, by: number) {
  return defineEdit({
    id,
    args: z.object({}),
    when: [canEdit],
    edit: ({ variants }) =>
      variants.move(variants.current, Math.max(0, variants.list().indexOf(variants.current) + by)),
  });
}

export const moveEarlier = nudge('variants.moveEarlier', -1);
export const moveLater = nudge('variants.moveLater', 1);
