// A server with no Stripe key: the ledger, and `plinth admin` beside the running server.
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import * as fc from 'fast-check';
import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import { creditBalance, creditHistory, refundCredits, spendCredits } from '../../src/plugins/billing/server/ledger';
import { admin } from '../support/admin';
import { apiOf, identityOf, shopOwner } from '../support/client';
import { databaseOf } from '../support/database';
import { SEEDED } from '../support/files';
import { signInWithTemporary } from '../support/identity';
import { startServer } from '../support/server';

let server;
let operator;
let shop;
beforeAll(async () => {
  server = await startServer({ PLINTH_WELCOME_CREDITS: '120' });
  operator = await shopOwner(server);
  shop = await shopOwner(server);
});
afterAll(() => server.remove());

const billingOf = async ({ api, companyId }) => (await api('GET', `/billing/${companyId}`)).body;
const rowsOf = async (...args) => JSON.parse((await admin(server, ...args, '--json')).stdout);

it('has no pretend checkout without a key', async () => {
  expect(await billingOf(operator)).toMatchObject({ payments: false, plan: 'ENTERPRISE', credits: 120 });
  expect((await billingOf(operator)).prices).toMatchObject({
    generationCredits: 0,
    products: { rug: 0, 'wall-art': 0 },
  });
  for (const order of [{ plan: 'BUSINESS_MONTHLY' }, { plan: 'PLINTH_CREDIT', quantity: 5 }])
    expect(await shop.api('POST', '/checkout', { companyId: shop.companyId, ...order })).toEqual({
      status: 503,
      body: { code: 'billing.notSetUp', values: {}, message: expect.stringContaining('Payments are not set up') },
    });
  expect((await apiOf(server)('POST', '/billing/webhook', {})).status).toBe(503);
  expect(await billingOf(shop)).toMatchObject({ plan: 'BASIC', credits: 120 });
});

describe('the ledger', () => {
  it('spends and refunds each reference once, never below zero, and pages its history', async () => {
    const { database } = await databaseOf(server);
    const { companyId, api } = await shopOwner(server);
    const within = (work) => database.transaction().execute(work);
    let balance = 120;
    let round = 0;
    const moves = fc.array(fc.tuple(fc.boolean(), fc.nat(3), fc.integer({ min: 1, max: 80 })), { minLength: 6 });
    const property = fc.property(moves, async (run) => {
      const spent = new Map();
      const refunded = new Set();
      const prefix = round++;
      for (const [spending, job, credits] of [...run, ...[0, 1, 2, 3].map((each) => [false, each])]) {
        const reference = `${prefix} ${job}`;
        const short = spending && !spent.has(job) && credits > balance;
        const refusal = await within((transaction) =>
          spending
            ? spendCredits(transaction, { companyId, reference, credits })
            : refundCredits(transaction, companyId, reference),
        ).catch((error) => error.statusCode);
        if (spending && !short && !spent.has(job)) balance -= spent.set(job, credits).get(job);
        if (!spending && spent.has(job) && !refunded.has(job) && refunded.add(job)) balance += spent.get(job);
        expect([refusal, await creditBalance(database, companyId)]).toEqual([short ? 402 : undefined, balance]);
      }
    });
    await fc.assert(property, { ...SEEDED, numRuns: 12 });

    const entries = [];
    for (let query = ''; query !== undefined;) {
      const { body } = await api('GET', `/credits/${companyId}${query}`);
      entries.push(...body.entries);
      query = body.next && `?before=${body.next}`;
    }
    expect(entries.length).toBeGreaterThan(20);
    expect(entries).toEqual(await creditHistory(database, companyId, { limit: 1000 }));
    expect(entries.reduce((sum, { amount }) => sum + amount, 0)).toBe(120);
  });

  it('judges spends that race one by one', async () => {
    const { database } = await databaseOf(server);
    const { companyId } = await shopOwner(server);
    const spend = (reference) =>
      database.transaction().execute((transaction) => spendCredits(transaction, { companyId, reference, credits: 50 }));
    const outcomes = await Promise.allSettled(['a', 'b', 'c', 'd', 'e'].map(spend));
    expect(outcomes.map(({ reason }) => reason?.statusCode ?? 200).toSorted()).toEqual([200, 200, 402, 402, 402]);
    expect(await creditBalance(database, companyId)).toBe(20);
  });
});

describe('plinth admin', () => {
  it('lists companies, and sets plans, limits and credits while the server runs', async () => {
    const { stdout } = await admin(server, 'companies');
    expect(stdout.split('\n')[2].split(/ {2,}/)).toEqual([
      shop.companyId,
      'Test shop',
      shop.email,
      'BASIC',
      '1 of 1',
      '0 of 5',
      '0 MB of 100 MB',
      '120',
    ]);

    const fits = async () =>
      !(await shop.api('POST', `/checkStorage/${shop.companyId}/2000000`)).body.noRemainingStorage;
    expect(
      await rowsOf('plan', shop.email.toUpperCase(), 'enterprise', '--storage', '1.5GB', '--users', '9'),
    ).toMatchObject([{ plan: 'ENTERPRISE', users: '1 of 9', models: '0 of unlimited', storage: '0 MB of 1500 MB' }]);
    expect(await fits()).toBe(false);
    await admin(server, 'plan', shop.companyId, 'PRO_YEARLY');
    expect(await fits()).toBe(true);

    await Promise.all([
      admin(server, 'credits', shop.email, '--add', '30', '--note', 'Invoice 7'),
      admin(server, 'credits', shop.email, '--take', '5'),
    ]);
    expect(await billingOf(shop)).toMatchObject({ plan: 'BUSINESS_YEARLY', credits: 145 });
    await admin(server, 'credits', shop.email, '--set', '1000');
    const history = await rowsOf('credits', shop.email);
    expect(history.map(({ note }) => note)).toContain('Invoice 7');
    expect(history.at(-1)).toMatchObject({ reason: 'operator', amount: 855, balance: 1000 });
  });

  it('lists quotes', async () => {
    await shop.api('POST', '/create-request', { companyId: shop.companyId, hard: '200+' });
    expect(await rowsOf('quotes')).toMatchObject([
      { organization: 'Test shop', email: shop.email, hard: '200+', simple: 'none', mailed: 'yes' },
    ]);
  });

  it('resets a password', async () => {
    const user = await shopOwner(server);
    const [{ password }] = await rowsOf('reset-password', user.email);
    expect((await user.api('GET', `/billing/${user.companyId}`)).status).toBe(401);
    await expect(user.signIn()).rejects.toThrow('Incorrect');
    await signInWithTemporary(server, user.email, password, 'my own again');
    expect((await (await identityOf(server)).signIn(user.email, 'my own again')).isValid()).toBe(true);
  });

  it('says what is wrong, and changes nothing', async () => {
    const before = await billingOf(shop);
    const cases = [
      [['plan', 'Test shop', 'BASIC'], 1, 'companies are called "Test shop"'],
      [['plan', shop.email, 'GOLD'], 2, 'There is no plan "GOLD"'],
      [['plan', shop.email, 'BASIC', '--storage', '5'], 2, 'such as 500MB'],
      [['credits', 'nobody', '--add', '1'], 1, 'No company has'],
      [['credits', shop.email, '--take', '99999'], 1, 'not enough credits'],
      [['credits', shop.email, '--add', '1.5'], 2, 'a whole number'],
    ];
    for (const [args, code, cause] of cases)
      expect(await admin(server, ...args)).toEqual({ code, stdout: '', stderr: expect.stringContaining(cause) });
    expect(await billingOf(shop)).toEqual(before);
  });

  it.skipIf(process.env.DATABASE_URL)('makes no database in a mistyped folder', async () => {
    const data = join(server.data, 'typo');
    expect(await admin({ data }, 'companies')).toMatchObject({
      code: 1,
      stderr: expect.stringContaining('no Plinth data'),
    });
    expect(existsSync(data)).toBe(false);
  });
});
