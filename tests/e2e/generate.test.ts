import { afterAll, beforeAll, expect, it } from 'vitest';
import { faultsOf } from '../support/accessibility';
import { eventually, execute, launchBrowser, pixelsOf, signedInPage } from '../support/browser';
import { shopOwner } from '../support/client';
import { startMeshy } from '../support/meshy';
import { photo } from '../support/photos';
import { startServer } from '../support/server';

const TABLE = [
  'Name;Photo;Type;Size;SKU',
  'Kilim;kilim.jpg;rug;1x2 m',
  'Café;Kilim.JPG;print;50x70;C1',
  'Torn;torn.jpg;rug;1x2 m',
  'Stool;kilim;furniture;80x20x40 cm',
  'Bench;kilim;furniture;160x40x80 cm',
];

let server;
let meshy;
let browser;
let owner;
let page;
let files;
beforeAll(async () => {
  meshy = await startMeshy();
  [server, browser] = await Promise.all([
    startServer({ ...meshy.settings, PLINTH_WELCOME_CREDITS: '50' }),
    launchBrowser(),
  ]);
  const jpeg = await photo({ margin: 20 }).jpeg().toBuffer();
  files = {
    'Kilim.JPG': jpeg,
    'torn.jpg': jpeg.subarray(0, 900),
    'list.csv': Buffer.from(TABLE.join('\r\n'), 'latin1'),
  };
  owner = await shopOwner(server);
  page = await signedInPage(browser, server, owner, '/createPage', { reducedMotion: 'reduce' });
});
afterAll(() => Promise.all([server.remove(), browser.close(), meshy.close()]));

const file = (name) => ({ name, mimeType: 'application/octet-stream', buffer: files[name] });
const library = async () =>
  (await owner.api('GET', `/search-models/${owner.companyId}`)).body.items
    .map(({ name, status, variants }) => [name, status, variants])
    .toSorted();

async function pick(name, ...files) {
  const [chooser] = await Promise.all([
    page.waitForEvent('filechooser'),
    page.getByRole('button', { name, exact: true }).click(),
  ]);
  await chooser.setFiles(files.map(file));
}

it('previews a photo as it is sized, and makes a model of it', async () => {
  const studio = page.getByRole('region', { name: 'Start from a photo' });
  await pick('Choose a photo', 'torn.jpg');
  // The only one belongs to /uploadPage, where scripts look for it.
  await eventually(page.locator('input[type=file]')).toHaveCount(0);
  await eventually(studio.getByRole('alert')).toContainText('torn.jpg: the photo is damaged');
  await pick('Choose another photo', 'Kilim.JPG');

  await studio.getByLabel('Size 1', { exact: true }).fill('5x8');
  await eventually(studio).toContainText('“5x8” could be in more than one unit');
  await eventually(studio.getByRole('button', { name: 'Make the model' })).toBeDisabled();
  await studio.getByLabel('Size 1', { exact: true }).fill('80 x 300');
  await eventually(studio).toContainText(/6\d% of it is cropped/);
  const preview = studio.getByRole('img', { name: '3D preview' });
  await eventually(preview).toHaveAttribute('aria-busy', 'false');
  const { data } = await pixelsOf(preview);
  expect(data.filter((red, at) => at % 3 === 0 && red > 170 && data[at + 1] < 90).length).toBeGreaterThan(1000);
  expect(await faultsOf(page)).toEqual([]);

  await expect(execute(page, 'generate.rug', { size: '24x36' })).rejects.toThrow(/more than one unit/);
  expect(await execute(page, 'generate.rug', { size: '160x230; Ø 120 cm' })).toMatchObject({ state: 'done' });
  await eventually(studio.getByRole('status')).toContainText('“Kilim” is in your library');
  expect(await library()).toEqual([['Kilim', 'DRAFT', 2]]);
});

it('makes what it can of a table, and stops when the credits run out', async () => {
  await page.setViewportSize({ width: 1280, height: 800 });
  await page.getByRole('link', { name: 'Many at once' }).click();
  await pick('Choose files', 'list.csv', 'Kilim.JPG', 'torn.jpg');
  const row = (name) => page.getByRole('listitem', { name });
  await eventually(row('Kilim')).toContainText('Already in your library');
  await eventually(row('Café')).toContainText('Row 3: “50x70” could be in more than one unit');
  await page.getByLabel('Unit, if not given').selectOption('cm');
  await page.getByRole('switch', { name: 'Publish when ready' }).check();
  await eventually(page.getByText('100 of your 50 credits')).toBeVisible();
  await page.getByRole('button', { name: 'Make 4 models' }).click();

  await eventually(page.getByRole('tabpanel').getByRole('alert')).toContainText(/credits/);
  await eventually(row('Torn')).toContainText('the photo is damaged');
  for (const name of ['Café', 'Stool']) await eventually(row(name).getByRole('link')).toBeVisible();
  await eventually(row('Bench').getByRole('checkbox')).toBeChecked();
  expect(await library()).toEqual([
    ['Café', 'PUBLISHED', 1],
    ['Kilim', 'DRAFT', 2],
    ['Stool', 'DRAFT', 1],
  ]);
  expect(page.faults).toEqual([]);
});
