import { afterAll, expect, it } from 'vitest';
import { eventually } from '../../support/browser';
import { apiOf, shopOwner } from '../../support/client';
import { startHttps } from '../../support/https';
import { boxGlb } from '../../support/models';
import { press } from '../../support/page';
import { setUpShops } from '../../support/shop';

let receiver;
const shops = setUpShops(async () => {
  receiver = await startHttps((_request, response) => response.writeHead(204).end());
  return receiver.settings;
});
afterAll(() => receiver.close());

it('shows a webhook’s new delivery on a page that is already open, and refuses an address that is invalid', async () => {
  const owner = await shopOwner(shops.server);
  const { id } = await owner.upload({ 'Crate.glb': await boxGlb() });
  await owner.api('POST', '/webhook', { url: receiver.url, events: ['model.deleted'] });
  const page = await shops.page(owner, '/automation');
  await eventually(page.getByText(receiver.url)).toBeVisible();

  await owner.api('DELETE', `/model/${id}/ALL`);
  await eventually(page.getByRole('list', { name: 'Latest deliveries' })).toContainText(
    /Delivered\s*model\.deleted Crate/,
  );

  await page.getByLabel('Address of the new webhook').fill('no address');
  await press(page, 'Add webhook');
  await eventually(page.getByLabel('Address of the new webhook')).toHaveAttribute('aria-invalid', 'true');
  expect(page.faults).toEqual([]);
});

it('creates an API key, which works until it is revoked', async () => {
  const { page } = await shops.open('/automation');
  await page.getByLabel('Name of the new key').fill('Nightly');
  await press(page, 'Create key');
  const key = await page.getByLabel('Your new key').inputValue();
  const statusOf = async () => (await apiOf(shops.server, key)('GET', '/caller')).status;
  expect(await statusOf()).toBe(200);
  await press(page, 'Revoke key');
  await press(page.getByRole('alertdialog'), 'Revoke key');
  await eventually.poll(statusOf).toBe(401);
});
