import { z } from 'zod';
import type { SettingsGroup } from '../../../server/platform/settings/settings';

const whole = z.coerce.number().int().max(1e6);

const shape = {
  PLINTH_STRIPE_KEY: z
    .string()
    .regex(/^[sr]k_\S+$/, 'must be a secret or restricted key: sk_… or rk_…')
    .optional(),
  PLINTH_STRIPE_WEBHOOK_SECRET: z
    .string()
    .regex(/^whsec_\S+$/, 'must be a signing secret: whsec_…')
    .optional(),
  PLINTH_STRIPE_URL: z.url({ protocol: /^https?$/ }).default('https://api.stripe.com'),
  PLINTH_BUSINESS_DOLLARS: whole.min(1).default(349),
  PLINTH_CREDITS_PER_DOLLAR: whole.min(1).max(1000).default(100),
  PLINTH_WELCOME_CREDITS: whole.min(0).default(250),
};

declare module '../../../server/platform/settings/settings' {
  interface FeatureSettings extends z.output<z.ZodObject<typeof shape>> {}
}

export const billingSettings: SettingsGroup = { shape, needs: [['PLINTH_STRIPE_KEY', 'PLINTH_STRIPE_WEBHOOK_SECRET']] };
