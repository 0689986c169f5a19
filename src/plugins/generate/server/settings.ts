import { z } from 'zod';
import type { SettingsGroup } from '../../../server/platform/settings/settings';

const shape = {
  PLINTH_GENERATION_CREDITS: z.coerce.number().int().min(0).max(1e6).default(50),
  PLINTH_MESHY_KEY: z.string().optional(),
  PLINTH_MESHY_URL: z.url({ protocol: /^https?$/ }).default('https://api.meshy.ai/openapi/v2'),
  PLINTH_MESHY_MODEL: z.string().optional(),
  PLINTH_MESHY_TEXTURE_MODEL: z.string().default('meshy-7'),
  PLINTH_PROVIDER_SECONDS: z.coerce.number().int().min(1).default(1800),
  PLINTH_PROVIDER_POLL_SECONDS: z.coerce.number().min(0.01).default(5),
};

declare module '../../../server/platform/settings/settings' {
  interface FeatureSettings extends z.output<z.ZodObject<typeof shape>> {}
}

export const generateSettings: SettingsGroup = { shape };
