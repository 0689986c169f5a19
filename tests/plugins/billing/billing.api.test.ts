// Stripe's own SDK, in the real server, against the stand-in.
import * as fc from 'fast-check';
import { afterAll, afterEach, beforeAll, describe, expect, it } from 'vitest';
import { admin } from '../../support/admin';
import { ONBOARDING, shopOwner } from '../../support/client';
import { SEEDED } from '../../support/files';
import { invite, setPlan } from '../../support/identity';
import { boxGlb } from '../../support/models';
import { PATIENT } from '../../support/patience';
import { startServer } from '../../support/server';
import { signature, startStripe } from '../../support/stripe';

let server;
let stripe;
let first;
beforeAll(async () => {
  stripe = await startStripe();
  server = await startServer({ ...stripe.settings, PLINTH_OPERATOR_EMAIL: 'sales@example.com' });
  first = await buyer();
});
afterEach(() => void Object.assign(stripe, { events: [], failing: false, beforeAnswer: undefined }));
afterAll(() => Promise.all([server.remove(), stripe.close()]));

async function buyer() {
  const owner = await shopOwner(server);
  const { api, companyId, email } = owner;
  const checkOut = (order) => api('POST', '/checkout', { companyId, email, ...order });
  return {
    ...owner,
    checkOut,
    billing: async () => (await api('GET', `/billing/${companyId}`)).body,
    subscribe: async () => stripe.pay((await checkOut({ plan: 'BUSINESS_MONTHLY' })).body.url),
    buy: async (quantity, how?) => stripe.pay((await checkOut({ plan: 'PLINTH_CREDIT', quantity })).body.url, how),
    remove: () => api('POST', `/company/${companyId}/delete`, { name: ONBOARDING.name }),
    comeBack: ({ id }, plan?) => api('POST', '/billing/status', { companyId, sessionId: id, plan }),
  };
}

describe('a subscription', () => {
  it('is sold at $349 a month, and counts when the browser returns before any webhook', async () => {
    expect(await first.billing()).toMatchObject({ payments: true, plan: 'BASIC', credits: 250 });
    const { url } = (await first.checkOut({ plan: 'BUSINESS_MONTHLY' })).body;
    const session = stripe.at(url);
    expect(session).toMatchObject({
      mode: 'subscription',
      amount_total: 34900,
      client_reference_id: first.companyId,
      success_url: `${server.url}/billingStatus?plan=BUSINESS_MONTHLY&session_id={CHECKOUT_SESSION_ID}`,
    });
    expect((await first.comeBack(session)).body.status).toBe('unpaid');
    expect((await first.billing()).plan).toBe('BASIC');

    stripe.pay(url);
    const result = { plan: 'BUSINESS_MONTHLY', stripeCustomerId: session.customer };
    expect((await first.comeBack(session, 'ENTERPRISE')).body).toEqual({ status: 'paid', ...result });
    expect((await first.signIn()).decodePayload()).toMatchObject(result);
    await stripe.deliver(server);
    expect(await first.billing()).toMatchObject({ ...result, subscription: { standing: 'active', ending: false } });
  });

  it('counts when the browser never returns, and falls back to Basic unpaid or cancelled, deleting nothing', async () => {
    const shop = await buyer();
    const { subscription, session } = await shop.subscribe();
    await stripe.deliver(server);
    await server.sql(`update companies set model_count = 6 where id = '${shop.companyId}'`);
    const { id } = await shop.upload({ 'box.glb': await boxGlb() });

    const seen = [];
    for (const status of ['past_due', 'unpaid', 'active', 'canceled']) {
      stripe.change(subscription, { status });
      await stripe.deliver(server);
      const billing = await shop.billing();
      seen.push([billing.plan, billing.subscription?.standing]);
    }
    expect(seen).toEqual([
      ['BUSINESS_MONTHLY', 'overdue'],
      ['BASIC', 'suspended'],
      ['BUSINESS_MONTHLY', 'active'],
      ['BASIC', undefined],
    ]);
    await shop.comeBack(session);
    expect((await shop.billing()).plan).toBe('BASIC');
    expect((await shop.api('GET', `/model/${id}`)).status).toBe(200);
    await expect(shop.upload({ 'box.glb': await boxGlb() })).rejects.toThrow('maximum allowed model count');
  });

  it('never gives less than its card, and keeps a limit that the operator set higher', async () => {
    const shop = await buyer();
    await admin(server, 'plan', shop.companyId, 'BASIC', '--models', '8', '--users', '9');
    await server.sql(`update companies set model_count = 8 where id = '${shop.companyId}'`);
    const add = async () =>
      shop.api('POST', '/model', { id: await shop.stage({ 'box.glb': await boxGlb() }), companyId: shop.companyId });
    expect((await add()).body).toMatchObject({
      code: 'quota.modelLimit',
      message: expect.stringContaining('limit is 8'),
    });

    const { subscription } = await shop.subscribe();
    await stripe.deliver(server);
    expect((await add()).status).toBe(200);
    expect((await shop.billing()).quota).toEqual({ users: 9, storageBytes: 5e9, models: 250 });
    stripe.change(subscription, { status: 'canceled' });
    await stripe.deliver(server);
    expect((await shop.billing()).quota).toEqual({ users: 9, storageBytes: 100e6, models: 8 });
  });

  it('ends right whatever the order of its events, and however often they come', async () => {
    const shop = await buyer();
    const old = await shop.subscribe();
    stripe.change(old.subscription, { status: 'canceled' });
    const { subscription } = await shop.subscribe();
    await shop.buy(3);
    const history = stripe.events.splice(0);
    const statuses = fc.array(fc.constantFrom('active', 'past_due', 'unpaid'), { minLength: 1, maxLength: 3 });
    const property = fc.property(statuses, fc.gen(), fc.boolean(), async (run, pick, atOnce) => {
      for (const status of run) stripe.change(subscription, { status });
      history.push(...stripe.events.splice(0));
      const twice = [...history.slice(0, 6), ...history.slice(-3), ...history.slice(-3)];
      const shuffled = pick(fc.shuffledSubarray, twice, { minLength: twice.length });
      if (atOnce) await Promise.all(shuffled.map((event) => stripe.send(server, event)));
      else for (const event of shuffled) await stripe.send(server, event);
      const plan = run.at(-1) === 'unpaid' ? 'BASIC' : 'BUSINESS_MONTHLY';
      expect(await shop.billing()).toMatchObject({ plan, credits: 550 });
    });
    await fc.assert(property, { ...SEEDED, numRuns: 8 });
  });

  it('does not let a slow answer from Stripe undo a later cancellation', async () => {
    const shop = await buyer();
    const { subscription } = await shop.subscribe();
    let slow;
    const release = await new Promise((held) => {
      stripe.beforeAnswer = (path) => path === '/v1/subscriptions' && new Promise((resolve) => held(resolve));
      slow = stripe.send(server, stripe.events.splice(0)[0]);
    });
    stripe.beforeAnswer = undefined;
    stripe.change(subscription, { status: 'canceled' });
    await stripe.deliver(server);
    release();
    expect(await slow).toBe(200);
    expect((await shop.billing()).plan).toBe('BASIC');
  });

  it('cannot be bought twice, and leaves a plan that the operator set', async () => {
    const shop = await buyer();
    const otherTab = (await shop.checkOut({ plan: 'PRO_MONTHLY' })).body.url;
    const { subscription } = await shop.subscribe();
    expect(stripe.at(otherTab).status).toBe('expired');
    expect((await shop.checkOut({ plan: 'BUSINESS_MONTHLY' })).status).toBe(409);

    await server.sql(`update companies set plan = 'ENTERPRISE' where id = '${shop.companyId}'`);
    stripe.change(subscription, { status: 'canceled' });
    await stripe.deliver(server);
    expect((await shop.billing()).plan).toBe('ENTERPRISE');
    expect(await shop.checkOut({ plan: 'BUSINESS_YEARLY' })).toMatchObject({
      status: 400,
      body: { message: expect.stringContaining('sales@example.com') },
    });
  });

  it("opens Stripe's portal for the company's own customer, and to cancel", async () => {
    const shop = await buyer();
    expect((await shop.checkOut({ plan: 'BASIC' })).status).toBe(409);
    const { subscription } = await shop.subscribe();
    const portal = (customer) => shop.api('POST', `/billing/portal/${customer}`, { companyId: shop.companyId });
    expect(stripe.at((await portal(subscription.customer)).body.url)).toMatchObject({
      customer: subscription.customer,
      return_url: `${server.url}/billing`,
    });
    const foreign = (await first.buy(1)).session;
    expect([(await portal(foreign.customer)).status, (await shop.comeBack(foreign)).status]).toEqual([404, 404]);

    const cancelFlow = async () => stripe.at((await shop.checkOut({ plan: 'BASIC' })).body.url).flow_data;
    expect(await cancelFlow()).toEqual({
      type: 'subscription_cancel',
      subscription_cancel: { subscription: subscription.id },
    });
    stripe.change(subscription, { cancel_at_period_end: true });
    expect((await shop.api('POST', '/billing/refresh', { companyId: shop.companyId })).body).toMatchObject({
      plan: 'BUSINESS_MONTHLY',
      subscription: { ending: true },
    });
    expect(await cancelFlow()).toBeUndefined();
  });

  it('notices a lost cancellation once the period is over', async () => {
    const shop = await buyer();
    const { subscription } = await shop.subscribe();
    stripe.change(subscription, { cancel_at: 1 });
    await stripe.deliver(server);
    expect((await shop.billing()).plan).toBe('BUSINESS_MONTHLY');
    subscription.status = 'canceled';
    await server.restart();
    await expect.poll(async () => (await shop.billing()).plan, PATIENT).toBe('BASIC');
  });
});

describe('credits', () => {
  it('are granted once, when paid, and never become the plan', async () => {
    const shop = await buyer();
    const order = {
      plan: 'PLINTH_CREDIT',
      mode: 'payment',
      client_reference_id: shop.companyId,
      customer_email: shop.email,
    };
    const { session } = stripe.pay((await shop.api('POST', '/checkout', { ...order, quantity: 19.99 })).body.url);
    expect(session.amount_total).toBe(1999);
    const [event] = stripe.events.splice(0);
    const [back] = await Promise.all([
      shop.comeBack(session),
      shop.comeBack(session),
      stripe.send(server, event),
      stripe.send(server, event),
    ]);
    expect(back.body).toMatchObject({ status: 'paid', plan: 'PLINTH_CREDIT' });

    const debit = (await shop.buy(5, { delayed: true })).session;
    await stripe.deliver(server);
    expect((await shop.comeBack(debit)).body.status).toBe('unpaid');
    expect((await shop.billing()).credits).toBe(2249);
    stripe.settle(debit);
    await stripe.deliver(server);
    expect(await shop.billing()).toMatchObject({ plan: 'BASIC', credits: 2749 });
    const { entries } = (await shop.api('GET', `/credits/${shop.companyId}`)).body;
    expect(entries.map(({ reason, amount, balance }) => [reason, amount, balance])).toEqual([
      ['purchase', 500, 2749],
      ['purchase', 1999, 2249],
      ['welcome', 250, 250],
    ]);
  });

  it.each([undefined, 0, -1, 0.49, 1e6, '5'])('are not sold for a quantity of %j', async (quantity) => {
    expect(await first.checkOut({ plan: 'PLINTH_CREDIT', quantity })).toMatchObject({
      status: 400,
      body: { message: expect.stringMatching(/^quantity: /) },
    });
  });
});

describe('a payment that goes back', () => {
  async function balanceOf(shop) {
    const events = await stripe.deliver(server);
    await Promise.all(events.map((event) => stripe.send(server, event)));
    return (await shop.billing()).credits;
  }

  async function historyOf({ api, companyId }) {
    const { entries } = (await api('GET', `/credits/${companyId}`)).body;
    return entries.toReversed().map(({ reason, amount }) => `${reason} ${amount}`);
  }

  it('takes its share of the credits, once, and returns them if the refund fails', async () => {
    const shop = await buyer();
    const { session } = await shop.buy(10);
    stripe.refund(session, 300);
    stripe.events.reverse();
    expect(await balanceOf(shop)).toBe(950);
    const rest = stripe.refund(session, 700);
    expect(await balanceOf(shop)).toBe(250);
    expect((await shop.comeBack(session)).body.reversed).toBe(true);
    stripe.failRefund(rest);
    expect(await balanceOf(shop)).toBe(950);
    expect((await shop.comeBack(session)).body).not.toHaveProperty('reversed');
    stripe.decide(stripe.dispute(session), 'lost');
    expect(await balanceOf(shop)).toBe(250);
    expect(await historyOf(shop)).toEqual([
      'welcome 250',
      'purchase 1000',
      'repaid -300',
      'repaid -700',
      'reinstated 700',
      'disputed -700',
    ]);
  });

  it('follows purchases to the company that their buyer joined, whenever their events arrive', async () => {
    const shop = await buyer();
    const host = await buyer();
    await setPlan(server, host, 'BUSINESS_MONTHLY');
    await shop.upload({ 'box.glb': await boxGlb() });
    const older = (await shop.buy(5)).session;
    const newer = (await shop.buy(10)).session;
    const failing = stripe.refund(newer, 300);
    expect(await balanceOf(shop)).toBe(1450);
    await admin(server, 'credits', shop.companyId, '--set', '900');
    // Its event arrives after the move.
    await shop.buy(2);
    const { token } = await invite(host, 'MEMBER', shop.email);
    expect((await shop.api('POST', '/invitation/accept', { token, ownCompany: 'move' })).status).toBe(200);
    expect((await host.billing()).credits).toBe(1150);
    expect(await balanceOf(host)).toBe(1350);

    stripe.refund(newer, 100);
    expect(await balanceOf(host)).toBe(1250);
    stripe.failRefund(failing);
    expect(await balanceOf(host)).toBe(1550);
    stripe.decide(stripe.dispute(older), 'lost');
    expect(await balanceOf(host)).toBe(1050);
    expect(await historyOf(host)).toEqual([
      'welcome 250',
      'purchase 500',
      'purchase 1000',
      'repaid -300',
      'moved -300',
      'purchase 200',
      'repaid -100',
      'reinstated 300',
      'disputed -500',
    ]);
  });

  it('takes nothing for a dispute that is open or won, and spent credits too for one that is lost', async () => {
    const shop = await buyer();
    const won = stripe.dispute((await shop.buy(1)).session);
    const lost = stripe.dispute((await shop.buy(5)).session);
    stripe.decide(won, 'won');
    expect(await balanceOf(shop)).toBe(850);
    await admin(server, 'credits', shop.companyId, '--set', '20');
    stripe.decide(lost, 'lost');
    expect(await balanceOf(shop)).toBe(-480);
    expect((await admin(server, 'credits', shop.companyId, '--take', '1')).code).toBe(1);
    await shop.buy(2);
    expect(await balanceOf(shop)).toBe(-280);
  });

  it('is noticed without its webhook', async () => {
    const shop = await buyer();
    const { session } = await shop.buy(1);
    await stripe.deliver(server);
    stripe.refund(session);
    await server.restart();
    await expect.poll(async () => (await shop.billing()).credits, PATIENT).toBe(250);
  });
});

describe('a customer that Stripe no longer knows', () => {
  async function subscribers(count) {
    const shops = await Promise.all(Array.from({ length: count }, buyer));
    for (const shop of shops) shop.customer = (await shop.subscribe()).session.customer;
    await stripe.deliver(server);
    return shops;
  }

  it('loses its plan when it is deleted, and its company can pay again or leave, webhook or not', async () => {
    const [told, paying, leaving] = await subscribers(3);
    const { session } = await told.buy(1);
    stripe.deleteCustomer(told.customer);
    await stripe.deliver(server);
    expect(await told.billing()).toMatchObject({ plan: 'BASIC', credits: 350 });
    expect(await told.billing()).not.toHaveProperty('stripeCustomerId');
    stripe.refund(session);
    await stripe.deliver(server);
    expect((await told.billing()).credits).toBe(250);

    for (const { customer } of [paying, leaving]) stripe.deleteCustomer(customer);
    const again = (await paying.subscribe()).session;
    expect((await paying.comeBack(again)).body.status).toBe('paid');
    expect(await paying.billing()).toMatchObject({ plan: 'BUSINESS_MONTHLY', stripeCustomerId: again.customer });
    expect((await leaving.remove()).status).toBe(200);
  });

  it('loses its test plan under the live key, and has it again if the first key returns', async () => {
    const [paying, idle, leaving] = await subscribers(3);
    const planOf = (shop) => expect.poll(async () => (await shop.billing()).plan, PATIENT);
    await server.restart(stripe.live);
    await planOf(idle).toBe('BASIC');
    expect((await leaving.remove()).status).toBe(200);
    const { session } = await paying.subscribe();
    await stripe.deliver(server);
    expect(session.livemode).toBe(true);
    expect(await paying.billing()).toMatchObject({ plan: 'BUSINESS_MONTHLY', stripeCustomerId: session.customer });

    await server.restart();
    await planOf(idle).toBe('BUSINESS_MONTHLY');
    await expect.poll(async () => (await paying.billing()).stripeCustomerId, PATIENT).toBe(paying.customer);
  });
});

describe('failures', () => {
  it("refuses another company's reference and a payment that Stripe does not know", async () => {
    const client_reference_id = crypto.randomUUID();
    expect((await first.checkOut({ plan: 'PLINTH_CREDIT', quantity: 1, client_reference_id })).status).toBe(403);
    expect((await first.comeBack({ id: 'cs_test_none' })).status).toBe(404);
  });

  it('takes only webhooks with a fresh, right signature, and asks for one again when Stripe fails', async () => {
    const shop = await buyer();
    await shop.buy(1);
    const [event] = stripe.events;
    const wrong = [
      () => '',
      (body) => signature(body, { secret: 'whsec_other' }),
      (body) => signature(`${body} `),
      (body) => signature(body, { time: Math.floor(Date.now() / 1000) - 400 }),
    ];
    expect(await Promise.all(wrong.map((sign) => stripe.send(server, event, sign)))).toEqual([400, 400, 400, 400]);
    expect(
      await stripe.send(server, { ...event, data: { object: { ...event.data.object, customer: 'cus_other' } } }),
    ).toBe(200);

    stripe.failing = true;
    expect(await stripe.send(server, event)).toBe(502);
    const refused = await shop.checkOut({ plan: 'BUSINESS_MONTHLY' });
    expect([refused.status, refused.body.message.includes('sk_test')]).toEqual([502, false]);
    expect((await shop.billing()).credits).toBe(250);
    stripe.failing = false;
    await stripe.deliver(server);
    expect((await shop.billing()).credits).toBe(350);
  });

  it('does not start with a key and no webhook secret', async () => {
    await expect(startServer({ ...stripe.settings, PLINTH_STRIPE_WEBHOOK_SECRET: '' })).rejects.toThrow(
      'PLINTH_STRIPE_KEY needs PLINTH_STRIPE_WEBHOOK_SECRET',
    );
  });
});
