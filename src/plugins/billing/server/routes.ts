import { planNamed } from '../../../contracts/plans';
import type { Api } from '../../../server/domain/access/api';
import { quotaOf } from '../../../server/domain/companies/quota';
import type { Backend } from '../../../server/platform/backend';
import { fromJson } from '../../../server/platform/database/json';
import { limit } from '../../../server/platform/database/rate-limit';
import { HttpError } from '../../../server/platform/errors/http-error';
import { httpMessages } from '../../../server/platform/errors/messages';
import { operatorEmail } from '../../../server/platform/mail/operator';
import { CREDIT_PLAN, type Billing } from '../contract/billing';
import {
  confirmPayment,
  getBilling,
  getCredits,
  openBillingPortal,
  refreshBilling,
  startCheckout,
} from '../contract/endpoints';
import { PRODUCT_PRICES } from './api';
import { cancelPage, creditsPage, fulfil, isPaid, portalPage, subscribePage } from './checkout';
import { companyOf, createCustomer } from './customers';
import { creditBalance, creditHistory, creditsOfPurchase } from './ledger';
import { billingMessages } from './messages';
import { SOLD_PLAN } from './standing';
import { idOf, unlessMissing, withStripe, type Payments } from './stripe';
import { syncSubscription } from './subscription';

const HISTORY_PAGE = 20;
/** All companies share the operator's Stripe rate limit. */
const STRIPE_RATE = { max: 60, seconds: 600 };

async function readBilling(backend: Backend, companyId: string): Promise<Billing> {
  const { database, settings, features } = backend;
  const row = await database.selectFrom('companies').selectAll().where('id', '=', companyId).executeTakeFirstOrThrow();
  const products = features.find(PRODUCT_PRICES)?.(backend) ?? {};
  return {
    payments: settings.PLINTH_STRIPE_KEY !== undefined,
    plan: row.plan,
    quota: await quotaOf(database, companyId),
    stripeCustomerId: row.stripe_customer_id ?? undefined,
    subscription: fromJson(row, 'subscription'),
    credits: await creditBalance(database, companyId),
    prices: {
      businessDollars: settings.PLINTH_BUSINESS_DOLLARS,
      creditsPerDollar: settings.PLINTH_CREDITS_PER_DOLLAR,
      generationCredits: Math.max(0, ...Object.values(products)),
      products,
    },
    contactEmail: operatorEmail(settings),
  };
}

export function billingRoutes(api: Api, backend: Backend): void {
  const { database } = backend;
  const forCompany = <T>(companyId: string, work: (payments: Payments) => Promise<T>): Promise<T> =>
    withStripe(backend, (payments) => limit(database, `stripe ${companyId}`, STRIPE_RATE).then(() => work(payments)));
  const originOf = (absolute: (path: string) => string): string => new URL(absolute('/')).origin;

  api(getBilling, ({ caller }) => readBilling(backend, caller.companyId));

  api(refreshBilling, async ({ caller: { companyId } }) => {
    const { stripeCustomerId } = await readBilling(backend, companyId);
    if (stripeCustomerId) await forCompany(companyId, (payments) => syncSubscription(payments, companyId));
    return readBilling(backend, companyId);
  });

  api(getCredits, async ({ caller: { companyId }, query: { before } }) => {
    const entries = await creditHistory(database, companyId, { before, limit: HISTORY_PAGE });
    const last = entries.at(-1)?.position ?? 1;
    return { credits: await creditBalance(database, companyId), entries, next: last > 1 ? last : undefined };
  });

  api(startCheckout, async ({ caller: { companyId, email }, body, absolute }) => {
    if ((body.client_reference_id ?? companyId) !== companyId) throw new HttpError(403, httpMessages.otherCompany());
    const wanted = planNamed(body.plan) ?? CREDIT_PLAN;
    if (wanted === 'BUSINESS_YEARLY' || wanted === 'ENTERPRISE')
      throw new HttpError(
        400,
        billingMessages.planByArrangement({ plan: wanted, email: operatorEmail(backend.settings) }),
      );
    const url = await forCompany(companyId, async (payments) => {
      const known = await syncSubscription(payments, companyId);
      const { plan } = await readBilling(backend, companyId);
      if (wanted === SOLD_PLAN && plan !== 'BASIC') throw new HttpError(409, billingMessages.hasPlan());
      const customerId =
        known.customerId ?? (await createCustomer(payments, companyId, body.email ?? body.customer_email ?? email));
      const buyer = { companyId, customerId, origin: originOf(absolute) };
      if (wanted === CREDIT_PLAN) return creditsPage(payments, buyer, body.quantity!);
      return wanted === SOLD_PLAN ? subscribePage(payments, buyer) : cancelPage(payments, buyer, known.subscription);
    });
    return { url };
  });

  api(openBillingPortal, ({ caller: { companyId }, params, body, absolute }) =>
    forCompany(companyId, async (payments) => {
      const { customerId } = await syncSubscription(payments, companyId);
      if (customerId !== params.customerId || (body.stripeCustomerId ?? customerId) !== customerId)
        throw new HttpError(404, billingMessages.noCustomer());
      return { url: await portalPage(payments, { companyId, customerId, origin: originOf(absolute) }) };
    }),
  );

  api(confirmPayment, ({ caller: { companyId }, body }) =>
    forCompany(companyId, async (payments) => {
      const session = await payments.stripe.checkout.sessions.retrieve(body.sessionId).catch(unlessMissing);
      const plan = session?.metadata?.plinthPlan;
      const customerId = idOf(session?.customer ?? null);
      if (!plan || !customerId || (await companyOf(database, customerId)) !== companyId)
        throw new HttpError(404, billingMessages.noPayment());
      await fulfil(payments, companyId, session);
      const paid = isPaid(session);
      const reversed = paid && plan === CREDIT_PLAN && !(await creditsOfPurchase(database, companyId, session.id));
      return { status: paid ? 'paid' : 'unpaid', plan, stripeCustomerId: customerId, reversed: reversed || undefined };
    }),
  );
}
