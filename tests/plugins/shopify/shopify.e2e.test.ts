import { afterAll, afterEach, assert, beforeEach, describe, expect, it } from 'vitest';
import { faultsOf } from '../../support/accessibility';
import { eventually, execute } from '../../support/browser';
import { copyModel } from '../../support/catalogue';
import { CLIPBOARD } from '../../support/page';
import { setUpShops } from '../../support/shop';
import { merchantOf, modelWithSkus, paidCredits, smallPhoto } from '../../support/shopify/merchant';
import { hasPublishedSchema, publishedSchema } from '../../support/shopify/schema';
import { startShopify } from '../../support/shopify/stand-in';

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

let shopify;
const shops = setUpShops(async () => {
  shopify = await startShopify({ published: hasPublishedSchema ? publishedSchema() : undefined });
  return { ...shopify.settings, ...paidCredits(shopify, 2000) };
});
afterAll(() => shopify.close());
afterEach(() => assert.deepEqual(shopify.mistakes, []));

// Each test has a store and a company of its own.
let store;
let merchant;
let page;
beforeEach(async () => {
  store = shopify.open({ bucket: { size: 1000, perSecond: 2000, points: 1000, at: Date.now() } });
  merchant = await merchantOf(shops.server, store);
});

/** Adds 300 products, and returns the sides of those that become models, by title. */
async function fillStore() {
  const { server } = shops;
  const sides = new Map();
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
  return sides;
}

async function openStep(step) {
  page = await shops.page(merchant, '/integration', { ...CLIPBOARD, ignoreHTTPSErrors: true, reducedMotion: 'reduce' });
  await execute(page, 'shopify.open', { step });
}

async function connect() {
  await merchant.setUp({ furniture: true });
  await merchant.must('POST', '/shopify/connection', { callback: await merchant.approve() });
}

/** A connected store that has synced: one print that became a model, and one rug without a clear size. */
async function syncSmallStore() {
  const photo = await smallPhoto();
  store.add('Print 20', { photo, productType: 'Canvas', sizes: { [PRINT_SIZE[0]]: 'NEW-20' } });
  store.add('noSize 3', { photo, ...SKIPPED.noSize[1] });
  await connect();
  await merchant.sync();
}

const button = (name) => page.getByRole('button', { name, exact: true });
const clipboard = () => page.evaluate(() => navigator.clipboard.readText());
const row = (title) =>
  page.getByRole('row').filter({ has: page.getByRole('rowheader').getByText(title, { exact: true }) });
const results = () => page.getByRole('group', { name: 'Filter by result' }).getByRole('button');

describe('setting a store up', () => {
  it("starts with the guide and the theme's snippet", async () => {
    await openStep(1);
    await eventually(button('Back')).toBeDisabled();
    await eventually(page.getByRole('link', { name: 'Quick start guide' })).toHaveAttribute('href', '/manual/shopify');
    await button('Copy').click();
    await eventually(page.getByText('Snippet copied to clipboard!')).toBeVisible();
    expect(await clipboard()).toContain(`company="${merchant.companyId}"`);
    await button('Next').click();
    await eventually(page.getByLabel('Store URL')).toBeVisible();
  });

  it("takes only the store's address at Shopify", async () => {
    await openStep(2);
    const address = page.getByLabel('Store URL');
    await address.fill(`https://${store.domain}`);
    await button('Update').click();
    await eventually(address).toHaveAttribute('aria-invalid', 'true');
    await address.fill(`https://${store.shop}/admin`);
    await button('Update').click();
    await eventually(address).toHaveValue(store.shop);
  });

  it('explains how to mark a photo', async () => {
    await openStep(2);
    await page.getByRole('checkbox', { name: 'Rugs' }).check();
    await button('Copy Alt Tag').click();
    await eventually.poll(clipboard).toBe('plinthvisualiserimage');
    await eventually(page.getByTitle('Guidelines').contentFrame().getByText('plinthvisualiserimage')).toBeVisible();
  });

  it('saves the form, and connects by OAuth', async () => {
    await openStep(2);
    const address = page.getByLabel('Store URL');
    const prefix = page.getByLabel('Product URL prefix');
    await address.fill(`https://${store.shop}/admin`);
    await button('Update').click();
    await eventually(address).toHaveValue(store.shop);
    await prefix.fill(`https://${store.domain}`);
    await prefix.pressSequentially('/products//');
    await eventually(prefix).toHaveValue(`https://${store.domain}/products`);
    await eventually(button('Next')).toBeDisabled();
    for (const name of ['Rugs', 'Furniture', 'Wall Art']) await page.getByRole('checkbox', { name }).check();
    await eventually(button('Next')).toBeEnabled();
    await button('Connect with Shopify').click();
    await eventually(button('Disconnect')).toBeVisible();
    expect(await merchant.store()).toMatchObject({
      productUrlPrefix: `https://${store.domain}/products`,
      wallart: true,
    });
    await eventually(page.getByRole('link', { name: 'Open the theme editor' })).toHaveAttribute(
      'href',
      /addAppBlockId=operators-app\/viewer$/,
    );
    expect(await faultsOf(page)).toEqual([]);
    await page.setViewportSize({ width: 1280, height: 800 });
    await button('Next').click();
    await eventually(button('Sync Products')).toBeVisible();
  });
});

it('syncs a store of 300 products that throttles and fails now and then', async () => {
  const sides = await fillStore();
  await connect();
  await openStep(3);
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

  await results().filter({ hasText: 'Skipped' }).click();
  await eventually(page.getByText('1–20 of 155')).toBeVisible();
  await results().filter({ hasText: 'Skipped' }).click();
  await page.getByRole('searchbox', { name: 'Search by title or SKU' }).fill('nosize 3');
  await eventually(row('noSize 3')).toContainText(/No model.*Skipped.*no clear size.*Large/);
});

describe('a store that has synced', () => {
  beforeEach(syncSmallStore);

  async function choose(name) {
    await button('Actions for noSize 3').click();
    await page.getByRole('menuitem', { name }).click();
  }

  async function linkByHand() {
    await choose('Link to a model…');
    await page.getByRole('searchbox', { name: 'Search your models' }).fill('print 20');
    await page.getByRole('dialog').getByRole('button', { name: 'Print 20' }).click();
    await eventually(row('noSize 3')).toContainText(/Linked.*Print 20.*By hand/);
  }

  it('links a product by hand, and attaches its model', async () => {
    await openStep(3);
    await linkByHand();
    await choose('Attach as Shopify 3D media');
    await eventually(row('noSize 3')).toContainText('Attached as Shopify 3D media');
    expect(store.modelsOf(store.products.find(({ title }) => title === 'noSize 3'))).toHaveLength(1);
  });

  it('says why a sync failed', async () => {
    await openStep(3);
    store.trouble = () => 402;
    await button('Sync Products').click();
    await eventually(page.getByRole('main').getByRole('alert')).toContainText(/Failed to sync products\..*HTTP 402/);
    await eventually(button('Sync Products')).toBeEnabled();
    expect(await faultsOf(page)).toEqual([]);
  });

  it("keeps its links when it is disconnected, and connected again with a custom app's credentials", async () => {
    await openStep(3);
    await linkByHand();
    await button('Back').click();
    await button('Disconnect').click();
    await page
      .getByRole('alertdialog')
      .or(page.getByRole('dialog'))
      .getByRole('button', { name: 'Disconnect' })
      .click();
    await page.getByText('Use a custom app’s credentials').click();
    await page.getByLabel('Client ID').fill(store.customApp.id);
    const secret = page.getByLabel('Client secret');
    await secret.fill('wrong');
    await secret.press('Enter');
    await eventually(page.getByText('Shopify refused these credentials.')).toBeVisible();
    await secret.fill(store.customApp.secret);
    await button('Connect').click();
    await eventually(page.getByText('Through your custom app')).toBeVisible();
    expect(Object.keys(await merchant.products('filter=linked')).toSorted()).toEqual(['Print 20', 'noSize 3']);
  });
});
