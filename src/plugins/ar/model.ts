import { z } from 'zod';
import { assetSchema } from '../../contracts/model';
import { canEdit, defineEdit, defineSlice } from '../../core';

const placementSchema = z.object({ verticalPlacement: z.boolean() });
const ownUsdzSchema = z.object({ usdzFile: assetSchema('usdz').nullable(), usdzName: z.string().max(500) });

export const placement = defineSlice({
  key: 'placement',
  scope: 'model',
  schema: placementSchema,
  defaults: { verticalPlacement: false },
});

/** Publish puts this file in the release in place of the USDZ that it makes. */
export const ownUsdz = defineSlice({
  key: 'ownUsdz',
  scope: 'variant',
  baked: true,
  schema: ownUsdzSchema,
  defaults: { usdzFile: null, usdzName: '' },
});

export const set = defineEdit({
  id: 'ar.set',
  args: placementSchema.partial(),
  when: [canEdit],
  edit: (draft, args) => Object.assign(draft(placement), args),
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
