import { readFileSync } from 'node:fs';
import { unzipSync } from 'fflate';
import { expect, it, onTestFinished } from 'vitest';
import { faultsOf } from '../support/accessibility';
import { eventually, execute, newPage } from '../support/browser';
import { ONBOARDING, shopOwner } from '../support/client';
import { boxGlb } from '../support/models';
import { setUpShops } from '../support/shop';
import { startShopSite } from '../support/shop-site';

const shops = setUpShops();

it('lists the sites that may frame the viewer, exports the company and deletes it', { tags: 'long' }, async () => {
  const owner = await shopOwner(shops.server);
  const { id } = await owner.upload({ 'Crate.glb': await boxGlb() });
  const { viewerUrl } = await owner.publish(id);
  const page = await shops.page(owner, '/accountSecurity');
  const press = (name) => page.getByRole('button', { name, exact: true }).click();
  const field = page.getByRole('textbox', { name: 'Domain' });

  const listed = await startShopSite();
  const other = await startShopSite();
  const visitor = await newPage(shops.browser);
  onTestFinished(() => Promise.all([listed.close(), other.close(), visitor.context().close()]));
  // Whether the page is let in shows without its 3D.
  await visitor.route('**/sdk/**', (route) => route.abort());
  async function frames(site, url) {
    await visitor.goto(site.page(`<iframe src="${url}"></iframe>`));
    return visitor.frames()[1].url().startsWith(shops.server.url);
  }
  await eventually(page.getByText('Any site may frame your viewer')).toBeVisible();
  expect([await frames(other, viewerUrl), await frames(other, `${shops.server.url}/login`)]).toEqual([true, false]);

  await field.fill('my shop');
  await press('Add domain');
  await eventually(field).toHaveAccessibleDescription(/must enter a domain/);
  await field.fill(`${listed.url}/chairs, *.Example.com`);
  await press('Add domain');
  await eventually(page.getByRole('button', { name: 'Remove *.example.com' })).toBeVisible();
  expect([await frames(listed, viewerUrl), await frames(other, viewerUrl)]).toEqual([true, false]);
  expect(await execute(page, 'account.removeDomain', { domain: '*.example.com' })).toEqual({
    domains: [new URL(listed.url).host],
  });

  const [download] = await Promise.all([page.waitForEvent('download'), press('Export all data')]);
  expect(Object.keys(unzipSync(readFileSync(await download.path())))).toContain(`uploads/Crate ${id}/Crate.glb`);

  await eventually(page.getByRole('button', { name: 'Delete company' })).toBeDisabled();
  await page.getByLabel('Company name').fill(ONBOARDING.name);
  expect(await faultsOf(page)).toEqual([]);
  await press('Delete company');
  await press('Cancel');
  expect((await fetch(viewerUrl)).status).toBe(200);
  await press('Delete company');
  await press('Delete');
  await page.waitForURL('**/login');
  expect([(await fetch(viewerUrl)).status, page.faults]).toEqual([404, []]);
});
