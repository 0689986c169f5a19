// A page that stays open, and is neither reloaded nor focused again, learns of what happens elsewhere.
import { afterAll, beforeAll, expect, it, onTestFinished } from 'vitest';
import { eventually, execute, launchBrowser, signedInPage } from '../support/browser';
import { shopOwner } from '../support/client';
import { colleague } from '../support/identity';
import { boxGlb } from '../support/models';
import { startServer } from '../support/server';
import { merchantOf, paidCredits, smallPhoto } from '../support/shopify/merchant';
import { startShopify } from '../support/shopify/stand-in';

let server;
let shopify;
let browser;
beforeAll(async () => {
  shopify = await startShopify();
  [server, browser] = await Promise.all([
    startServer({ ...shopify.settings, ...paidCredits(shopify, 700) }),
    launchBrowser(),
  ]);
});
afterAll(() => Promise.all([server.remove(), browser.close(), shopify.close()]));

async function open(user, path) {
  const page = await signedInPage(browser, server, user, path);
  onTestFinished(() => page.context().close());
  return page;
}

async function merchantWithRug() {
  const store = shopify.open();
  const merchant = await merchantOf(server, store);
  store.add('Kilim', { photo: await smallPhoto(), productType: 'Rug', sizes: { '160x230': 'KIL' } });
  await merchant.setUp();
  await merchant.connect();
  return merchant;
}

it('shows the credits that a sync spent', async () => {
  const merchant = await merchantWithRug();
  const page = await open(merchant, '/creditBalance');
  const entries = page.getByRole('table').getByRole('row');
  await eventually(entries).toHaveCount(2);

  await merchant.sync();
  const { credits } = await merchant.store();
  expect(credits).toBeLessThan(700);
  await eventually(page.getByRole('tabpanel').getByRole('status')).toContainText(`${credits} Enough`);
  await eventually(entries.nth(1)).toContainText('Kilim');
  expect(page.faults).toEqual([]);
});

it('lists a layout that a colleague shared', async () => {
  const owner = await shopOwner(server);
  const page = await open(owner, '/manage');
  const other = await open(await colleague(server, owner, 'MEMBER'), '/manage');
  await page.getByRole('button', { name: /^Layout/ }).click();
  const shared = page.getByRole('menuitemradio', { name: 'Photo desk' });
  await eventually(page.getByRole('menuitemradio').first()).toBeVisible();
  await eventually(shared).toHaveCount(0);

  await execute(other, 'layouts.save', { name: 'Photo desk', shared: true });
  await eventually(shared).toBeVisible();
  expect(page.faults).toEqual([]);
});

it('shows the open model as a draft once a colleague unpublished it', async () => {
  const owner = await shopOwner(server);
  const { id } = await owner.upload({ 'Crate.glb': await boxGlb() });
  await owner.publish(id);
  const page = await open(owner, `/editor/glb/${id}/0/false`);
  await execute(page, 'panel.open', { panel: 'releases' });
  const unpublish = page.locator('#panel-releases').getByRole('button', { name: 'Unpublish' });
  await eventually(unpublish).toBeVisible();

  await owner.api('POST', `/model/${id}/unpublish`);
  await eventually(unpublish).toHaveCount(0);
  await eventually(page.getByRole('banner')).toContainText('Draft');
});

it('keeps a form in its place when a poll fails', async () => {
  const page = await open(await shopOwner(server), '/automation');
  const field = page.getByRole('tabpanel').getByRole('textbox').first();
  await field.fill('Shop');
  const before = await field.boundingBox();

  await page.route('**/api/**', (route) => route.abort());
  await eventually(page.getByRole('tabpanel').getByRole('alert')).toBeInViewport();
  expect([await field.boundingBox(), await field.inputValue()]).toEqual([before, 'Shop']);
});

it('does not take a price that only the palette fetched for one that the user agreed to', async () => {
  const merchant = await merchantWithRug();
  await merchant.sync({ preview: true });
  const page = await open(merchant, '/manage');
  const fetched = page.waitForResponse(/\/shopify$/);
  await page.keyboard.press('Control+k');
  await page.keyboard.type('sync');
  await fetched;
  await page.keyboard.press('Escape');

  expect(await execute(page, 'shopify.sync')).toMatchObject({ state: 'previewed' });
  expect(await merchant.ledger()).toEqual([]);
});
