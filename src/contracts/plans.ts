import { z } from 'zod';

export const planSchema = z.enum(['BASIC', 'BUSINESS_MONTHLY', 'BUSINESS_YEARLY', 'ENTERPRISE']);
export type Plan = z.infer<typeof planSchema>;

export interface Quota {
  storageBytes: number;
  models: number;
}

const BUSINESS: Quota = { storageBytes: 5e9, models: 250 };

export const QUOTAS: Record<Plan, Quota> = {
  BASIC: { storageBytes: 100e6, models: 5 },
  BUSINESS_MONTHLY: BUSINESS,
  BUSINESS_YEARLY: BUSINESS,
  ENTERPRISE: { storageBytes: Number.MAX_SAFE_INTEGER, models: 2 ** 31 - 1 },
};

export const QUOTA_MESSAGES = {
  storage: 'Your account does not have enough storage left. Please upgrade your account',
  models: 'You have reached the maximum allowed model count. Please upgrade your account',
};
