// The shell's navigation, the quote forms and the notifications.
import { describe, expect, it } from 'vitest';
import { macroOf, runBatch } from '../support/batches';
import { eventually, execute } from '../support/browser';
import { apiOf, newEmail, shopOwner } from '../support/client';
import { boxGlb } from '../support/models';
import { button } from '../support/page';
import { setUpShops } from '../support/shop';

const shops = setUpShops();
const band = (page, name, quantity) => page.getByRole('radiogroup', { name }).getByRole('radio', { name: quantity });
const pathsOf = (links) => links.evaluateAll((all) => all.map(({ pathname }) => pathname));

it('leads from the welcome tiles through the create cards to the quote form', async () => {
  const { page } = await shops.open('/welcomePage');
  const tiles = page.getByRole('tabpanel', { name: 'Home' }).getByRole('link');
  await eventually(tiles).toHaveText([/^Create/, /^Manage/, /^Integrate/, /^Analyse/, 'Read the manual']);
  expect(await pathsOf(tiles)).toEqual([
    '/createPage',
    '/manage',
    '/integration',
    '/analytics',
    '/manual/first-product',
  ]);
  await tiles.first().click();
  const cards = page.getByRole('tabpanel', { name: 'Create' }).getByRole('link');
  await eventually(cards).toHaveText([
    /^Upload your own models/,
    /^Request 3D model creation.*paid service/,
    'Many at once',
  ]);
  await cards.nth(1).click();
  await eventually(button(page, 'Submit')).toBeDisabled();
});

describe('a quote', () => {
  it('is requested by a signed-in user in one step', async () => {
    const { page, owner } = await shops.open('/createPage');
    await page.getByRole('link', { name: /^Request 3D model creation/ }).click();
    await band(page, 'Hard', '50-200').check();
    await button(page, 'Submit').click();
    await eventually(page.getByText('Quote details sent!')).toBeVisible();
    expect(shops.server.mailTo(`${owner.email}\r\nReply-To`)).toContain('Hard products: 50-200');
    await button(page, 'Go to dashboard').click();
    await eventually(page).toHaveURL(/\/welcomePage$/);
  });

  async function openContactStep() {
    const page = await shops.signedOut('/quote');
    await eventually(button(page, 'Next')).toBeDisabled();
    await band(page, 'Simple', 'None').press('ArrowRight');
    await button(page, 'Next').click();
    return page;
  }

  async function fillContact(page, email) {
    const details = { 'First name': 'Ada', 'Last name': 'Byron', Email: email, Company: 'Looms', Phone: '0113' };
    for (const [label, value] of Object.entries(details)) await page.getByLabel(label).fill(value);
  }

  it("needs a visitor's contact details", async () => {
    const page = await openContactStep();
    // So that in Arabic, a number keeps its plus sign first and a long Latin name its start.
    await eventually(page.getByLabel('Phone')).toHaveAttribute('dir', 'ltr');
    await eventually(page.getByLabel('Company')).toHaveAttribute('dir', 'auto');
    await button(page, 'Submit').click();
    await eventually(page.getByRole('alert')).toHaveText(
      ['a first name', 'a last name', 'an email', 'a company', 'a phone'].map((what) => `You must enter ${what}`),
    );
    await fillContact(page, 'ada@');
    await eventually(page.getByRole('alert')).toHaveText('You must enter a valid email');
    await page.getByLabel('Phone').fill('call me');
    await eventually(page.getByLabel('Phone')).toHaveAccessibleDescription('You must enter a valid phone number');
  });

  it('is requested by a visitor in steps that keep what was typed', async () => {
    const page = await openContactStep();
    const email = newEmail();
    await fillContact(page, email);
    await button(page, 'Previous').click();
    await eventually(band(page, 'Simple', '1-50')).toBeChecked();
    await button(page, 'Next').click();
    await button(page, 'Submit').click();
    await eventually(page.getByRole('heading', { name: 'Thank you' })).toBeVisible();
    expect(shops.server.mailTo(`${email}\r\nReply-To`)).toContain('Simple products: 1-50');
    await button(page, 'Sign In').click();
    await eventually(page).toHaveURL(/\/login$/);
  });
});

describe('the shell', () => {
  it('leads to the main pages from its toolbar', async () => {
    const { page } = await shops.open('/welcomePage');
    const toolbar = page.getByRole('banner').first();
    for (const [name, path] of Object.entries({
      Manage: 'manage',
      Integrate: 'integration',
      Analytics: 'analytics',
      Create: 'createPage',
    })) {
      await button(toolbar, name).click();
      await eventually(page).toHaveURL(`${shops.server.url}/${path}`);
    }
  });

  it('shows an admin the user and the Account group in its menu', async () => {
    const { page, owner } = await shops.open('/welcomePage');
    const menu = page.getByRole('navigation', { name: 'Main menu' });
    await eventually(menu).toContainText(`Test User${owner.email}`);
    await button(menu, 'Account').click();
    await eventually
      .poll(async () => (await pathsOf(menu.getByRole('link'))).slice(-5))
      .toEqual(['/account', '/accountSettings', '/billing', '/automation', '/accountSecurity']);
  });

  it('leads to the account pages from its settings menu', async () => {
    const { page } = await shops.open('/welcomePage');
    const toolbar = page.getByRole('banner').first();
    await button(toolbar, 'Settings').click();
    await eventually(page.getByRole('menuitem')).toContainText(['Account', 'Upgrade', /Sign out/i]);
    await page.getByRole('menuitem', { name: 'Upgrade' }).click();
    await eventually(page.getByText('Payments are not set up on this server.')).toBeVisible();
    await eventually(page.getByRole('navigation', { name: /^Account pages/ }).getByRole('link')).toHaveText([
      'General',
      'Access and Collaboration',
      'Billing and Subscriptions',
      'Credit Balance',
      'Automation',
      'Security and data',
    ]);
  });

  it('hides the Account group from a member', async () => {
    const owner = await shopOwner(shops.server);
    const member = await shopOwner(shops.server);
    await shops.server.sql(
      `update members set role = 'MEMBER', company_id = '${owner.companyId}' where email = '${member.email}'`,
    );
    const theirs = await shops.page(member, '/billing');
    await button(theirs, 'Settings').click();
    await eventually(theirs.getByRole('menuitem', { name: 'Upgrade' })).toBeVisible();
    await eventually(theirs.getByText('Account', { exact: true })).toHaveCount(0);
    await expect(execute(theirs, 'billing.subscribe')).rejects.toThrow('Your role does not allow this');
  });
});

describe('notifications', () => {
  const listOf = (page) => page.getByRole('dialog', { name: 'Notifications' });

  async function openAfterTwoUploads() {
    const owner = await shopOwner(shops.server);
    await owner.upload({ 'Crate.glb': await boxGlb() });
    const { job } = await owner.upload({ 'Broken.glb': 'not a model' });
    const page = await shops.page(owner, '/welcomePage');
    await button(page, 'Notifications: 2 new').click();
    return { owner, job, page, list: listOf(page) };
  }

  it('open by key, and are empty at first', async () => {
    const { page } = await shops.open('/welcomePage');
    const list = page.getByRole('dialog', { name: 'Notifications' });
    await page.keyboard.press('Alt+n');
    await eventually(list).toContainText('There are no notifications for now.');
  });

  it('list finished and failed jobs, for their own company only', async () => {
    const { job, list } = await openAfterTwoUploads();
    await eventually(list.getByRole('listitem')).toContainText([
      `An upload could not be converted${job.error}`,
      'Upload convertedCrate',
    ]);
    const rival = await shopOwner(shops.server);
    expect((await rival.api('GET', '/notifications')).body.items).toEqual([]);
  });

  it('tell of a batch that has ended, say who started it, and lead to its results', async () => {
    const owner = await shopOwner(shops.server);
    const { id } = await owner.upload({ 'Crate.glb': await boxGlb() });
    const { key } = (await owner.api('POST', '/api-key', { name: 'Nightly', scopes: ['write'] })).body;
    await runBatch({ api: apiOf(shops.server, key) }, { macro: macroOf(['shadows.toggle']), models: [id] });
    const page = await shops.page(owner, '/welcomePage');
    await button(page, 'Notifications: 2 new').click();
    await eventually(listOf(page).getByRole('listitem').first()).toContainText(/Changed: 1\..*API key “Nightly”/);
    await button(listOf(page), 'The batch “Test” has ended').click();
    await eventually(page.getByRole('dialog')).toContainText('Crate');
  });

  it('stay dismissed after a reload', async () => {
    const { owner, job, page, list } = await openAfterTwoUploads();
    await button(list, 'Dismiss').first().click();
    await eventually
      .poll(async () => (await owner.api('GET', '/preferences')).body.notifications?.dismissed)
      .toEqual([job.id]);
    await page.reload();
    await button(page, 'Notifications: 1 new').click();
    await button(list, 'Dismiss all').click();
    await eventually(list).toContainText('There are no notifications for now.');
  });
});
