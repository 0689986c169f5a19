import { z } from 'zod';
import { getCompany, getUsage } from '../../contracts/api/account';
import { confirmPayment, getBilling, getCredits, openBillingPortal, startCheckout } from './contract/endpoints';
import { CREDIT_PLAN, type Billing } from './contract/billing';
import { MessageError } from '../../contracts/message';
import { defineAction, type Condition, type Resolve } from '../../core';
import { API, hasScope, I18N, QUERIES, SESSION } from '../../services';
import { NAVIGATION } from '../../workbench/kit';
import { creditsFault } from './prices';
import { BILLING_PATH, WALLET } from './wallet';

/** Holds until the billing has loaded: the server checks again anyway. */
const needs =
  (holds: (billing: Billing) => unknown, reason: string): Condition =>
  (get) => {
    const billing = get(WALLET).billing.data;
    return !billing || holds(billing) ? true : reason;
  };

const mayPay = [hasScope('companyW'), needs(({ payments }) => payments, 'billing.reason.off')];

async function checkOut(get: Resolve, plan: 'BASIC' | 'BUSINESS_MONTHLY'): Promise<void> {
  const { companyId, user } = get(SESSION);
  location.assign((await get(API).call(startCheckout, { body: { companyId, email: user!.email, plan } })).url);
}

export const upgrade = defineAction({
  id: 'billing.upgrade',
  when: [hasScope('companyR')],
  run: (_, get) => get(NAVIGATION).go(BILLING_PATH),
});

export const subscribe = defineAction({
  id: 'billing.subscribe',
  when: [...mayPay, needs(({ plan, subscription }) => plan === 'BASIC' && !subscription, 'billing.reason.subscribed')],
  run: (_, get) => checkOut(get, 'BUSINESS_MONTHLY'),
});

export const cancel = defineAction({
  id: 'billing.cancel',
  when: [
    ...mayPay,
    needs(({ subscription }) => subscription && !subscription.ending, 'billing.reason.nothingToCancel'),
  ],
  run: (_, get) => checkOut(get, 'BASIC'),
});

export const manage = defineAction({
  id: 'billing.manage',
  when: [...mayPay, needs(({ stripeCustomerId }) => stripeCustomerId, 'billing.reason.noCustomer')],
  async run(_, get) {
    const { stripeCustomerId } = await get(WALLET).billing.ensure();
    if (!stripeCustomerId) throw get(I18N).error('billing.reason.noCustomer');
    const body = { companyId: get(SESSION).companyId, stripeCustomerId };
    const opening = get(API).call(openBillingPortal, { params: { customerId: stripeCustomerId }, body });
    // The server may just have learnt that the customer is gone.
    opening.catch(() => get(QUERIES).invalidate(getBilling));
    location.assign((await opening).url);
  },
});

async function creditsUrl(get: Resolve, credits: number): Promise<string> {
  const { prices } = await get(WALLET).billing.ensure();
  const { companyId, user } = get(SESSION);
  const fault = creditsFault(get(I18N), credits, prices);
  if (fault) throw new MessageError(fault);
  const order = { plan: CREDIT_PLAN, mode: 'payment', quantity: credits / prices.creditsPerDollar } as const;
  const body = { ...order, client_reference_id: companyId, customer_email: user!.email };
  return (await get(API).call(startCheckout, { body })).url;
}

export const buyCredits = defineAction({
  id: 'billing.buyCredits',
  args: z.object({ credits: z.int().min(1) }),
  when: mayPay,
  async run({ credits }, get) {
    // Opened before the call: a browser allows a new tab only straight after a click.
    const tab = window.open();
    if (tab) tab.opener = null;
    try {
      (tab ?? window).location.href = await creditsUrl(get, credits);
    } catch (error) {
      tab?.close();
      throw error;
    }
  },
});

export const confirm = defineAction({
  id: 'billing.confirm',
  args: z.object({ sessionId: z.string(), plan: z.string().optional() }),
  hidden: true,
  when: [hasScope('companyW')],
  async run(args, get) {
    const result = await get(API).call(confirmPayment, { body: { ...args, companyId: get(SESSION).companyId } });
    // The payment stands even if the token's plan has to wait for the next refresh.
    await get(SESSION)
      .refresh()
      .catch(() => undefined);
    await get(QUERIES).invalidate(getBilling, getCredits, getCompany, getUsage);
    return result;
  },
});

export const reload = defineAction({
  id: 'billing.reload',
  hidden: true,
  when: [hasScope('companyR')],
  run: (_, get) => get(WALLET).reload(),
});

export const showOlder = defineAction({
  id: 'billing.showOlder',
  hidden: true,
  when: [hasScope('companyR')],
  run: (_, get) => get(WALLET).history.more(),
});
