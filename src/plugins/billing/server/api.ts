import { token } from '../../../core';
import type { Backend } from '../../../server/platform/backend';
import type { Settings } from '../../../server/platform/settings/settings';
import type { Billing } from '../contract/billing';
import type { creditBalance, refundCredits, spendCredits } from './ledger';

export interface Credits {
  balance: typeof creditBalance;
  spend: typeof spendCredits;
  /** Whether a company can buy more. */
  areSold(settings: Settings): boolean;
  /** What a new company gets. */
  welcome(settings: Settings): number;
}

export const CREDITS = token<Credits>('credits');

/** It holds while billing is off, so that work which was paid for and then fails costs nothing. */
export const REFUND_CREDITS = token<typeof refundCredits>('refundCredits');

/** Provided by the plugin that spends credits: the price of each kind of product that it offers. */
export const PRODUCT_PRICES = token<(backend: Backend) => Billing['prices']['products']>('productPrices');
