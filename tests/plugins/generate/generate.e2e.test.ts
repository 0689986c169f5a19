import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import { faultsOf } from '../../support/accessibility';
import { eventually, execute, pixelsOf } from '../../support/browser';
import { startMeshy } from '../../support/meshy';
import { boxGlb } from '../../support/models';
import { press } from '../../support/page';
import { photo } from '../../support/photos';
import { setUpShops } from '../../support/shop';
import { modelWithSkus } from '../../support/shopify/merchant';
import { workbook } from '../../support/tables';

const TABLE = [
  'Name;Photo;Type;Size;SKU',
  'Kilim;kilim.jpg;rug;1x2 m',
  'Café;Kilim.JPG;print;50x70;C1',
  'Torn;torn.jpg;rug;1x2 m',
  'Stool;kilim;furniture;80x20x40 cm',
  'Bench;kilim;furniture;160x40x80 cm',
];

let meshy;
let files;
const shops = setUpShops(async () => {
  meshy = await startMeshy();
  return { ...meshy.settings, PLINTH_WELCOME_CREDITS: '50' };
});
beforeAll(async () => {
  const jpeg = await photo({ margin: 20 }).jpeg().toBuffer();
  files = {
    'Kilim.JPG': jpeg,
    'torn.jpg': jpeg.subarray(0, 900),
    'list.csv': Buffer.from(TABLE.join('\r\n'), 'latin1'),
    'list.xlsx': Buffer.from(await workbook(TABLE.map((row) => row.split(';')))),
  };
});
afterAll(() => meshy.close());

const file = (name) => ({ name, mimeType: 'application/octet-stream', buffer: files[name] });
const library = async (owner) =>
  (await owner.api('GET', `/search-models/${owner.companyId}`)).body.items
    .map(({ name, status, variants }) => [name, status, variants])
    .toSorted();

async function pick(page, name, ...names) {
  const [chooser] = await Promise.all([page.waitForEvent('filechooser'), press(page, name)]);
  await chooser.setFiles(names.map(file));
}

async function openStudio(name) {
  const { page, owner } = await shops.open('/createPage', { reducedMotion: 'reduce' });
  await pick(page, 'Choose a photo', name);
  return { page, owner, studio: page.getByRole('region', { name: 'Start from a photo' }) };
}

describe('one photo', () => {
  it('is refused when it is damaged, and may be replaced', async () => {
    const { page, studio } = await openStudio('torn.jpg');
    // The only one belongs to /uploadPage, where scripts look for it.
    await eventually(page.locator('input[type=file]')).toHaveCount(0);
    await eventually(studio.getByRole('alert')).toContainText('torn.jpg: the photo is damaged');
    await pick(page, 'Choose another photo', 'Kilim.JPG');
    await eventually(studio.getByRole('alert')).toBeHidden();
  });

  it('needs a size whose unit is clear', async () => {
    const { page, studio } = await openStudio('Kilim.JPG');
    await studio.getByLabel('Size 1', { exact: true }).fill('5x8');
    await eventually(studio).toContainText('“5x8” could be in more than one unit');
    await eventually(studio.getByRole('button', { name: 'Make the model' })).toBeDisabled();
    await expect(execute(page, 'generate.rug', { size: '24x36' })).rejects.toThrow(/more than one unit/);
  });

  it('is not made without a row that has a SKU and no size', async () => {
    const { studio } = await openStudio('Kilim.JPG');
    await studio.getByLabel('Size 1', { exact: true }).fill('80 x 300');
    await press(studio, 'Add a size');
    await studio.getByLabel(/SKU/).last().fill('K-2');
    await eventually(studio).toContainText('Give this SKU its size, or remove the row.');
    await eventually(studio.getByRole('button', { name: 'Make the model' })).toBeDisabled();
  });

  it('is previewed in 3D as it is sized', async () => {
    const { page, studio } = await openStudio('Kilim.JPG');
    await studio.getByLabel('Size 1', { exact: true }).fill('80 x 300');
    await eventually(studio).toContainText('The photo has few pixels for this size');
    const preview = studio.getByRole('img', { name: '3D preview' });
    await eventually(preview).toHaveAttribute('aria-busy', 'false');
    const { data } = await pixelsOf(preview);
    expect(data.filter((red, at) => at % 3 === 0 && red > 170 && data[at + 1] < 90).length).toBeGreaterThan(1000);
    expect(await faultsOf(page)).toEqual([]);
  });

  it('becomes a model with a variant for each size', async () => {
    const { page, owner, studio } = await openStudio('Kilim.JPG');
    await studio.getByLabel('Size 1', { exact: true }).fill('80 x 300');
    await eventually(studio).toContainText('The photo has few pixels for this size');
    expect(await execute(page, 'generate.rug', { size: '160x230; Ø 120 cm' })).toMatchObject({ state: 'done' });
    await eventually(studio.getByRole('status')).toContainText('“Kilim” is in your library');
    expect(await library(owner)).toEqual([['Kilim', 'DRAFT', 2]]);
  });
});

describe('a table', () => {
  /** The table's first product is in the library already. */
  async function chooseTable() {
    const { page, owner } = await shops.open('/createPage', { reducedMotion: 'reduce' });
    await owner.upload({ 'Kilim.glb': await boxGlb() });
    await page.getByRole('link', { name: 'Many at once' }).click();
    await pick(page, 'Choose files', 'list.csv', 'Kilim.JPG', 'torn.jpg');
    await press(page, 'These read right');
    const row = (name) => page.getByRole('listitem', { name });
    await eventually(row('Kilim')).toContainText('Already in your library');
    return { page, owner, row };
  }

  it('flags duplicates and unclear sizes', async () => {
    const { row } = await chooseTable();
    await eventually(row('Café')).toContainText('Row 3: “50x70” could be in more than one unit');
  });

  it('leaves out a product whose SKU another model has, and names that', async () => {
    const { page, owner } = await shops.open('/createPage');
    await modelWithSkus(owner, 'Old print', ['c1']);
    await page.getByRole('link', { name: 'Many at once' }).click();
    await pick(page, 'Choose files', 'list.xlsx', 'Kilim.JPG');
    await page.getByLabel('Unit, if not given').selectOption('cm');
    const row = page.getByRole('listitem', { name: 'Café' });
    await eventually(row).toContainText('Already in your library as “Old print”, a 3D file');
    await eventually(row.getByRole('checkbox')).not.toBeChecked();
  });

  it('is made as far as the photos and the credits allow', async () => {
    const { page, owner, row } = await chooseTable();
    await page.getByLabel('Unit, if not given').selectOption('cm');
    await page.getByRole('switch', { name: 'Publish when ready' }).check();
    await eventually(page.getByText('100 of your 50 credits')).toBeVisible();
    await eventually(row('Torn')).toContainText('the photo is damaged');
    const held = new Promise((resolve) => page.route('**/api/generation', resolve, { times: 1 }));
    await page.getByRole('button', { name: 'Make 3 models' }).click();
    const order = await held;
    await eventually(row('Café').getByRole('progressbar')).toHaveAccessibleName(/\w/);
    await order.continue();

    await eventually(page.getByRole('tabpanel').getByRole('alert')).toContainText(/credits/);
    for (const name of ['Café', 'Stool']) await eventually(row(name).getByRole('link')).toBeVisible();
    await eventually(row('Bench').getByRole('checkbox')).toBeChecked();
    expect(await library(owner)).toEqual([
      ['Café', 'PUBLISHED', 1],
      ['Kilim', 'DRAFT', 1],
      ['Stool', 'DRAFT', 1],
    ]);

    await page.getByRole('link', { name: 'See your credits' }).click();
    await eventually(
      page.getByText('Rugs and wall art are free. Credits for each piece of furniture: 50'),
    ).toBeVisible();
    await eventually(page.getByText('Not enough for a piece of furniture')).toBeVisible();
  });
});
