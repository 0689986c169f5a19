import { defineCompanySetting } from 'plinth/plugin';
import { z } from 'zod';

export const policy = defineCompanySetting({
  key: 'care-label.policy',
  schema: z.object({ required: z.boolean(), standardAdvice: z.string().trim().max(300) }),
  defaults: { required: false, standardAdvice: '' },
});
