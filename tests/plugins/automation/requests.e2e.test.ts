// When the batch dialog and the automation page ask the server, and how often.
import { afterAll, expect, it } from 'vitest';
import { countModels } from '../../../src/contracts/api/library';
import { listMacros } from '../../../src/plugins/macros/contract/endpoints';
import { macroOf } from '../../support/batches';
import { eventually } from '../../support/browser';
import { shopOwner } from '../../support/client';
import { startHttps } from '../../support/https';
import { boxGlb } from '../../support/models';
import { setUpShops } from '../../support/shop';

let receiver;
const shops = setUpShops(async () => {
  receiver = await startHttps((_request, response) => response.writeHead(204).end());
  return receiver.settings;
});
afterAll(() => receiver.close());

it('asks once for the macros and once for the count when Batch edit first opens', async () => {
  const owner = await shopOwner(shops.server);
  await owner.upload({ 'Crate.glb': await boxGlb() });
  await owner.api('POST', '/macro', { macro: macroOf(['shadows.toggle'], { name: 'Shade' }) });
  const page = await shops.page(owner, '/manage');
  await eventually(page.getByRole('listitem', { name: 'Crate' })).toBeVisible();
  const requested = [];
  page.on('request', (request) => requested.push(new URL(request.url()).pathname));

  await page.getByRole('button', { name: 'Batch edit…', exact: true }).click();
  const dialog = page.getByRole('dialog', { name: 'Batch edit' });
  await eventually(dialog.getByRole('radio', { name: 'Every model (1)' })).toBeChecked();
  await eventually(dialog.getByRole('option', { name: 'Shade' })).toBeAttached();

  const callsOf = ({ path }) => requested.filter((each) => each === `/api${path.replace(/:\w+/, owner.companyId)}`);
  expect([listMacros, countModels].map((endpoint) => callsOf(endpoint).length)).toEqual([1, 1]);
  expect(page.faults).toEqual([]);
});

it('shows a webhook’s new delivery on a page that is already open', async () => {
  const owner = await shopOwner(shops.server);
  const { id } = await owner.upload({ 'Crate.glb': await boxGlb() });
  await owner.api('POST', '/webhook', { url: receiver.url, events: ['model.deleted'] });
  const page = await shops.page(owner, '/automation');
  await eventually(page.getByText(receiver.url)).toBeVisible();

  await owner.api('DELETE', `/model/${id}/ALL`);
  await eventually(page.getByRole('list', { name: 'Latest deliveries' })).toContainText(
    /Delivered\s*model\.deleted Crate/,
  );
  expect(page.faults).toEqual([]);
});
