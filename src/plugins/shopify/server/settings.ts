import { z } from 'zod';
import { together, type Settings, type SettingsGroup } from '../../../server/platform/settings/settings';

const shape = {
  PLINTH_SHOPIFY: z.stringbool({ error: 'must be on or off' }).optional(),
  PLINTH_SHOPIFY_CLIENT_ID: z.string().optional(),
  PLINTH_SHOPIFY_CLIENT_SECRET: z.string().optional(),
  PLINTH_SHOPIFY_INSTALL_URL: z.url({ protocol: /^https$/, error: 'must be an https:// address' }).optional(),
  PLINTH_SHOPIFY_URL: z.url({ protocol: /^https$/, error: 'must be an https:// address' }).optional(),
};

declare module '../../../server/platform/settings/settings' {
  interface FeatureSettings extends z.output<z.ZodObject<typeof shape>> {}
}

export const shopifySettings: SettingsGroup = {
  shape,
  needs: together('PLINTH_SHOPIFY_CLIENT_ID', 'PLINTH_SHOPIFY_CLIENT_SECRET'),
};

export const isEnabled = (settings: Settings): boolean =>
  settings.PLINTH_SHOPIFY ?? Boolean(settings.PLINTH_SHOPIFY_CLIENT_ID ?? settings.PLINTH_SHOPIFY_URL);
