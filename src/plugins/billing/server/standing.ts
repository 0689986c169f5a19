import type { Plan } from '../../../contracts/plans';
import type { Subscription } from '../contract/billing';

/** The one plan that is sold by card. */
export const SOLD_PLAN = 'BUSINESS_MONTHLY' satisfies Plan;

export const holdsPlan = (subscription?: Subscription): boolean =>
  subscription !== undefined && subscription.standing !== 'suspended';
