import { z } from 'zod';
import { assetSchema, MAX_NAME_LENGTH } from '../../contracts/model';
import type { ReleasedKey } from '../../contracts/release';
import { colourSchema, line } from '../../contracts/text';
import {
  canEdit,
  defineEdit,
  defineHeadlessAction,
  defineSlice,
  hasModel,
  isEqual,
  WORKSPACE,
  type Slice,
} from '../../core';
import { materials, type Materials } from '../materials/model';

export { alikeOf, replaceSource, type Replaced } from './replace-source';

const labelSchema = z.object({ variantName: line(MAX_NAME_LENGTH), sku: line(100) });

export const swatchSchema = z.object({
  /** The variant's swatch in the viewer: this picture, or else the colour, or else its poster. */
  swatchFile: assetSchema('webp').nullable(),
  swatch: z.union([colourSchema, z.literal('')]),
});

/** `swatchOf` names the finish that `swatchFile` shows. */
const schema = labelSchema.extend({ ...swatchSchema.shape, swatchOf: line(MAX_NAME_LENGTH) });
export type Variant = z.infer<typeof schema>;

/** A variant that an earlier release made from a finish has that finish's name. */
export const finishInSwatch = ({ swatchFile, swatchOf, variantName }: Variant): string | undefined =>
  swatchFile ? swatchOf || variantName : undefined;

/** The colours and patterns of the materials that wear a finish. */
const looksOf = ({ materialEdits }: Materials, finish: string | undefined): unknown[] =>
  Object.values(materialEdits).flatMap((edit) =>
    edit.finish === finish ? [[edit.color, edit.textures?.baseColor]] : [],
  );

export const variant: Slice<Variant> = defineSlice({
  key: 'variant' satisfies ReleasedKey<Variant>,
  scope: 'variant',
  schema,
  defaults: { variantName: '', sku: '', swatchFile: null, swatch: '', swatchOf: '' },
  listing: { variantName: 'variantName', sku: 'sku' },
  files: ({ swatchFile }) => (swatchFile ? [swatchFile] : []),
  derived(value, { before, after }) {
    const old = before(variant);
    if (!value.swatchFile || value.swatchFile !== old.swatchFile) return value;
    const finish = finishInSwatch(old);
    const shown = looksOf(before(materials), finish);
    const isTrue = shown.length
      ? looksOf(after(materials), finish).some((look) => isEqual(look, shown[0]))
      : isEqual(before(materials), after(materials));
    return isTrue ? value : { ...value, swatchFile: null, swatchOf: '' };
  },
  describe: ({ variantName, sku, swatch, swatchFile }) =>
    Object.entries({ variantName, sku, swatch, swatchFile }).map(([field, value]) => ({ field, value })),
});

export const show = defineHeadlessAction({
  id: 'variants.show',
  args: z.object({ index: z.int().min(0) }),
  when: [hasModel],
  async run({ index }, get) {
    get(WORKSPACE).scene!.showVariant(index);
    await get(WORKSPACE).loaded?.();
  },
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
