import { expect, it } from 'vitest';
import { EventCounter } from '../../../src/plugins/analytics/server/counter';
import { faultsOf } from '../../support/accessibility';
import { eventually, execute } from '../../support/browser';
import { copyModel } from '../../support/catalogue';
import { shopOwner } from '../../support/client';
import { databaseOf } from '../../support/database';
import { boxGlb } from '../../support/models';
import { download, press } from '../../support/page';
import { setUpShops } from '../../support/shop';

const shops = setUpShops();

/** In Kathmandu: 1,200 views and 300 in AR on 1 March, one for each of 21 stools on the 3rd, and 600 in the week before. */
async function shopWithEvents() {
  const owner = await shopOwner(shops.server);
  const { id } = await owner.upload({ 'box.glb': await boxGlb() }, { name: '=SUM(1,2) "Çay"' });
  const stools = await copyModel(
    shops.server,
    id,
    Array.from({ length: 21 }, (_, at) => ({ name: `Stool ${at}` })),
  );
  const counter = new EventCounter((await databaseOf(shops.server)).database);
  const count = (times, when, more = {}) => {
    const event = {
      model: id,
      variant: 0,
      type: 'view',
      source: 'sdk',
      device: 'ios',
      site: 'xn--hal-lua.com.tr',
      ...more,
    };
    for (let left = times; left; left--) counter.count(owner.companyId, event, Date.parse(`${when}+05:45`));
  };
  count(1000, '2024-03-01T00:00');
  count(200, '2024-03-01T23:59', { source: 'qr', device: 'android', variant: 2, site: '' });
  count(300, '2024-03-01T12:00', { type: 'ar' });
  count(40, '2024-03-07T23:59', { type: 'collection' });
  count(600, '2024-02-29T23:59');
  for (const model of stools) count(1, '2024-03-03T10:00', { model, source: 'page' });
  await counter.flush();
  return { owner, id };
}

async function openPage() {
  const { owner, id } = await shopWithEvents();
  const page = await shops.page(owner, '/analytics', { timezoneId: 'Asia/Kathmandu' });
  return { page, owner, id };
}

const rowsOf = (page, name) => page.getByRole('table', { name, exact: true }).locator('> tbody > tr');
const texts = (page, name) =>
  rowsOf(page, name).evaluateAll((rows) =>
    rows.map((row) => [...row.cells].map((cell) => cell.innerText.trim()).join('|')),
  );
const expectTotals = (page) =>
  eventually
    .poll(() => texts(page, 'Total 3D views'))
    .toEqual(['3D views|1,221|78.2%', 'AR views|300|19.2%', 'Added to collection|40|2.6%']);

async function typeFirstWeekOfMarch(page) {
  await eventually(page.getByText('No views in this period')).toBeVisible();
  await page.getByLabel('End date').fill('2024-03-07');
  await page.getByLabel('Start date').fill('2024-03-01');
}

async function openWeek({ compare = false } = {}) {
  const { page, owner, id } = await openPage();
  await typeFirstWeekOfMarch(page);
  await press(page, 'Apply');
  await expectTotals(page);
  if (compare) {
    await page.getByRole('switch', { name: 'Compare with the period before' }).check();
    await eventually(page.getByRole('definition').filter({ hasText: 'from 600' })).toContainText('+103.5%');
  }
  return { page, owner, id };
}

it('refuses a period that ends before it starts', async () => {
  const { page } = await openPage();
  await eventually(page.getByText('No views in this period')).toBeVisible();
  await page.getByLabel('End date').fill('2024-03-07');
  await press(page, 'Apply');
  await eventually(page.getByText('The end date is before the start date')).toBeVisible();
});

it('shows that it is loading, and offers a retry when that fails', async () => {
  const { page } = await openPage();
  await typeFirstWeekOfMarch(page);
  const held = [];
  await page.route('**/searchCount?*', (route) => held.push(route), { times: 1 });
  await press(page, 'Apply');
  await eventually(page.getByText('Your data is being analysed')).toBeVisible();
  await eventually.poll(() => held.length).toBe(1);
  // A button that is off while loading fades back in through colours of too little contrast.
  await eventually(page.getByRole('main').getByRole('button', { disabled: true })).toHaveCount(0);
  await held[0].abort();
  await page.getByRole('button', { name: 'Try again' }).click();
  await expectTotals(page);
});

it("counts views by source, in the user's time zone", async () => {
  const { page } = await openWeek();
  expect(await texts(page, 'Views by source type')).toEqual([
    'Viewer page|21|1.7%',
    'iFrame|0|0%',
    'JS SDK|1,000|81.9%',
    'Shopify|0|0%',
    'QR code|200|16.4%',
  ]);
  await page.getByRole('img', { name: 'QR code: 200' }).focus();
  await eventually(page.getByRole('tooltip', { name: /QR code/ })).toHaveText('200QR code');
});

it('reads out each day of the chart by keyboard', async () => {
  const { page } = await openWeek({ compare: true });
  const chart = page.getByRole('slider', { name: 'Total views per day' });
  await eventually(chart.locator('text', { hasText: /^1k$/ })).toBeVisible();
  await chart.press('Home');
  await eventually(chart).toHaveAttribute('aria-valuetext', /March 1, 2024\. 3D Views: 1,200\. AR Views: 300/);
  await chart.press('ArrowRight');
  await chart.press('ArrowRight');
  await eventually(chart.getByRole('tooltip', { includeHidden: true })).toContainText('Mar 3, 20243D Views21');
});

it('shows the chart as a table, with the period before', async () => {
  const { page } = await openWeek({ compare: true });
  await page.getByRole('button', { name: 'Show as a table' }).click();
  await eventually(page.getByRole('row', { name: /^Mar 7, 2024/ }).getByRole('cell')).toHaveText(['0', '0', '600']);
  await page.keyboard.press('Alt+t');
  await eventually(page.getByRole('slider')).toBeVisible();
});

it('mirrors the chart in Arabic', async () => {
  const { page } = await openWeek({ compare: true });
  await execute(page, 'appearance.language', { language: 'ar' });
  const mirrored = page.getByRole('slider');
  await mirrored.hover({ position: { x: 10, y: 100 } });
  await eventually(mirrored).toHaveAttribute('aria-valuenow', '6');
  await mirrored.press('ArrowRight');
  await eventually(mirrored).toHaveAttribute('aria-valuenow', '5');
});

it('breaks a model down by variant and by device', async () => {
  const { page, id } = await openWeek({ compare: true });
  expect((await texts(page, 'Models'))[0]).toBe(`=SUM(1,2) "Çay"|${id}|+100% 1,200|300|40|25%`);
  await page.getByRole('button', { name: /Çay/ }).click();
  await eventually
    .poll(() => texts(page, 'Variant'))
    .toEqual(['Original model|1,000|300|40|30%', 'Variant 2|200|0|0|0%']);
  expect(await texts(page, 'Device')).toEqual(['iPhone or iPad|1,000|300|40|30%', 'Android|200|0|0|0%']);
});

it("shows a deleted model's figures on a phone, and is accessible with every part open", async () => {
  const { page, owner, id } = await openWeek({ compare: true });
  await owner.api('DELETE', `/model/${id}/ALL`);
  await execute(page, 'analytics.refresh');
  await page.getByRole('button', { name: /Çay.*Deleted/ }).click();
  await eventually(rowsOf(page, 'Device')).toHaveCount(2);
  await eventually(page.getByRole('rowheader', { name: 'halı.com.tr' })).toBeVisible();
  expect(await faultsOf(page)).toEqual([]);

  const row = rowsOf(page, 'Models').first();
  await row.scrollIntoViewIfNeeded();
  await eventually(row.getByRole('cell')).toHaveCount(4);
  for (const cell of await row.getByRole('cell').all()) await eventually(cell).toBeInViewport({ ratio: 1 });
  const badge = await row
    .getByText('Deleted')
    .evaluate(({ scrollHeight, offsetHeight }) => scrollHeight - offsetHeight);
  expect(badge).toBeLessThanOrEqual(0);
});

it('pages and sorts the models', async () => {
  const { page } = await openWeek();
  await eventually(rowsOf(page, 'Models')).toHaveCount(20);
  await page.getByRole('button', { name: 'Next page' }).click();
  await eventually(rowsOf(page, 'Models')).toHaveCount(2);
  await page.getByRole('button', { name: '3D Views', exact: true }).click();
  await eventually(rowsOf(page, 'Models').first()).toContainText('Stool');
});

it('exports CSV by model, in the order shown, and by day', async () => {
  const { page, id } = await openWeek();
  await page.getByRole('button', { name: '3D Views', exact: true }).click();
  await eventually(rowsOf(page, 'Models').first()).toContainText('Stool');
  async function csv(table) {
    await page.getByRole('button', { name: 'Export CSV' }).click();
    const { bytes } = await download(page, () => page.getByRole('menuitem', { name: table }).click());
    return bytes.toString().split('\r\n');
  }
  const models = await csv('By model');
  expect([models.length, models[0], models[22]]).toEqual([
    24,
    '\uFEFF"Model","ModelId","3D Views","AR Views","Count adding to collections","AR rate"',
    `"'=SUM(1,2) ""Çay""","${id}",1200,300,40,0.25`,
  ]);
  expect((await csv('By day')).slice(1, 3)).toEqual(['"2024-03-01",1200,300,0,0.25', '"2024-03-02",0,0,0,']);
});
