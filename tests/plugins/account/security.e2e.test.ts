import { unzipSync } from 'fflate';
import { afterAll, beforeAll, describe, expect, it, onTestFinished } from 'vitest';
import { faultsOf } from '../../support/accessibility';
import { eventually, execute, newPage } from '../../support/browser';
import { ONBOARDING, shopOwner } from '../../support/client';
import { boxGlb } from '../../support/models';
import { download, press } from '../../support/page';
import { setUpShops } from '../../support/shop';
import { startShopSite } from '../../support/shop-site';

const shops = setUpShops();

async function openWithPublishedModel() {
  const owner = await shopOwner(shops.server);
  const { id } = await owner.upload({ 'Crate.glb': await boxGlb() });
  const { viewerUrl } = await owner.publish(id);
  const page = await shops.page(owner, '/accountSecurity');
  return { id, viewerUrl, page };
}

describe('the sites that may frame the viewer', { tags: 'long' }, () => {
  let listed;
  let other;
  beforeAll(async () => {
    listed = await startShopSite();
    other = await startShopSite();
  });
  afterAll(() => Promise.all([listed.close(), other.close()]));

  async function frames(site, url) {
    const visitor = await newPage(shops.browser);
    onTestFinished(() => visitor.context().close());
    // The viewer's code is not needed to see whether the frame is allowed.
    await visitor.route('**/sdk/**', (route) => route.abort());
    await visitor.goto(site.page(`<iframe src="${url}"></iframe>`));
    return visitor.frames()[1].url().startsWith(shops.server.url);
  }

  it('are all sites by default, though none may frame the workbench', async () => {
    const { page, viewerUrl } = await openWithPublishedModel();
    await eventually(page.getByText('Any site may frame your viewer')).toBeVisible();
    expect([await frames(other, viewerUrl), await frames(other, `${shops.server.url}/login`)]).toEqual([true, false]);
  });

  it('must be domains', async () => {
    const { page } = await shops.open('/accountSecurity');
    const field = page.getByRole('textbox', { name: 'Domain' });
    await field.fill('my shop');
    await press(page, 'Add domain');
    await eventually(field).toHaveAccessibleDescription(/must enter a domain/);
  });

  it('are only those in the list once it has any', async () => {
    const { page, viewerUrl } = await openWithPublishedModel();
    const field = page.getByRole('textbox', { name: 'Domain' });
    await field.fill(`${listed.url}/chairs, *.Example.com`);
    await press(page, 'Add domain');
    await eventually(page.getByRole('button', { name: 'Remove *.example.com' })).toBeVisible();
    expect([await frames(listed, viewerUrl), await frames(other, viewerUrl)]).toEqual([true, false]);
    expect(await execute(page, 'account.removeDomain', { domain: '*.example.com' })).toEqual({
      domains: [new URL(listed.url).host],
    });
  });
});

it("exports the company's data", { tags: 'long' }, async () => {
  const { page, id } = await openWithPublishedModel();
  const { bytes } = await download(page, () => press(page, 'Export all data'));
  expect(Object.keys(unzipSync(bytes))).toContain(`uploads/Crate ${id}/Crate.glb`);
});

it('deletes the company once its name is typed and the user confirms', { tags: 'long' }, async () => {
  const { page, viewerUrl } = await openWithPublishedModel();
  await eventually(page.getByRole('button', { name: 'Delete company' })).toBeDisabled();
  await page.getByLabel('Company name').fill(ONBOARDING.name);
  expect(await faultsOf(page)).toEqual([]);
  await press(page, 'Delete company');
  await press(page, 'Cancel');
  expect((await fetch(viewerUrl)).status).toBe(200);
  await press(page, 'Delete company');
  await press(page, 'Delete');
  await page.waitForURL('**/login');
  expect((await fetch(viewerUrl)).status).toBe(404);
});
