import { afterAll, expect, it, onTestFinished } from 'vitest';
import { eventually, execute } from '../../support/browser';
import { apiOf, newEmail, ONBOARDING, PASSWORD } from '../../support/client';
import { startFederatedPool } from '../../support/federated-pool';
import { expectPath, expectText, press } from '../../support/page';
import { setUpShops } from '../../support/shop';

let pool;
const shops = setUpShops(async () => (pool = await startFederatedPool()).settings);
afterAll(() => pool.close());

/** A member with a password, who now comes by Google. */
async function comeByGoogle({ verified = true } = {}) {
  const member = pool.addUser(newEmail());
  await apiOf(shops.server, (await pool.signIn(member)).IdToken)('POST', '/company', ONBOARDING);
  pool.visitor = pool.addUser(member.email, { provider: 'Google', verified });
  const page = await shops.signedOut('/manage');
  await press(page, 'Continue with Google');
  return { page, member };
}

it('lets a member who comes by Google see two-step sign-in and end all sessions', async () => {
  const { page, member } = await comeByGoogle();
  await expectPath(page, '/manage');
  await execute(page, 'auth.twoStep');
  await press(page, 'Cancel');
  await page.goto(`${shops.server.url}/account`);
  await press(page, 'End all my sessions');
  await expectPath(page, '/login');
  expect([member, pool.visitor].map(pool.isSignedIn)).toEqual([false, false]);
});

it("changes the member's password, and ends the Google session with the others", async () => {
  const { page, member } = await comeByGoogle();
  await expectPath(page, '/manage');
  await execute(page, 'auth.savePassword', { current: PASSWORD, password: 'another long password' });
  expect(member.password).toBe('another long password');
  expect([member, pool.visitor].map(pool.isSignedIn)).toEqual([true, false]);
});

it('says why an unverified address is refused, and keeps no tokens', async () => {
  const { page } = await comeByGoogle({ verified: false });
  await eventually(page.getByRole('alert')).toContainText('Sign in as you did before');
  expect(await page.evaluate(() => Object.keys(localStorage).join())).not.toMatch(/token/i);
});

it('says so when the app client lacks a scope', async () => {
  const { allowedScopes } = pool;
  pool.allowedScopes = ['email', 'openid', 'profile'];
  onTestFinished(() => void Object.assign(pool, { allowedScopes }));
  await expectText((await comeByGoogle()).page, 'allow the app client the scopes');
});
