import { expect, it, onTestFinished } from 'vitest';
import { eventually, execute } from '../../support/browser';
import { shopOwner } from '../../support/client';
import { backgroundOf } from '../../support/editing';
import { boxGlb } from '../../support/models';
import { button, CLIPBOARD, recordRequests, signedOutPage } from '../../support/page';
import { setUpShops } from '../../support/shop';
import { startShopSite } from '../../support/shop-site';

const shops = setUpShops();

const PEACH = [0xff, 0xe0, 0xc0];

/** Opens the page for a company with one published model. The test fails if a preview counts a view. */
async function openWithModel() {
  const owner = await shopOwner(shops.server);
  const { id } = await owner.upload({ 'box.glb': await boxGlb() }, { name: 'Oak "<b>" crate' });
  await owner.publish(id);
  const page = await shops.page(owner, '/integration', CLIPBOARD);
  const events = recordRequests(page, '/api/events');
  onTestFinished(() => expect(events).toEqual([]));
  return { owner, page };
}

async function copySnippet(page) {
  await button(page, 'Copy').click();
  await eventually(page.getByText('Snippet copied to clipboard!')).toBeVisible();
  return page.evaluate(() => navigator.clipboard.readText());
}

async function pasteIntoShop(html) {
  const site = await startShopSite();
  onTestFinished(() => site.close());
  const url = site.add('/product', 'text/html', `<!doctype html>${html}`);
  return signedOutPage(shops.browser, url, { viewport: { width: 360, height: 800 } });
}

async function chooseTheme(page) {
  await execute(page, 'options.open');
  await page.getByRole('textbox', { name: 'Value of Background' }).fill('#FFE0C0');
  await page.getByRole('slider', { name: 'Height' }).press('End');
}

it('lists the ways to integrate', async () => {
  const { page } = await shops.open('/integration');
  await eventually(page.getByRole('tablist').filter({ hasText: 'iFrame' }).getByRole('tab')).toHaveText([
    /Shopify.*Pro/,
    /JS SDK.*Pro/,
    /iFrame/,
    /Other platforms/,
  ]);
});

it('says when no model is published, and shows one that is published later', async () => {
  const owner = await shopOwner(shops.server);
  const { id } = await owner.upload({ 'box.glb': await boxGlb() }, { name: 'Oak "<b>" crate' });
  const page = await shops.page(owner, '/integration');
  await page.getByRole('tab', { name: 'JS SDK' }).click();
  await eventually(page.getByText('No model is published yet')).toBeVisible();
  await owner.publish(id);
  await execute(page, 'navigation.go', { path: '/integration' });
  await eventually(page.getByRole('figure', { name: 'Live preview' }).locator('plinth-viewer')).toHaveAttribute(
    'model',
    id,
  );
});

it('previews a theme before it is saved', async () => {
  const { owner, page } = await openWithModel();
  await chooseTheme(page);
  const themed = page.getByRole('group', { name: 'Live preview' }).locator('plinth-viewer');
  await eventually.poll(() => backgroundOf(themed)).toEqual(PEACH);
  expect((await owner.api('GET', `/companySetting/${owner.companyId}`)).body.backgroundColor).toBe('#ffffff');
});

it('saves the theme, and marks a viewer address that is invalid', async () => {
  const { owner, page } = await openWithModel();
  await chooseTheme(page);
  await page.getByLabel('Viewer address').fill('not an address');
  await page.keyboard.press('Enter');
  await eventually(page.getByLabel('Viewer address')).toHaveAttribute('aria-invalid', 'true');
  await button(page, 'Update').click();
  await eventually(page.getByText('Viewer address: Enter an address such as')).toBeVisible();
  expect((await owner.api('GET', `/companySetting/${owner.companyId}`)).body.backgroundColor).toMatch(/ffe0c0/i);
});

it('checks the set-up, and names the settings that are missing', async () => {
  const { page } = await openWithModel();
  await execute(page, 'integration.checkSetUp');
  const verdicts = page.getByRole('dialog', { name: 'Check my set-up' }).getByRole('listitem');
  await eventually(verdicts.filter({ has: page.getByRole('img', { name: 'Failed' }) })).toHaveText([
    /PLINTH_PUBLIC_URL/,
    /only over HTTPS/,
  ]);
  await eventually(verdicts.last()).toContainText('reaches nobody. Set SMTP_URL');
});

it('gives snippets that show the themed viewer on another site, as previewed', async () => {
  const { page } = await openWithModel();
  await page.getByRole('tab', { name: 'JS SDK' }).click();
  const preview = page.getByRole('figure', { name: 'Live preview' });
  await page.getByRole('checkbox', { name: 'AR', exact: true }).uncheck();
  await eventually(preview.locator('plinth-viewer')).toHaveAttribute('hide', 'ar');
  await eventually(preview.locator('canvas').first()).toBeVisible();
  const element = await copySnippet(page);
  await page.getByRole('tab', { name: 'iFrame' }).click();
  await page.getByRole('checkbox', { name: 'AR', exact: true }).check();
  await page.getByLabel('Shape').selectOption('1:1');
  await eventually(preview.locator('iframe').contentFrame().locator('canvas').first()).toBeVisible();
  const frame = await copySnippet(page);
  await chooseTheme(page);
  await button(page, 'Update').click();
  await eventually(page.getByText('Visualiser configuration is updated!')).toBeVisible();
  await page.close();

  const shop = await pasteIntoShop(element + frame);
  const viewer = shop.locator('plinth-viewer');
  const framed = shop.getByTitle('Oak "<b>" crate');
  for (const inside of [viewer, framed.contentFrame()])
    await eventually(inside.locator('canvas').first()).toBeVisible();
  for (const each of [viewer, framed]) await eventually.poll(() => backgroundOf(each)).toEqual(PEACH);
  expect(await framed.boundingBox()).toMatchObject({ width: 344, height: 344 });
  const AR = { name: /\bAR\b|your space/ };
  expect((await framed.contentFrame().getByRole('button', AR).boundingBox()).height).toBe(64);
  await eventually(viewer.getByRole('button', AR)).toHaveCount(0);
});
