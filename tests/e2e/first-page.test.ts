// The page that someone asks for before they have a session is where they end up.
import { expect, it } from 'vitest';
import { eventually, execute, fillSignIn } from '../support/browser';
import { confirmedUser, identityOf, newEmail, ONBOARDING, PASSWORD, shopOwner } from '../support/client';
import { invite, recoveryCode } from '../support/identity';
import { expectPath, expectText, press } from '../support/page';
import { PATIENT } from '../support/patience';
import { setUpShops } from '../support/shop';

const shops = setUpShops(async () => ({ PLINTH_DEFAULT_PLAN: 'ENTERPRISE' }));
const follow = (page, name) => page.getByRole('link', { name }).click();

async function recoverAndSignIn(page, email) {
  await follow(page, 'Forgot password?');
  await expectText(page, 'Account recovery');
  await page.getByLabel('Email').fill(email);
  await press(page, 'Next');
  await page.getByLabel('New password').fill(PASSWORD);
  await page.getByLabel('Re-type password').fill(PASSWORD);
  await page.getByLabel('Code').fill(recoveryCode(shops.server, email));
  await press(page, 'Reset password');
  await press(page, 'Go to Dashboard');
  await fillSignIn(page, email);
}

it('is kept through password recovery', async () => {
  const page = await shops.signedOut('/analytics');
  await recoverAndSignIn(page, (await shopOwner(shops.server)).email);
  await expectPath(page, '/analytics');
});

it('is the invitation, for an invitee who recovers their password', async () => {
  const { email } = await confirmedUser(shops.server);
  const { token } = await invite(await shopOwner(shops.server), 'MEMBER', email);
  const page = await shops.signedOut(`/setPassword?invitation=${token}`);
  await follow(page, 'Sign In');
  await recoverAndSignIn(page, email);
  await press(page, 'Accept the invitation');
  await expectPath(page, '/welcomePage');
});

it('is kept from the quote through registering, the mailed link’s new tab and onboarding', async () => {
  const email = `ilker.${newEmail()}`;
  const typed = email.replace('i', 'İ');
  const first = await shops.signedOut('/quote');
  await follow(first, 'Sign In');
  await follow(first, 'Create account');
  await first.getByLabel('Full name').fill('İlker Kaya');
  await first.getByLabel('Email').fill('ışıl@example.com');
  await eventually(first.getByLabel('Email')).toHaveAccessibleDescription(/letters a to z/);
  await first.getByLabel('Email').fill(typed);
  await first.getByLabel('Password').fill(PASSWORD);
  await press(first, 'Create account');
  await expectPath(first, '/confirm-registration');

  const page = await first.context().newPage();
  await page.goto(shops.server.confirmationLink(email));
  await fillSignIn(page, typed);
  await page.getByLabel('Industry').selectOption('Fashion');
  await press(page, 'Continue');
  await page.getByLabel('Website').fill('not yet');
  await eventually(page.getByLabel('Website')).toHaveAccessibleDescription(/such as example.com/);
  await execute(page, 'onboarding.finish', ONBOARDING);
  await expectPath(page, '/quote');
});

it('offers a new confirmation link in place of an older one', async () => {
  const { server } = shops;
  const email = newEmail();
  await (await identityOf(server)).signUp(email);
  const older = server.confirmationLink(email);
  await server.sql(`update pool_codes set code_hash = 'of a newer link' where purpose = 'confirm'`);
  const page = await shops.signedOut(new URL(older).pathname);
  await press(page, 'Send me a new link');
  await expect.poll(() => server.confirmationLink(email), PATIENT).not.toBe(older);
  await page.goto(server.confirmationLink(email));
  await expectText(page, 'Your email has been verified');
});
