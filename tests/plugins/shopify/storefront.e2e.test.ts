// One snippet for a whole store: the element's lookup, each platform's snippet, and Shopify's app block.
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { Liquid } from 'liquidjs';
import { beforeAll, describe, expect, it } from 'vitest';
import { ECOMMERCE_PLATFORMS } from '../../../src/contracts/company';
import { eventually, execute, signedInPage } from '../../support/browser';
import { CLIPBOARD } from '../../support/page';
import { ROOT } from '../../support/server';
import { strictPolicy } from '../../support/shop-site';
import { merchantOf, modelWithSkus } from '../../support/shopify/merchant';
import { setUpShoppers, waitForEvents } from '../../support/viewer';

const EXTENSION = join(ROOT, 'extensions/plinth-viewer');
const [BLOCK, SCHEMA] = readFileSync(join(EXTENSION, 'blocks/viewer.liquid'), 'utf8').split(/{% (?:end)?schema %}/);

const shop = setUpShoppers();
let company;
let stool;
let snippets;
beforeAll(async () => {
  company = shop.owner.companyId;
  const productUrl = `${shop.site.url}/stool/?p=12&utm_source=mail`;
  stool = await modelWithSkus(shop.owner, 'Stool', ['ST-1'], { productUrl });
  await shop.owner.publish(stool);

  const page = await signedInPage(shop.browser, shop.server, shop.owner, '/integration', CLIPBOARD);
  snippets = { theme: await execute(page, 'shopify.copySnippet') };
  await page.getByRole('tab', { name: 'Other platforms' }).click();
  for (const [at, platform] of ECOMMERCE_PLATFORMS.entries()) {
    await page.getByRole('radio').nth(at).check();
    const where = await page.getByRole('heading', { name: 'Where to paste it' }).locator('+ p').textContent();
    snippets[platform] = { where, code: await page.getByRole('textbox', { name: 'Snippet' }).inputValue() };
  }
  await page.context().close();
});

/** Far down the page, a viewer looks its model up and draws nothing. */
const below = (html) => `<div class="tall"></div>${html}`;
const modelOf = (viewer) =>
  viewer.evaluate((element) => [element.getAttribute('model'), element.getAttribute('variant')]);

async function openBySku() {
  const page = await shop.shopper({ viewport: { width: 240, height: 200 } });
  await page.goto(shop.embed(`<plinth-viewer company="${company}" sku=" cr-2 "></plinth-viewer>`));
  const viewer = page.locator('plinth-viewer');
  const setSku = (sku) => viewer.evaluate((element, value) => element.setAttribute('sku', value), sku);
  await waitForEvents(page, 'load');
  return { page, viewer, setSku };
}

it('finds a model by SKU, and follows a change of SKU without loading again', async () => {
  const { page, viewer, setSku } = await openBySku();
  expect(await viewer.evaluate(({ currentVariant }) => currentVariant.sku)).toBe('CR-2');
  await setSku('CR-1');
  expect((await waitForEvents(page, 'variantchange')).at(-1).sku).toBe('CR-1');
  expect(await waitForEvents(page, 'load')).toHaveLength(1);
});

it('takes no space when no live model has the SKU', async () => {
  const { page, viewer, setSku } = await openBySku();
  for (const [at, sku] of ['CR', '', '0'].entries()) {
    await setSku(sku);
    await waitForEvents(page, 'unavailable', at + 1);
    expect([await viewer.boundingBox(), await modelOf(viewer)]).toEqual([null, [null, null]]);
  }
});

describe("each platform's snippet", () => {
  async function openShop() {
    const page = await shop.shopper();
    const viewer = page.locator('plinth-viewer');
    const visit = (path, html) =>
      page.goto(shop.site.add(path, 'text/html', `<link rel="stylesheet" href="/shop.css">${below(html)}`));
    return { page, viewer, visit };
  }

  it('says where to paste it', () => {
    expect(new Set(ECOMMERCE_PLATFORMS.map((platform) => snippets[platform].where)).size).toBe(
      ECOMMERCE_PLATFORMS.length,
    );
  });

  it("finds the model by the page's address, or its canonical one", async () => {
    const { page, viewer, visit } = await openShop();
    const { code } = snippets.wooCommerce;

    await visit('/stool?colour=oak&p=12', code);
    await eventually(viewer).toHaveAttribute('model', stool);
    await visit('/stool?p=13', code);
    await waitForEvents(page, 'unavailable');
    await visit('/sale/stool', `<link rel="canonical" href="/stool?p=12">${code}`);
    await eventually(viewer).toHaveAttribute('model', stool);
  });

  it("finds the model by the variant's SKU on Shopify", async () => {
    const { viewer, visit } = await openShop();
    const product = { selected_or_first_available_variant: { sku: 'CR-2' } };
    await visit('/crate', await new Liquid().parseAndRender(snippets.shopify.code, { product }));
    await eventually.poll(() => modelOf(viewer)).toEqual([shop.id, '3']);
  });

  it("finds only the company's own model, while it is published", async () => {
    const bench = await modelWithSkus(shop.owner, 'Bench', ['BE-1']);
    await shop.owner.publish(bench);
    const find = async (merchant) => (await merchant.find({ sku: 'BE-1' })).model;
    const owner = await merchantOf(shop.server, {}, shop.owner);
    const rival = await merchantOf(shop.server, {});
    expect([await find(owner), await find(rival)]).toEqual([bench, null]);
    await shop.owner.api('POST', `/model/${bench}/unpublish`);
    expect(await find(owner)).toBeNull();
  });
});

describe("Shopify's app block", () => {
  const variants = [
    { id: 11, sku: 'CR-1' },
    { id: 12, sku: 'CR-2' },
    { id: 13, sku: '"><b>' },
    { id: 14, sku: null },
  ];
  const render = (snippet, request = {}) =>
    new Liquid().parseAndRender(BLOCK, {
      block: { settings: { snippet, shape: '1 / 1' } },
      product: { variants, selected_or_first_available_variant: variants[0] },
      request: { locale: { iso_code: 'tr' }, ...request },
    });
  const form = (id) => `<form action="/tr/cart/add"><input type="hidden" name="id" value="${id}"></form>`;

  it('shows nothing without a snippet, and a hint in the theme editor', async () => {
    expect((await render('')).trim()).toBe('');
    expect(await render('hello', { design_mode: true })).toContain('<p>');
  });

  it("follows the shopper's variant", async () => {
    const page = await shop.shopper();
    // A recommended product's form comes first.
    await page.goto(shop.site.page(form(99) + form(11) + below(await render(snippets.theme))));
    const viewer = page.locator('plinth-viewer');
    const choose = (id) =>
      page
        .locator('[name=id]')
        .last()
        .evaluate((input, value) => (input.value = value), id);
    await eventually.poll(() => modelOf(viewer)).toEqual([shop.id, '0']);
    await choose('12');
    await eventually.poll(() => modelOf(viewer)).toEqual([shop.id, '3']);
    await choose('13');
    await waitForEvents(page, 'unavailable');
    // Some themes draw the form anew.
    await page
      .locator('form')
      .last()
      .evaluate((old, html) => (old.outerHTML = html), form(11));
    await eventually.poll(() => modelOf(viewer)).toEqual([shop.id, '0']);
  });

  it('is not needed for the snippet to find the product under a strict policy', async () => {
    const page = await shop.shopper();
    const viewer = page.locator('plinth-viewer');
    await page.goto(shop.site.page(form(77) + below(snippets.theme), { policy: strictPolicy(shop.server.url) }));
    await eventually(viewer).toHaveAttribute('product', '77');
  });

  it('has each of its texts in each language', () => {
    const wanted = [...JSON.stringify(JSON.parse(SCHEMA)).matchAll(/"t:(\w+)"/g)].map(([, key]) => key).toSorted();
    const files = readdirSync(join(EXTENSION, 'locales'));
    const keys = files.map((file) =>
      Object.keys(JSON.parse(readFileSync(join(EXTENSION, 'locales', file), 'utf8'))).toSorted(),
    );
    expect(files).toHaveLength(6);
    expect(keys).toEqual(files.map((file) => (file.includes('.schema.') ? wanted : ['paste'])));
  });
});
