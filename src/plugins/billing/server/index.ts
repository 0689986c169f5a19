import { defineFeature, provide } from '../../../server/platform/feature';
import type { Settings } from '../../../server/platform/settings/settings';
import { CREDITS, REFUND_CREDITS } from './api';
import { sweepEvents } from './events';
import { creditBalance, grantWelcomeCredits, moveBoughtCredits, refundCredits, spendCredits } from './ledger';
import { subscription } from './obligation';
import { billingRoutes } from './routes';
import { billingSettings } from './settings';
import { sweepSubscriptions } from './subscription';
import { webhookRoute } from './webhook';

const takesPayments = (settings: Settings): boolean => settings.PLINTH_STRIPE_KEY !== undefined;

export default defineFeature({
  settings: billingSettings,
  endpoints: [billingRoutes],
  routes: [webhookRoute],
  sweeps: [sweepSubscriptions, sweepEvents],
  companyHooks: [{ sellsPlans: takesPayments, founded: grantWelcomeCredits }],
  provides: [
    provide(CREDITS, {
      balance: creditBalance,
      spend: spendCredits,
      areSold: takesPayments,
      welcome: (settings) => settings.PLINTH_WELCOME_CREDITS,
    }),
  ],
  stored: {
    migrations: import.meta.glob('./migrations/*.ts', { eager: true }),
    provides: [provide(REFUND_CREDITS, refundCredits)],
    company: {
      obligation: subscription,
      move: (transaction, { from, to }) => moveBoughtCredits(transaction, from, to),
    },
  },
});
