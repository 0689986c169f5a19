import { z } from 'zod';
import { assetSchema } from '../../contracts/model';
import type { ReleasedKey } from '../../contracts/release';
import { canEdit, defineEdit, defineSlice, type Slice } from '../../core';

const placementSchema = z.object({ verticalPlacement: z.boolean(), allowScaling: z.boolean() });
export type Placement = z.infer<typeof placementSchema>;
const ownUsdzSchema = z.object({ usdzFile: assetSchema('usdz').nullable(), usdzName: z.string().max(500) });

const NO_USDZ = { usdzFile: null, usdzName: '' };

export const placement = defineSlice({
  key: 'placement' satisfies ReleasedKey<Placement>,
  scope: 'model',
  schema: placementSchema,
  defaults: { verticalPlacement: false, allowScaling: false },
  affects: ({ verticalPlacement }) => ({ picture: verticalPlacement }),
  poster: ({ verticalPlacement }) => ({ wall: verticalPlacement }),
  ar: ({ verticalPlacement }) => ({ wall: verticalPlacement }),
});

/** Publish puts this file in the release in place of the USDZ that it makes. */
export const ownUsdz: Slice<z.infer<typeof ownUsdzSchema>> = defineSlice({
  key: 'ownUsdz',
  scope: 'variant',
  baked: true,
  schema: ownUsdzSchema,
  defaults: NO_USDZ,
  ownFiles: ({ usdzFile }) => ({ usdz: usdzFile }),
  carryOver(value, change) {
    if (!value.usdzFile || change.alike) return value;
    change.lose('ar.lost', value.usdzName);
    return NO_USDZ;
  },
  derived(value, { before, changed, lose }) {
    if (!value.usdzFile || value.usdzFile !== before(ownUsdz).usdzFile || !changed('product')) return value;
    lose('ar.stale');
    return NO_USDZ;
  },
  describe: ({ usdzName }) => [{ field: 'usdzName', value: usdzName }],
});

export const set = defineEdit({
  id: 'ar.set',
  args: placementSchema.partial(),
  when: [canEdit],
  edit: (draft, args) => Object.assign(draft(placement), args),
});

export const toggleWall = defineEdit({
  id: 'ar.toggleWall',
  args: z.object({}),
  when: [canEdit],
  outcome: (read) => ({ command: set.id, args: { verticalPlacement: read(placement).verticalPlacement } }),
  edit: (draft) => (draft(placement).verticalPlacement = !draft(placement).verticalPlacement),
});

export const setUsdz = defineEdit({
  id: 'ar.setUsdz',
  args: ownUsdzSchema,
  hidden: true,
  when: [canEdit],
  edit: (draft, args) => Object.assign(draft(ownUsdz), args),
});

export const clearUsdz = defineEdit({
  id: 'ar.clearUsdz',
  args: z.object({}),
  when: [canEdit],
  edit: (draft) => Object.assign(draft(ownUsdz), ownUsdz.defaults),
});
