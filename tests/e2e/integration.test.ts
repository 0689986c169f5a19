import { once } from 'node:events';
import { createServer } from 'node:http';
import { expect, it, onTestFinished } from 'vitest';
import { eventually, execute, newPage, pixelsOf } from '../support/browser';
import { shopOwner } from '../support/client';
import { boxGlb } from '../support/models';
import { setUpShops } from '../support/shop';

const shops = setUpShops();

const button = (within, name) => within.getByRole('button', { name, exact: true });
const backgroundOf = async (locator) => {
  const pixels = await pixelsOf(locator);
  return pixels.at(6, pixels.height >> 1);
};

/** A shop's page on another origin. */
async function pasteIntoShop(html) {
  const site = createServer((_, response) =>
    response.setHeader('content-type', 'text/html').end(`<!doctype html>${html}`),
  );
  await once(site.listen(0, '127.0.0.1'), 'listening');
  const page = await newPage(shops.browser, { viewport: { width: 360, height: 800 } });
  onTestFinished(async () => {
    await page.context().close();
    site.close();
  });
  await page.goto(`http://127.0.0.1:${site.address().port}`);
  return page;
}

it('themes the viewer beside a live preview, and gives snippets that work on another site', async () => {
  const owner = await shopOwner(shops.server);
  const { id } = await owner.upload({ 'box.glb': await boxGlb() }, { name: 'Oak "<b>" crate' });
  const page = await shops.page(owner, '/integration', { permissions: ['clipboard-read', 'clipboard-write'] });
  await page.getByRole('tab', { name: 'JS SDK' }).click();
  await eventually(page.getByText('No model is published yet')).toBeVisible();
  await owner.publish(id);
  await execute(page, 'navigation.go', { path: '/integration' });
  const events = [];
  page.on('request', (request) => request.url().includes('/api/events') && events.push(request.url()));
  const copied = async () => {
    await button(page, 'Copy').click();
    await eventually(page.getByText('Snippet copied to clipboard!')).toBeVisible();
    return page.evaluate(() => navigator.clipboard.readText());
  };

  await eventually(page.getByRole('tablist').filter({ hasText: 'iFrame' }).getByRole('tab')).toHaveText([
    /Shopify.*Pro/,
    /JS SDK.*Pro/,
    /iFrame/,
    /Other platforms/,
  ]);
  const preview = page.getByRole('figure', { name: 'Live preview' });
  await page.getByRole('checkbox', { name: 'AR', exact: true }).uncheck();
  await eventually(preview.locator('plinth-viewer')).toHaveAttribute('hide', 'ar');
  await eventually(preview.locator('canvas').first()).toBeVisible();
  const element = await copied();
  await page.getByRole('tab', { name: 'iFrame' }).click();
  await page.getByRole('checkbox', { name: 'AR', exact: true }).check();
  await page.getByLabel('Shape').selectOption('1:1');
  await eventually(preview.locator('iframe').contentFrame().locator('canvas').first()).toBeVisible();
  const frame = await copied();

  await execute(page, 'options.open');
  const themed = page.getByRole('group', { name: 'Live preview' }).locator('plinth-viewer');
  await page.getByRole('textbox', { name: 'Value of Background' }).fill('#FFE0C0');
  await page.getByRole('slider', { name: 'Height' }).press('End');
  await eventually.poll(() => backgroundOf(themed)).toEqual([0xff, 0xe0, 0xc0]);
  expect((await owner.api('GET', `/companySetting/${owner.companyId}`)).body.backgroundColor).toBe('#ffffff');
  await page.getByLabel('Viewer address').fill('not an address');
  await button(page, 'Update').click();
  await eventually(page.getByText('Visualiser configuration is updated!')).toBeVisible();
  await eventually(page.getByLabel('Viewer address')).toHaveAttribute('aria-invalid', 'true');

  await execute(page, 'integration.checkSetUp');
  const verdicts = page.getByRole('dialog', { name: 'Check my set-up' }).getByRole('listitem');
  await eventually(verdicts.filter({ has: page.getByRole('img', { name: 'Failed' }) })).toHaveText([
    /PLINTH_PUBLIC_URL/,
    /only over HTTPS/,
  ]);
  await eventually(verdicts.last()).toContainText('reaches nobody. Set SMTP_URL');
  expect([events, page.faults]).toEqual([[], []]);
  await page.close();

  const shop = await pasteIntoShop(element + frame);
  const viewer = shop.locator('plinth-viewer');
  const framed = shop.getByTitle('Oak "<b>" crate');
  for (const inside of [viewer, framed.contentFrame()])
    await eventually(inside.locator('canvas').first()).toBeVisible();
  for (const each of [viewer, framed]) await eventually.poll(() => backgroundOf(each)).toEqual([0xff, 0xe0, 0xc0]);
  expect(await framed.boundingBox()).toMatchObject({ width: 344, height: 344 });
  const AR = { name: /\bAR\b|your space/ };
  expect((await framed.contentFrame().getByRole('button', AR).boundingBox()).height).toBe(64);
  await eventually(viewer.getByRole('button', AR)).toHaveCount(0);
  expect(shop.faults).toEqual([]);
});
