import { z } from 'zod';
import { DEFAULT_SHADOW } from '../../contracts/studio';
import { canEdit, defineEdit, defineSlice } from '../../core';

const schema = z.object({
  shadowSoftness: z.number().min(0).max(1).meta({ step: 0.05 }),
  shadowOpacity: z.number().min(0).max(2).meta({ step: 0.025 }),
});
export type Shadows = z.infer<typeof schema>;

export const shadows = defineSlice({
  key: 'shadows',
  scope: 'model',
  schema,
  defaults: { shadowSoftness: DEFAULT_SHADOW.softness, shadowOpacity: DEFAULT_SHADOW.opacity },
  affects: (picture) => ({ picture }),
  poster: (value) => ({ shadow: { softness: value.shadowSoftness, opacity: value.shadowOpacity } }),
});

export const set = defineEdit({
  id: 'shadows.set',
  args: schema.partial(),
  when: [canEdit],
  edit: (draft, args) => Object.assign(draft(shadows), args),
});

export const toggle = defineEdit({
  id: 'shadows.toggle',
  args: z.object({}),
  when: [canEdit],
  outcome: (read) => ({ command: set.id, args: { shadowOpacity: read(shadows).shadowOpacity } }),
  edit: (draft) => (draft(shadows).shadowOpacity = draft(shadows).shadowOpacity ? 0 : shadows.defaults.shadowOpacity),
});
