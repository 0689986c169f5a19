import { z } from 'zod';
import { colourSchema } from '../../contracts/text';
import { canEdit, defineEdit, defineSlice } from '../../core';

const intensity = z.number().min(0).max(5).meta({ step: 0.1 });

const schema = z.object({
  enabledEnv: z.boolean(),
  hdrEnv: z.enum(['none', 'plinth-studio', 'small-studio', 'outdoor', 'indoor']),
  directIntensity: intensity,
  directColor: colourSchema,
  ambientIntensity: intensity,
  ambientColor: colourSchema,
  backgroundColor: colourSchema,
});
export type Lighting = z.infer<typeof schema>;

export const lighting = defineSlice({
  key: 'lighting',
  scope: 'variant',
  schema,
  defaults: {
    enabledEnv: true,
    hdrEnv: 'plinth-studio',
    directIntensity: 4.4,
    directColor: 'ffffff',
    ambientIntensity: 0.5,
    ambientColor: 'ffffff',
    backgroundColor: 'ffffff',
  },
});

export const set = defineEdit({
  id: 'lighting.set',
  args: schema.partial(),
  when: [canEdit],
  // Choosing an environment means wanting to see it.
  edit: (draft, args) => Object.assign(draft(lighting), args.hdrEnv && { enabledEnv: args.hdrEnv !== 'none' }, args),
});

export const reset = defineEdit({
  id: 'lighting.reset',
  args: z.object({}),
  when: [canEdit],
  edit: (draft) => Object.assign(draft(lighting), lighting.defaults),
});
