import { z } from 'zod';
import { canEdit, defineEdit, defineSlice } from '../../core';

export const TEXTURE_SIDES = ['any', '2048', '1024', '512', '256'] as const;
export const TRIANGLE_LIMITS = ['any', '100000', '50000', '20000'] as const;

const schema = z.object({
  maxTextureSide: z.enum(TEXTURE_SIDES),
  maxTriangles: z.enum(TRIANGLE_LIMITS),
  powerOfTwoTextures: z.boolean(),
  dropNeedlessAlpha: z.boolean(),
});

/** Limits on the published files. The editor goes on showing the upload in full. */
export const limits = defineSlice({
  key: 'audit',
  scope: 'model',
  baked: true,
  schema,
  defaults: { maxTextureSide: 'any', maxTriangles: 'any', powerOfTwoTextures: false, dropNeedlessAlpha: false },
  // A limit is meant not to show.
  affects: () => ({}),
});

export const limit = defineEdit({
  id: 'audit.limit',
  args: schema.partial(),
  when: [canEdit],
  edit: (draft, args) => Object.assign(draft(limits), args),
});
