import { z } from 'zod';

export const planSchema = z.enum(['BASIC', 'BUSINESS_MONTHLY', 'BUSINESS_YEARLY', 'ENTERPRISE']);
export type Plan = z.infer<typeof planSchema>;

export const quotaSchema = z.object({ users: z.number(), storageBytes: z.number(), models: z.number() });
export type Quota = z.infer<typeof quotaSchema>;

/** The largest value that each limit's column holds. It stands for no limit. */
export const UNLIMITED: Quota = { users: 2 ** 31 - 1, storageBytes: Number.MAX_SAFE_INTEGER, models: 2 ** 31 - 1 };

const BUSINESS: Quota = { users: 5, storageBytes: 5e9, models: 250 };

export const QUOTAS: Record<Plan, Quota> = {
  BASIC: { users: 1, storageBytes: 100e6, models: 5 },
  BUSINESS_MONTHLY: BUSINESS,
  BUSINESS_YEARLY: BUSINESS,
  ENTERPRISE: UNLIMITED,
};

const OLDER_NAMES = new Map<string, Plan>([
  ['FREE', 'BASIC'],
  ['STARTER_MONTHLY', 'BASIC'],
  ['STARTER_YEARLY', 'BASIC'],
  ['PRO_MONTHLY', 'BUSINESS_MONTHLY'],
  ['PRO_YEARLY', 'BUSINESS_YEARLY'],
]);

export const PLAN_NAMES = [...planSchema.options, ...OLDER_NAMES.keys()];

/** The plan that has, or once had, this name. */
export const planNamed = (name: string): Plan | undefined => OLDER_NAMES.get(name) ?? planSchema.safeParse(name).data;
