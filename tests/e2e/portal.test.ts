// The shell's navigation, and the pages that lead onwards.
import { expect, it, onTestFinished } from 'vitest';
import { eventually, execute, newPage } from '../support/browser';
import { newEmail, shopOwner } from '../support/client';
import { boxGlb } from '../support/models';
import { setUpShops } from '../support/shop';

const shops = setUpShops();
const button = (page, name) => page.getByRole('button', { name, exact: true });
const band = (page, name, quantity) => page.getByRole('radiogroup', { name }).getByRole('radio', { name: quantity });
const pathsOf = (links) => links.evaluateAll((all) => all.map(({ pathname }) => pathname));

it('leads from the welcome tiles and the create cards to a quote', async () => {
  const { page, owner } = await shops.open('/welcomePage');
  const tiles = page.getByRole('tabpanel', { name: 'Home' }).getByRole('link');
  await eventually(tiles).toHaveText([/^Create/, /^Manage/, /^Integrate/, /^Analyse/, 'Read the manual']);
  expect(await pathsOf(tiles)).toEqual(['/createPage', '/manage', '/integration', '/analytics', '/manual/workbench']);
  await tiles.first().click();
  const cards = page.getByRole('tabpanel', { name: 'Create' }).getByRole('link');
  await eventually(cards).toHaveText([/^Upload your own models/, /^Request 3D model creation.*paid service/]);
  await cards.last().click();

  await eventually(button(page, 'Submit')).toBeDisabled();
  await band(page, 'Hard', '50-200').check();
  await button(page, 'Submit').click();
  await eventually(page.getByText('Quote details sent!')).toBeVisible();
  expect(shops.server.mailTo(`${owner.email}\r\nReply-To`)).toContain('Hard products: 50-200');
  await button(page, 'Go to dashboard').click();
  await eventually(page).toHaveURL(/\/welcomePage$/);
  expect(page.faults).toEqual([]);
});

it("takes a visitor's quote in three steps, and keeps what was typed", async () => {
  const page = await newPage(shops.browser);
  const email = newEmail();
  onTestFinished(() => page.context().close());
  await page.goto(`${shops.server.url}/quote`);
  await eventually(button(page, 'Next')).toBeDisabled();
  await band(page, 'Simple', 'None').press('ArrowRight');
  await button(page, 'Next').click();
  await button(page, 'Submit').click();
  await eventually(page.getByRole('alert')).toHaveText(
    ['a first name', 'a last name', 'an email', 'a company', 'a phone'].map((what) => `You must enter ${what}`),
  );
  const details = { 'First name': 'Ada', 'Last name': 'Byron', Email: 'ada@', Company: 'Looms', Phone: '0113' };
  for (const [label, value] of Object.entries(details)) await page.getByLabel(label).fill(value);
  await eventually(page.getByRole('alert')).toHaveText('You must enter a valid email');
  await page.getByLabel('Email').fill(email);
  await button(page, 'Previous').click();
  await eventually(band(page, 'Simple', '1-50')).toBeChecked();
  await button(page, 'Next').click();
  await button(page, 'Submit').click();
  await eventually(page.getByRole('heading', { name: 'Thank you' })).toBeVisible();
  expect(shops.server.mailTo(`${email}\r\nReply-To`)).toContain('Simple products: 1-50');
  await button(page, 'Sign In').click();
  await eventually(page).toHaveURL(/\/login$/);
  expect(page.faults).toEqual([]);
});

it('has the toolbar, the settings menu and the Account group, which only an admin gets', async () => {
  const { page, owner } = await shops.open('/welcomePage');
  const menu = page.getByRole('navigation', { name: 'Main menu' });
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
  await eventually(menu).toContainText(`Test User${owner.email}`);
  await button(menu, 'Account').click();
  await eventually
    .poll(async () => (await pathsOf(menu.getByRole('link'))).slice(-5))
    .toEqual(['/account', '/accountSettings', '/billing', '/automation', '/accountSecurity']);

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

  await page.keyboard.press('Control+k');
  await page.keyboard.type(' CRÉDIT BAL');
  await eventually(page.getByRole('group', { name: 'Go to' }).getByRole('option')).toHaveText(['Credit Balance']);
  await page.keyboard.type('zzz');
  await eventually(page.getByText('No results..')).toBeVisible();

  const member = await shopOwner(shops.server);
  await shops.server.sql(
    `update members set role = 'MEMBER', company_id = '${owner.companyId}' where email = '${member.email}'`,
  );
  const theirs = await shops.page(member, '/billing');
  await button(theirs, 'Settings').click();
  await eventually(theirs.getByRole('menuitem', { name: 'Upgrade' })).toBeVisible();
  await eventually(theirs.getByText('Account', { exact: true })).toHaveCount(0);
  await expect(execute(theirs, 'billing.subscribe')).rejects.toThrow('Your role does not allow this');
  expect(page.faults).toEqual([]);
});

it('keeps every tab of the editor in reach: all in view at 1280 px, mirrored in Arabic, and one panel on a phone', async () => {
  const { page } = await shops.openEditor({ reducedMotion: 'reduce' });
  const tab = (id) => page.locator(`[role=tab][data-panel=${id}]`);
  const outOfView = (tabs) =>
    tabs.evaluateAll((all) =>
      all.flatMap((each) => {
        const { x, y, width, height } = each.getBoundingClientRect();
        return width >= 24 && each.contains(document.elementFromPoint(x + width / 2, y + height / 2))
          ? []
          : [each.ariaLabel];
      }),
    );
  const tabs = page.locator('.lm_tab');
  await eventually.poll(() => tabs.count()).toBeGreaterThan(14);
  await tab('lighting').click();
  await eventually.poll(() => outOfView(tabs)).toEqual([]);

  await execute(page, 'appearance.language', { language: 'ar' });
  await eventually
    .poll(async () => (await tab('shadows').boundingBox()).x < (await tab('lighting').boundingBox()).x)
    .toBe(true);
  await tab('lighting').press('ArrowLeft');
  await eventually(tab('shadows')).toBeFocused();
  await eventually.poll(() => outOfView(tabs)).toEqual([]);

  await page.setViewportSize({ width: 390, height: 800 });
  const shown = page.locator('.dock-panel:visible');
  await eventually(shown).toHaveCount(1);
  await eventually(shown).toHaveId('panel-shadows');
  await execute(page, 'panel.open', { panel: 'details' });
  await eventually.poll(() => outOfView(tab('details').or(tab('viewport')))).toEqual([]);
  await tab('viewport').click();
  await eventually(shown).toHaveId('panel-viewport');
  expect(page.faults).toEqual([]);
});

it('tells of finished and failed jobs, and remembers what was dismissed', async () => {
  const { page, owner } = await shops.open('/welcomePage');
  const rival = await shopOwner(shops.server);
  const list = page.getByRole('dialog', { name: 'Notifications' });
  await page.keyboard.press('Alt+n');
  await eventually(list).toContainText('There are no notifications for now.');
  await page.keyboard.press('Escape');
  await owner.upload({ 'Crate.glb': await boxGlb() });
  const { job } = await owner.upload({ 'Broken.glb': 'not a model' });
  expect((await rival.api('GET', '/notifications')).body.items).toEqual([]);

  await page.reload();
  await button(page, 'Notifications: 2 new').click();
  await eventually(list.getByRole('listitem')).toContainText([
    `An upload could not be converted${job.error}`,
    'Upload convertedCrate',
  ]);
  await button(list, 'Dismiss').first().click();
  await eventually
    .poll(async () => (await owner.api('GET', '/preferences')).body.notifications?.dismissed)
    .toEqual([job.id]);
  await page.reload();
  await button(page, 'Notifications: 1 new').click();
  await button(list, 'Dismiss all').click();
  await eventually(list).toContainText('There are no notifications for now.');
  expect(page.faults).toEqual([]);
});
