import { afterAll, beforeAll, expect, it } from 'vitest';
import { faultsOf } from '../support/accessibility';
import { eventually, execute, launchBrowser, signedInPage } from '../support/browser';
import { copyModel } from '../support/catalogue';
import { startServer } from '../support/server';
import { merchantOf, modelWithSkus, paidCredits, smallPhoto } from '../support/shopify/merchant';
import { hasPublishedSchema, publishedSchema } from '../support/shopify/schema';
import { startShopify } from '../support/shopify/stand-in';

/** As shops write them, each with its sides in millimetres. */
const RUG_SIZES = {
  '160x230': [1600, 2300],
  '1,2 x 1,7 m': [1200, 1700],
  "5' x 8'": [1524, 2438],
  '5\'3" x 7\'7"': [1600, 2311],
};
const PRINT_SIZE = ['24 x 36 in', [610, 914]];
const RUGS = 20;
const PRINTS = 4;
const MATCHED = 120;
const SKIPPED = {
  unmarked: [80, { alt: 'In a living room' }],
  noCategory: [40, { productType: 'Candle' }],
  noProvider: [20, { productType: 'Sofa', sizes: { '200 x 90 x 80': null } }],
  inactive: [10, { status: 'DRAFT' }],
  noSize: [5, { sizes: { Large: null } }],
};

let server;
let shopify;
let browser;
let store;
let merchant;
let page;
const sides = new Map();

async function fillStore() {
  const photo = await smallPhoto();
  const original = await modelWithSkus(merchant, 'OWN-0', ['OWN-0']);
  await copyModel(
    server,
    original,
    Array.from({ length: MATCHED - 1 }, (_, at) => ({ name: `OWN-${at + 1}` })),
  );
  await server.sql("update models set document = replace(document, 'OWN-0', name)");
  await merchant.publish(original);

  const products = Array.from({ length: MATCHED }, (_, at) => [
    `Own ${at}`,
    { photo, sizes: { '160x230': `own-${at}` } },
  ]);
  for (const [reason, [count, fields]] of Object.entries(SKIPPED))
    products.push(...Array.from({ length: count }, (_, at) => [`${reason} ${at}`, { photo, ...fields }]));
  for (let at = 0; at < RUGS + PRINTS; at++) {
    const [size, millimetres] = at < RUGS ? Object.entries(RUG_SIZES)[at % 4] : PRINT_SIZE;
    const [title, productType] = at < RUGS ? [`Rug <b>${at}`, 'Area Rugs'] : [`Print ${at}`, 'Canvas'];
    // Spread over all pages.
    products.splice(at * 12, 0, [title, { photo: await smallPhoto(at), productType, sizes: { [size]: `NEW-${at}` } }]);
    sides.set(title, millimetres);
  }
  products.push(['Broken', { photo: photo.subarray(0, 100) }]);
  for (const product of products) store.add(...product);
}

beforeAll(async () => {
  shopify = await startShopify({ published: hasPublishedSchema ? publishedSchema() : undefined });
  [server, browser] = await Promise.all([
    startServer({ ...shopify.settings, ...paidCredits(shopify, 2000) }),
    launchBrowser(),
  ]);
  store = shopify.open({ bucket: { size: 1000, perSecond: 2000, points: 1000, at: Date.now() } });
  merchant = await merchantOf(server, store);
  await fillStore();
  const options = {
    ignoreHTTPSErrors: true,
    reducedMotion: 'reduce',
    permissions: ['clipboard-read', 'clipboard-write'],
  };
  page = await signedInPage(browser, server, merchant, '/integration', options);
});
afterAll(() => Promise.all([server.remove(), browser.close(), shopify.close()]));

const button = (name) => page.getByRole('button', { name, exact: true });
const clipboard = () => page.evaluate(() => navigator.clipboard.readText());
const row = (title) =>
  page.getByRole('row').filter({ has: page.getByRole('rowheader').getByText(title, { exact: true }) });
const results = () => page.getByRole('group', { name: 'Filter by result' }).getByRole('button');

it('sets a store up in three steps, and connects it by OAuth', async () => {
  await eventually(button('Back')).toBeDisabled();
  await eventually(page.getByRole('link', { name: 'Quick start guide' })).toHaveAttribute('href', '/manual/shopify');
  await button('Copy').click();
  await eventually(page.getByText('Snippet copied to clipboard!')).toBeVisible();
  expect(await clipboard()).toContain(`company="${merchant.companyId}"`);
  await button('Next').click();

  const address = page.getByLabel('Store URL');
  const prefix = page.getByLabel('Product URL prefix');
  await address.fill(`https://${store.domain}`);
  await button('Update').click();
  await eventually(address).toHaveAttribute('aria-invalid', 'true');
  await address.fill(`https://${store.shop}/admin`);
  await button('Update').click();
  await eventually(address).toHaveValue(store.shop);
  await prefix.fill(`https://${store.domain}`);
  await prefix.pressSequentially('/products//');
  await eventually(prefix).toHaveValue(`https://${store.domain}/products`);
  await eventually(button('Next')).toBeDisabled();
  for (const name of ['Rugs', 'Furniture', 'Wall Art']) await page.getByRole('checkbox', { name }).check();
  await eventually(button('Next')).toBeEnabled();
  await button('Copy Alt Tag').click();
  await eventually.poll(clipboard).toBe('plinthvisualiserimage');
  await eventually(page.getByTitle('Guidelines').contentFrame().getByText('plinthvisualiserimage')).toBeVisible();

  await button('Connect with Shopify').click();
  await eventually(button('Disconnect')).toBeVisible();
  expect(await merchant.store()).toMatchObject({ productUrlPrefix: `https://${store.domain}/products`, wallart: true });
  await eventually(page.getByRole('link', { name: 'Open the theme editor' })).toHaveAttribute(
    'href',
    /addAppBlockId=operators-app\/viewer$/,
  );
  expect(await faultsOf(page)).toEqual([]);
  await page.setViewportSize({ width: 1280, height: 800 });
  await button('Next').click();
});

it('syncs a store of 300 products that throttles and fails now and then', async () => {
  let requests = 0;
  store.trouble = (name) =>
    name === 'Products'
      ? [0, 502, 0, 'busy', 0, 'drop', 'internal', 0][requests++ % 8]
      : name.endsWith('.jpg') && [0, 0, 0, 503, 0, 0, 'drop'][requests++ % 11];
  const made = RUGS + PRINTS;
  await button('Sync Products').click();
  await eventually(button('Syncing...')).toBeDisabled();
  await eventually(page.getByText('25 models are to be made, for 1,250 credits.')).toBeVisible();
  await eventually(results()).toHaveText([
    '25 New',
    '0 Changed',
    '120 Matched',
    '0 Unchanged',
    '155 Skipped',
    '0 Failed',
  ]);
  expect([store.products.length, await merchant.ledger()]).toEqual([300, []]);

  await button('Sync Products').click();
  await eventually(
    page.getByText('Products synced successfully! This may take a few minutes to complete.'),
  ).toBeVisible();
  await eventually(
    page.getByRole('row').filter({ hasText: 'Being made' }).first().getByRole('progressbar'),
  ).toBeVisible();
  await merchant.settled(240_000);
  await eventually(page.getByText('24 models were made, for 1,200 credits. 1 failed, and cost nothing.')).toBeVisible();
  await eventually(row('Rug <b>0')).toContainText(/Linked.*From its photo.*Made.*160x230.*50/);

  const products = Object.values(await merchant.products());
  for (const [reason, [count]] of Object.entries(SKIPPED))
    expect(products.filter((product) => product.reason === reason && product.title.startsWith(reason))).toHaveLength(
      count,
    );
  expect(
    products.filter(({ link, model, title }) => link === 'sku' && model.name === title.replace('Own ', 'OWN-')),
  ).toHaveLength(MATCHED);
  for (const [title, [width, length]] of sides) {
    const {
      variants: [{ sku }],
      handle,
    } = store.products.find((product) => product.title === title);
    const release = await merchant.release((await merchant.find({ sku })).model);
    const [across, up, deep] = release.variants[0].size.map((metres) => Math.round(metres * 1000));
    expect([release.name, across, title.startsWith('Rug') ? deep : up]).toEqual([title, width, length]);
    expect(release.slices.details.value.productUrl).toBe(`https://${store.domain}/products/${handle}`);
  }
  const ledger = await merchant.ledger();
  expect(ledger.toSorted()).toEqual(
    ['refund 50 Broken', ...[...sides.keys(), 'Broken'].map((title) => `spend -50 ${title}`)].toSorted(),
  );
  expect((await merchant.must('GET', '')).modelCount).toBe(MATCHED + made);
  expect([shopify.throttled > 1, shopify.faults > 10, shopify.mistakes]).toEqual([true, true, []]);

  store.trouble = () => undefined;
  store.products.pop();
  await execute(page, 'shopify.sync');
  await eventually(results()).toHaveText([
    '0 New',
    '0 Changed',
    '0 Matched',
    '144 Unchanged',
    '155 Skipped',
    '0 Failed',
  ]);
  expect([await merchant.ledger(), (await merchant.store()).credits]).toEqual([ledger, 2000 - made * 50]);
});

it('links a product by hand and attaches its model, and says why a sync failed', async () => {
  await results().filter({ hasText: 'Skipped' }).click();
  await eventually(page.getByText('1–20 of 155')).toBeVisible();
  await results().filter({ hasText: 'Skipped' }).click();
  await page.getByRole('searchbox', { name: 'Search by title or SKU' }).fill('nosize 3');
  await eventually(row('noSize 3')).toContainText(/No model.*Skipped.*no clear size.*Large/);
  const choose = async (name) => {
    await button('Actions for noSize 3').click();
    await page.getByRole('menuitem', { name }).click();
  };
  await choose('Link to a model…');
  await page.getByRole('searchbox', { name: 'Search your models' }).fill('print 20');
  await page.getByRole('dialog').getByRole('button', { name: 'Print 20' }).click();
  await eventually(row('noSize 3')).toContainText(/Linked.*Print 20.*By hand/);
  await choose('Attach as Shopify 3D media');
  await eventually(row('noSize 3')).toContainText('Attached as Shopify 3D media');
  expect(store.modelsOf(store.products.find(({ title }) => title === 'noSize 3'))).toHaveLength(1);

  store.trouble = () => 402;
  await button('Sync Products').click();
  await eventually(page.getByRole('main').getByRole('alert')).toContainText(/Failed to sync products\..*HTTP 402/);
  await eventually(button('Sync Products')).toBeEnabled();
  expect([await faultsOf(page), page.faults, shopify.mistakes]).toEqual([[], [], []]);
});

it("disconnects, and connects again with a custom app's credentials", async () => {
  store.trouble = () => undefined;
  await button('Back').click();
  await button('Disconnect').click();
  await page.getByRole('alertdialog').or(page.getByRole('dialog')).getByRole('button', { name: 'Disconnect' }).click();
  await page.getByText('Use a custom app’s credentials').click();
  await page.getByLabel('Client ID').fill(store.customApp.id);
  const secret = page.getByLabel('Client secret');
  await secret.fill('wrong');
  await secret.press('Enter');
  await eventually(page.getByText('Shopify refused these credentials.')).toBeVisible();
  await secret.fill(store.customApp.secret);
  await button('Connect').click();
  await eventually(page.getByText('Through your custom app')).toBeVisible();
  expect(Object.keys(await merchant.products('filter=linked'))).toHaveLength(RUGS + PRINTS + 2);
});
