import { afterAll, beforeAll, expect, it, onTestFinished } from 'vitest';
import { apiOf, newEmail, ONBOARDING } from '../support/client';
import { startFederatedPool } from '../support/federated-pool';
import { invite } from '../support/identity';
import { PATIENT } from '../support/patience';
import { startServer } from '../support/server';

const GOOGLE = { provider: 'Google' };

let pool;
let server;
beforeAll(async () => {
  pool = await startFederatedPool();
  server = await startServer({ ...pool.settings, PLINTH_DEFAULT_PLAN: 'ENTERPRISE' });
});
afterAll(() => Promise.all([server.remove(), pool.close()]));

const apiAs = async (user) => apiOf(server, (await pool.signIn(user)).IdToken);
const sessionOf = async (user) => (await (await apiAs(user))('GET', '/session')).body;

async function founder(kind?) {
  const user = pool.addUser(newEmail(), kind);
  const api = await apiAs(user);
  return { user, email: user.email, api, companyId: (await api('POST', '/company', ONBOARDING)).body.id };
}

it.each([
  ['a password', 'Google', undefined, GOOGLE],
  ['Google', 'a password', GOOGLE, undefined],
])('lets a member who began with %s reach their company by %s', async (_first, _second, first, second) => {
  const { user, email, companyId } = await founder(first);
  const api = await apiAs(pool.addUser(email, second));
  expect((await api('GET', '/session')).body).toMatchObject({ sub: user.sub, companyId });
  expect((await api('GET', `/company/${companyId}/users`)).body.items).toHaveLength(1);
  expect((await api('POST', '/company', ONBOARDING)).status).toBe(409);
});

it("refuses a member's address that the provider has not verified", async () => {
  const { email } = await founder();
  const facebook = pool.addUser(email, { provider: 'Facebook', verified: false });
  expect((await sessionOf(facebook)).code).toBe('account.signInAsBefore');
});

it('leads nobody into the company of a user who never proved the address, or has given it up', async () => {
  const unproved = await founder({ provider: 'Facebook', verified: false });
  const moved = await founder();
  moved.user.email = newEmail();
  for (const { email } of [unproved, moved]) {
    const google = pool.addUser(email, GOOGLE);
    expect(await sessionOf(google)).toMatchObject({ sub: google.sub, role: [] });
  }
});

it('lets Google get round neither two-step sign-in nor a disabled user', async () => {
  const { user, email } = await founder();
  const google = pool.addUser(email, GOOGLE);
  user.twoStep = true;
  expect((await sessionOf(google)).code).toBe('account.twoStepNeedsPassword');
  Object.assign(user, { twoStep: false, enabled: false });
  expect((await sessionOf(google)).code).toBe('account.signInAsBefore');
});

it('tells the operator which permission is missing', async () => {
  const { email } = await founder();
  pool.denied = ['ListUsers'];
  onTestFinished(() => void (pool.denied = []));
  expect((await sessionOf(pool.addUser(email, GOOGLE))).code).toBe('account.signInAsBefore');
  await expect.poll(() => server.output, PATIENT).toContain('needs ListUsers');
});

it('gives an invitation only to a verified address', async () => {
  const { email, token } = await invite(await founder());
  const accept = async (user) => (await apiAs(user))('POST', '/invitation/accept', { token });
  expect((await accept(pool.addUser(email, { verified: false }))).body.code).toBe('account.unverifiedInvitee');
  expect((await accept(pool.addUser(email, GOOGLE))).status).toBe(200);
});

it("ends the sessions of each of a person's users, but not for an unverified namesake", async () => {
  const email = newEmail();
  const own = [pool.addUser(email), pool.addUser(email, GOOGLE)];
  const [api] = await Promise.all(own.map(apiAs));
  const namesake = await apiAs(pool.addUser(email, { provider: 'Facebook', verified: false }));
  await namesake('DELETE', '/sessions');
  expect(own.map(pool.isSignedIn)).toEqual([true, true]);
  await api('DELETE', '/sessions');
  expect(own.map(pool.isSignedIn)).toEqual([false, false]);
});
