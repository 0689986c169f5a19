import { randomUUID } from 'node:crypto';
import { afterAll, beforeAll, describe, expect, it, onTestFinished } from 'vitest';
import { resetPassword } from '../../../src/server/platform/identity/operator-resets';
import { appCode, forgetUsedCodes } from '../../support/authenticator-app';
import { eventually, execute, fillSignIn, launchBrowser, signedInPage } from '../../support/browser';
import { newEmail, PASSWORD, shopOwner } from '../../support/client';
import { COGNITO_CODE, startCognito } from '../../support/cognito';
import { databaseOf } from '../../support/database';
import { invite, recoveryCode, wireOf } from '../../support/identity';
import { closeAfterTest, expectPath, expectText, press, signedOutPage } from '../../support/page';
import { startProviders } from '../../support/providers';
import { startServer } from '../../support/server';

const NEW_PASSWORD = 'another long password';

let providers;
let server;
let browser;
let owner;
beforeAll(async () => {
  providers = await startProviders();
  [server, browser] = await Promise.all([startServer(providers.settings), launchBrowser()]);
  owner = await shopOwner(server);
});
afterAll(() => Promise.all([server.remove(), browser.close(), providers.close()]));

const open = (url) => signedOutPage(browser, url);
const openSignedIn = async (user) => closeAfterTest(await signedInPage(browser, server, user));

async function typeNewPassword(page, password = NEW_PASSWORD, again = password) {
  await page.getByLabel('New password').fill(password);
  await page.getByLabel('Re-type password').fill(again);
}

const codeDialog = (page) => page.getByRole('dialog', { name: 'Enter your code' });

async function enterCode(page, code) {
  await codeDialog(page).getByLabel('Code').fill(code);
  await page.keyboard.press('Enter');
}

/** Returns the authenticator app's secret. */
async function turnOnTwoStep(page) {
  await execute(page, 'auth.twoStep');
  await page.getByLabel('Current password').fill(PASSWORD);
  await press(page, 'Next');
  const secret = await page.getByLabel('Or type this key').inputValue();
  await page.getByLabel('Code', { exact: true }).fill(appCode(secret));
  await press(page, 'Turn on');
  await expectText(page, 'Two-step sign-in is on');
  return secret;
}

describe('recovering an account', () => {
  async function askForCode() {
    const { email } = await shopOwner(server);
    const page = await open(`${server.url}/enterEmail`);
    await page.getByLabel('Email').fill(email);
    await press(page, 'Next');
    await expectPath(page, '/enterOTP');
    return { page, email };
  }

  it('starts with the email address', async () => {
    const page = await open(`${server.url}/enterOTP`);
    await expectPath(page, '/enterEmail');
    await page.getByRole('link', { name: 'Sign In' }).click();
    await page.getByRole('link', { name: 'Forgot password?' }).click();
    await press(page, 'Next');
    await expectText(page, 'You must enter an email');
  });

  it('needs a code, and the same password twice', async () => {
    const { page } = await askForCode();
    await press(page, 'Reset password');
    await expectText(page, 'You must enter a code');
    await eventually(page.getByText('You must enter a password')).toHaveCount(2);
    await typeNewPassword(page, PASSWORD, 'something else');
    await expectText(page, 'Please make sure your passwords match');
  });

  it('keeps the typed password after a wrong code, and works with a new code', async () => {
    const { page, email } = await askForCode();
    await typeNewPassword(page, PASSWORD);
    await page.getByLabel('Code').fill('wrong');
    await press(page, 'Reset password');
    await eventually(page.getByLabel('Code')).toHaveAccessibleDescription(/Invalid verification code/);
    await eventually(page.getByLabel('Code')).toBeFocused();
    await eventually(page.getByLabel('New password')).toHaveValue(PASSWORD);
    await press(page, 'Send a new code');
    await expectText(page, 'a new code is on its way');
    await page.getByLabel('Code').fill(recoveryCode(server, email));
    await press(page, 'Reset password');
    await expectPath(page, '/resetSuccess');
    await expectText(page, 'Password Successfully changed!');
    await press(page, 'Go to Dashboard');
    await expectPath(page, '/login');
  });

  it("asks for a new password after an operator's reset", async () => {
    const { email } = await shopOwner(server);
    const { database, settings } = await databaseOf(server);
    const page = await open(`${server.url}/login`);
    await page.getByLabel('Email').fill(email);
    await page.getByLabel('Password').fill(await resetPassword(database, settings, email));
    await press(page, 'Sign In');
    await expectPath(page, '/setPassword');
    await expectText(page, 'Please change your password');
    await typeNewPassword(page);
    await press(page, 'Set password');
    await press(page, 'Go to Dashboard');
    await expectPath(page, '/welcomePage');
  });
});

describe('changing the password', () => {
  it('refuses a wrong current password', async () => {
    const page = await openSignedIn(await shopOwner(server));
    await execute(page, 'auth.changePassword');
    await page.getByLabel('Current password').fill('not the password');
    await typeNewPassword(page);
    await press(page, 'Save password');
    await eventually(page.getByLabel('Current password')).toHaveAccessibleDescription(
      'The current password is not correct.',
    );
  });

  it('ends other sessions, and keeps this one', async () => {
    const { email, api } = await shopOwner(server);
    const wire = await wireOf(server);
    const page = await openSignedIn({ email });
    await execute(page, 'auth.changePassword');
    await typeNewPassword(page);
    await page.getByLabel('Current password').fill(PASSWORD);
    // A request made between the old session's end and the new one's start must not sign the user out.
    const meanwhile = new Promise((resolve) =>
      page.route('**/identity/', async (route) => {
        if (route.request().postData().includes('USER_SRP_AUTH')) {
          const refused = page.waitForResponse((response) => response.status() === 401);
          resolve(execute(page, 'account.save', { name: 'Meanwhile' }));
          await refused;
        }
        await route.continue();
      }),
    );
    await press(page, 'Save password');
    await meanwhile;
    await expectText(page, 'Password Successfully changed!');
    expect((await api('GET', '/session')).status).toBe(401);
    expect(await wire.signIn(email, NEW_PASSWORD)).toHaveProperty('AuthenticationResult');
  });
});

describe('a session', () => {
  const stored = (page, kind) =>
    page.evaluate((end) => Object.entries(localStorage).find(([key]) => key.endsWith(end))[1], kind);

  it('renews an expiring token unnoticed', async () => {
    const page = await openSignedIn(await shopOwner(server));
    const before = await stored(page, '.idToken');
    await page.clock.setSystemTime(Date.now() + 3_570_000);
    await execute(page, 'account.save', { name: 'Still signed in' });
    expect(await stored(page, '.idToken')).not.toBe(before);
  });

  it('is revoked on signing out', async () => {
    const page = await openSignedIn(await shopOwner(server));
    const wire = await wireOf(server);
    const refreshToken = await stored(page, '.refreshToken');
    await page.goto(`${server.url}/logout`);
    await expectPath(page, '/login');
    expect(await wire.refresh(refreshToken)).toMatchObject({ __type: 'NotAuthorizedException' });
  });
});

describe('Google and Facebook', () => {
  it('refuse a code that this tab did not ask for', async () => {
    const page = await open(`${server.url}/manage?code=of-a-stranger&state=theirs`);
    await expectPath(page, '/login');
    await eventually(page.getByRole('alert')).toContainText('was not started in this tab');
  });

  it('report a cancelled sign-in', async () => {
    providers.person = undefined;
    const page = await open(`${server.url}/login`);
    await page.getByRole('link', { name: 'Create account' }).click();
    await expectPath(page, '/register');
    await press(page, 'Continue with Facebook');
    await eventually(page.getByRole('alert')).toHaveText('The sign-in was cancelled.');
  });

  it('bring an invited user back to their invitation', async () => {
    const { email, body } = await invite(owner);
    providers.person = { sub: randomUUID(), email, email_verified: true, name: 'Gül Işık' };
    const page = await open(body.link);
    await page.getByRole('link', { name: 'Sign In' }).click();
    await press(page, 'Continue with Google');
    await press(page, 'Accept the invitation');
    await expectPath(page, '/welcomePage');
    await page.reload();
    await expectText(page, 'Gül Işık');
  });
});

describe('two-step sign-in', () => {
  it('asks for the app’s code after the password', async () => {
    const user = await shopOwner(server);
    const page = await openSignedIn(user);
    const secret = await turnOnTwoStep(page);

    const other = await open(`${server.url}/login`);
    await fillSignIn(other, user.email);
    await codeDialog(other).getByRole('button', { name: 'Cancel' }).click();
    await press(other, 'Sign In');
    await enterCode(other, 'wrong');
    await eventually(codeDialog(other).getByLabel('Code')).toHaveAccessibleDescription(
      /not the code that your app shows/,
    );
    await forgetUsedCodes(server);
    // The dialog hides the page from screen readers, and goes together with it.
    await eventually(other.getByRole('heading', { name: 'Welcome back' })).toBeHidden();
    await enterCode(other, appCode(secret));
    await eventually(other.getByRole('heading', { name: 'Welcome, Test User' })).toBeVisible();
  });

  it('is turned off with the password and a code', async () => {
    const user = await shopOwner(server);
    const page = await openSignedIn(user);
    const secret = await turnOnTwoStep(page);
    await eventually(page.getByRole('dialog')).toBeHidden();
    await forgetUsedCodes(server);
    await execute(page, 'auth.twoStep');
    await page.getByLabel('Current password').fill(PASSWORD);
    await press(page, 'Turn off');
    await enterCode(page, appCode(secret));
    await expectText(page, 'Two-step sign-in is off');
    await eventually(page.getByRole('dialog')).toBeHidden();
    await page.getByRole('button', { name: 'Sign Out' }).first().click();
    await fillSignIn(page, user.email);
    await expectPath(page, '/welcomePage');
  });

  it('asks for the app’s code after Google too', async () => {
    const user = await shopOwner(server);
    const secret = await turnOnTwoStep(await openSignedIn(user));
    providers.person = { sub: randomUUID(), email: user.email, email_verified: true, name: 'Test User' };

    const page = await open(`${server.url}/login`);
    await press(page, 'Continue with Google');
    await codeDialog(page).getByRole('button', { name: 'Cancel' }).click();
    await expectPath(page, '/login');
    await press(page, 'Continue with Google');
    await enterCode(page, 'wrong');
    await eventually(codeDialog(page).getByLabel('Code')).toHaveAccessibleDescription(/not the code/);
    expect(await page.evaluate(() => Object.keys(localStorage).join())).not.toMatch(/token/i);
    await forgetUsedCodes(server);
    await enterCode(page, appCode(secret));
    await expectPath(page, '/welcomePage');
    await page.reload();
    await eventually(page.getByRole('heading', { name: 'Welcome, Test User' })).toBeVisible();
  });

  async function changePassword(page) {
    await forgetUsedCodes(server);
    await execute(page, 'auth.changePassword');
    await page.getByLabel('Current password').fill(PASSWORD);
    await typeNewPassword(page);
    await press(page, 'Save password');
  }

  it('asks for the app’s code after a change of password', async () => {
    const user = await shopOwner(server);
    const page = await openSignedIn(user);
    const secret = await turnOnTwoStep(page);
    await changePassword(page);
    await enterCode(page, appCode(secret));
    await eventually(page.getByRole('dialog')).toBeHidden();
    await page.reload();
    await eventually(page.getByRole('heading', { name: 'Welcome, Test User' })).toBeVisible();
  });

  it('says that the password has changed, and signs out, when no code is given', async () => {
    const user = await shopOwner(server);
    const page = await openSignedIn(user);
    await turnOnTwoStep(page);
    await changePassword(page);
    await press(codeDialog(page), 'Cancel');
    await expectText(page, 'Password Successfully changed!');
    await expectPath(page, '/login');
    expect(await (await wireOf(server)).signIn(user.email, NEW_PASSWORD)).toMatchObject({
      ChallengeName: 'SOFTWARE_TOKEN_MFA',
    });
  });
});

it('lets a browser sign in again while a guesser at the same address is locked out', async () => {
  const { email } = await shopOwner(server);
  const page = await open(`${server.url}/login`);
  await fillSignIn(page, email);
  await expectPath(page, '/welcomePage');
  await page.getByRole('button', { name: 'Sign Out' }).first().click();
  await expectPath(page, '/login');

  const wire = await wireOf(server);
  for (let guess = 0; guess < 5; guess++) await wire.signIn(email, 'not the password');
  await server.sql('update pool_failures set locked_until = locked_until + 600000 where locked_until > 0');
  await fillSignIn(page, email);
  await expectPath(page, '/welcomePage');
  expect((await wire.signIn(email)).message).toMatch(/attempts exceeded/);
});

it('takes a newcomer through a Cognito pool, from signing up to two-step sign-in', { tags: 'long' }, async () => {
  const cognito = await startCognito();
  onTestFinished(cognito.stop);
  const hosted = await startServer(cognito.settings);
  onTestFinished(() => hosted.remove());
  const { sdk, UserPoolId, ClientId } = cognito;
  await sdk.updateUserPoolClient({ UserPoolId, ClientId, CallbackURLs: [`${hosted.url}/callback`] });

  const page = await open(`${hosted.url}/register`);
  const email = newEmail();
  await press(page, 'Create account');
  await expectText(page, 'Please enter your full name.');
  await page.getByLabel('Full name').fill('Pool User');
  await page.getByLabel('Email').fill(email);
  await page.getByLabel('Password').fill(PASSWORD);
  await press(page, 'Create account');
  await expectText(page, 'Please check your email to confirm your account!');
  await page.getByLabel('Code').fill(COGNITO_CODE);
  await press(page, 'Confirm your email');
  await expectPath(page, '/login');
  await fillSignIn(page, email);

  await eventually(page.getByRole('button', { name: 'Continue' })).toBeDisabled();
  await page.getByLabel('Industry').selectOption('Fashion');
  await press(page, 'Continue');
  await page.getByLabel('City').fill('x'.repeat(101));
  await eventually(page.getByLabel('City')).toHaveAccessibleDescription('This is too long.');
  await page.getByLabel('City').fill('İzmir');
  await page.getByLabel('Country').fill('Türkiye');
  await press(page, 'Back');
  await page.getByRole('switch').click();
  await press(page, 'Continue');
  await eventually(page.getByLabel('City')).toHaveValue('İzmir');
  await eventually(page.getByLabel('Business name')).toBeHidden();
  await press(page, 'Continue');
  await press(page, "Let's Go");
  await expectPath(page, '/welcomePage');

  await page.goto(`${hosted.url}/logout`);
  await press(page, 'Continue with Google');
  await page.getByLabel('Username').fill(email);
  await page.getByLabel('Password').fill(PASSWORD);
  await press(page, 'Sign in');
  await expectPath(page, '/welcomePage');

  await sdk.setUserPoolMfaConfig({
    UserPoolId,
    MfaConfiguration: 'OPTIONAL',
    SoftwareTokenMfaConfiguration: { Enabled: true },
  });
  const secret = await turnOnTwoStep(page);
  await page.goto(`${hosted.url}/logout`);
  await fillSignIn(page, email);
  await enterCode(page, appCode(secret));
  await expectPath(page, '/welcomePage');
});
