import { z } from 'zod';
import type { SettingsGroup } from '../../platform/settings/settings';

const shape = {
  PLINTH_AUDIT_SECONDS: z.coerce.number().int().min(0).default(120),
};

declare module '../../platform/settings/settings' {
  interface FeatureSettings extends z.output<z.ZodObject<typeof shape>> {}
}

export const publishingSettings: SettingsGroup = { shape };
