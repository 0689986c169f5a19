import { afterAll, beforeAll, expect, it } from 'vitest';
import { faultsOf } from '../../support/accessibility';
import { eventually, newPage } from '../../support/browser';
import { button, closeAfterTest, press, recordRequests } from '../../support/page';
import { setUpShops } from '../../support/shop';
import { startShopSite, strictPolicy } from '../../support/shop-site';
import { readProperty } from '../../support/viewer';
import { chooseFiles, LIST, shopFiles } from './stock-list';

const NEW_SIZES = [
  'ALBA-CRM-140,Alba Berber Rug,Rugs,Cream,140 x 200,£169,3',
  'HERIZ-RED-140,Heriz Medallion Rug,Rugs,Red,140 x 200,£229,3',
  'JUTE-RND-150,Braided Jute Circle,Round Rugs,Natural,150 round,£99,3',
  'NOIR-CHR-140,Noir Chevron Shaggy,Rugs,Charcoal,140 x 200,£129,3',
  'OSLO-BLU-140,Oslo Vintage Rug,Rugs,Blue,140 x 200,£159,3',
];
const MAKING = { timeout: 240_000 };

const shops = setUpShops(async () => ({ PLINTH_DEFAULT_PLAN: 'ENTERPRISE' }));
let site;
beforeAll(async () => void (site = await startShopSite()));
afterAll(() => site.close());

const rowsOf = (lines) => lines.map((line) => line.split(',')).map(([sku, name]) => ({ sku, name }));

it(
  'takes a shop from its spreadsheet to a product page, and through a week’s changes',
  { timeout: 600_000 },
  async () => {
    const files = await shopFiles();
    const lines = String(files[LIST]).trim().split(/\r?\n/);
    const stock = rowsOf(lines.slice(1));
    const names = [...new Set(stock.map(({ name }) => name))];
    const { page, owner } = await shops.open('/createPage', { reducedMotion: 'reduce' });
    const { url } = shops.server;
    const uploads = recordRequests(page, '/finish');
    const list = page.getByRole('region', { name: 'Products' });
    const row = (name) => list.getByRole('listitem', { name });
    const find = async (sku) => (await fetch(`${url}/cdn/${owner.companyId}/find.json?sku=${sku}`)).json();
    const linksOf = (rows) => Promise.all(rows.map(({ sku }) => find(sku)));

    // The spreadsheet and its photos, untouched.
    await page.getByRole('link', { name: 'Many at once' }).click();
    await chooseFiles(page, button(page, 'Choose files'), files);
    await eventually(list.getByRole('img', { name: /^Result at/ })).toHaveCount(names.length, MAKING);
    await eventually(list.getByRole('img', { name: 'Photo', exact: true })).toHaveCount(names.length);
    await eventually(row('Sahara Exhibition Print')).toContainText('Poster');
    await eventually(page.getByText(/Price.*Stock/)).toBeVisible();
    expect(await faultsOf(page)).toEqual([]);

    // The doubtful ones come first. All but the rug in a room are said to be right.
    const doubtful = list.getByRole('listitem').filter({ has: button(page, 'Looks right') });
    const labelsOf = (rows) => rows.evaluateAll((all) => all.map(({ ariaLabel }) => ariaLabel));
    const toCheck = await labelsOf(doubtful);
    expect(toCheck).toContain('Oslo Vintage Rug');
    expect((await labelsOf(list.getByRole('listitem'))).slice(0, toCheck.length)).toEqual(toCheck);
    for (const name of toCheck) if (name !== 'Oslo Vintage Rug') await press(row(name), 'Looks right');
    await page.getByRole('switch', { name: 'Publish when ready' }).check();
    await press(page, `Make ${names.length} models`);
    await eventually(list.getByText('Published', { exact: true })).toHaveCount(names.length - 1, MAKING);
    await eventually(row('Oslo Vintage Rug')).toContainText(/Draft.*no plain background/is, MAKING);
    expect(await find('OSLO-BLU-160')).toEqual({ model: null });
    await press(row('Oslo Vintage Rug'), 'Publish');
    await eventually(row('Oslo Vintage Rug')).toContainText('Published', MAKING);
    expect(uploads).toHaveLength(names.length);
    const links = await linksOf(stock);
    expect(new Set(links.map(({ model }) => model)).size).toBe(names.length);
    expect(links).not.toContainEqual({ model: null });

    // The shop's own page finds its product by SKU.
    const shopper = closeAfterTest(
      await newPage(shops.browser, { viewport: { width: 360, height: 320 }, reducedMotion: 'reduce' }),
    );
    async function expectOnProductPage(sku) {
      const viewer = `<plinth-viewer company="${owner.companyId}" sku="${sku}"></plinth-viewer>`;
      const body = `<script type="module" src="${url}/sdk/plinth.js"></script>${viewer}`;
      await shopper.goto(site.page(body, { policy: strictPolicy(url) }));
      await shopper.waitForFunction(() => document.querySelector('plinth-viewer').loaded);
      expect(await readProperty(shopper.locator('plinth-viewer'), 'currentVariant')).toMatchObject({ sku });
      await shopper.goto('about:blank');
    }
    await expectOnProductPage('ALBA-CRM-160');

    // A week later: five new sizes in one import, and no photos.
    const updated = { [LIST]: [...lines, ...NEW_SIZES].join('\r\n') };
    await page.reload();
    await chooseFiles(page, button(page, 'Choose files'), updated);
    await eventually(list.getByText('Unchanged', { exact: true })).toHaveCount(names.length - NEW_SIZES.length);
    for (const { sku, name } of rowsOf(NEW_SIZES))
      await eventually(row(name).getByRole('group', { name: /What differs/ })).toHaveText(
        new RegExp(`^Add [^(]*\\(${sku}\\).$`),
      );
    await page.getByRole('switch', { name: 'Publish when ready' }).check();
    await press(page, 'Update 5 models');
    await eventually(list.getByText('Published', { exact: true })).toHaveCount(NEW_SIZES.length, MAKING);
    expect(await linksOf(stock)).toEqual(links);
    for (const { sku, name } of rowsOf(NEW_SIZES))
      expect((await find(sku)).model).toBe(links[stock.findIndex((each) => each.name === name)].model);
    await expectOnProductPage('ALBA-CRM-140');

    // The same spreadsheet again, now with its photos, changes nothing.
    await chooseFiles(page, button(page, 'Choose files'), { ...files, ...updated });
    await eventually(list.getByText('Unchanged', { exact: true })).toHaveCount(names.length);
    expect(uploads).toHaveLength(names.length);
    await press(page, 'Clear');
  },
);
