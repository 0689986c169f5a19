import { expect, it } from 'vitest';
import { eventually, execute, fillSignIn } from '../support/browser';
import { confirmedUser } from '../support/client';
import { setUpShops } from '../support/shop';

const shops = setUpShops();
const at = (path) => shops.server.url + path;

it('sends a stranger to sign in, and checks the form as it changes', async () => {
  const page = await shops.signedOut('/');
  await eventually(page).toHaveURL(at('/login'));
  await page.getByLabel('Email').fill('nobody');
  await page.getByLabel('Password').fill('abc');
  await eventually(page.getByText('You must enter a valid email')).toBeVisible();
  await eventually(page.getByText('Password is too short - should be 4 chars minimum.')).toBeVisible();
});

it('shows why a sign-in failed', async () => {
  const page = await shops.signedOut('/login');
  await fillSignIn(page, 'nobody@example.com');
  await eventually(page.getByRole('alert')).toHaveText('Incorrect username or password.');
});

it('refuses a wrong confirmation link', async () => {
  const page = await shops.signedOut('/confirm-user/nobody/123456');
  await eventually(page.getByRole('alert')).toContainText('Invalid verification code');
});

it('says that an unknown page is not found', async () => {
  const page = await shops.signedOut('/no/such/page');
  await eventually(page).toHaveURL(at('/pages/errors/error-404'));
  await eventually(page.getByRole('heading')).toHaveText('Page not found');
});

it('keeps a user without a company at onboarding', async () => {
  const page = await shops.signedOut('/manage');
  await fillSignIn(page, (await confirmedUser(shops.server)).email);
  await eventually(page).toHaveURL(at('/onboarding'));
});

it('follows back, forward and tabs', async () => {
  const { page } = await shops.open('/manage');
  const selected = page.getByRole('tab', { selected: true });
  await eventually(page.getByText('No models yet')).toBeVisible();
  await page.getByRole('navigation').getByRole('link', { name: 'Create' }).click();
  await eventually(selected).toHaveText('Create');
  await page.goBack();
  await eventually(selected).toHaveText('Library');
  await page.goForward();
  await eventually(selected).toHaveText('Create');
  await page.getByRole('tab', { name: 'Library' }).click();
  await eventually(page).toHaveURL(at('/manage'));
});

it('keeps a signed-in user away from signing in and onboarding', async () => {
  const { page } = await shops.open('/manage');
  for (const path of ['/login', '/onboarding']) {
    await page.goto(at(path));
    await eventually(page).toHaveURL(at('/welcomePage'));
  }
});

it('asks to sign in again after signing out', async () => {
  const { page } = await shops.open('/manage');
  await page.goto(at('/logout'));
  await eventually(page).toHaveURL(at('/login'));
  await page.goto(at('/manage'));
  await eventually(page).toHaveURL(at('/login'));
});

it('keeps a read-only user out of the upload page', async () => {
  const { page, owner } = await shops.open('/welcomePage');
  await shops.server.sql(`update members set role = 'READ ONLY' where email = '${owner.email}'`);
  await page.getByRole('navigation').getByRole('button', { name: 'Sign Out' }).click();
  await fillSignIn(page, owner.email);
  await page.waitForURL(at('/welcomePage'));
  await page.goto(at('/uploadPage'));
  await eventually(page).toHaveURL(at('/welcomePage'));
  await expect(execute(page, 'upload.sample')).rejects.toThrow('Your role does not allow this');
});
