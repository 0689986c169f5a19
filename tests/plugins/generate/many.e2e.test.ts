import { expect, it } from 'vitest';
import { faultsOf } from '../../support/accessibility';
import { eventually } from '../../support/browser';
import { button, press } from '../../support/page';
import { photo } from '../../support/photos';
import { setUpShops } from '../../support/shop';
import { chooseFiles, rugInRoom } from './stock-list';

const shops = setUpShops();
const jpeg = (options = {}) =>
  photo({ margin: 20, ...options })
    .jpeg()
    .toBuffer();

async function openList(rows, photos, prepare = async (_page) => {}) {
  const { page, owner } = await shops.open('/createPage/bulk', { reducedMotion: 'reduce' });
  await prepare(page);
  const table = ['SKU,Name,Type,Size', ...rows].join('\n');
  await chooseFiles(page, button(page, 'Choose files'), { 'list.csv': table, ...photos });
  const list = page.getByRole('region', { name: 'Products' });
  return { page, owner, list, row: (name) => list.getByRole('listitem', { name }), table };
}

it('keeps rows still under the pointer, and drops the photos of a list that is cleared', async () => {
  let release;
  const released = new Promise((resolve) => (release = resolve));
  const { page, owner, list, row } = await openList(
    ['ALBA-1,Alba,Rug,160x230 cm', 'OSLO-1,Oslo,Rug,160x230 cm'],
    { 'ALBA.jpg': await jpeg(), 'OSLO.jpg': await rugInRoom() },
    (opened) => opened.route('**/generation/review', (route) => released.then(() => route.continue())),
  );
  await row('Alba').hover();
  release();
  await eventually(button(row('Oslo'), 'Looks right')).toBeVisible();
  await eventually(list.getByRole('listitem').first()).toHaveAccessibleName('Alba');
  await page.getByRole('heading', { level: 1 }).hover();
  await eventually(list.getByRole('listitem').first()).toHaveAccessibleName('Oslo');

  const staged = async () =>
    (await shops.server.sql(`select path from staged_files where company_id = '${owner.companyId}'`)).length;
  expect(await staged()).toBe(2);
  await press(page, 'Clear');
  await expect.poll(staged).toBe(0);
});

it(
  'mends a product in its row, before and after it is made, and a second import keeps that',
  { tags: 'long' },
  async () => {
    const photos = { 'DUNE_a.jpg': await jpeg({ design: 'sunset', margin: 0 }), 'DUNE_b.jpg': await jpeg() };
    const { page, owner, row, table } = await openList(
      ['DUNE-S,Dune,Prints,35x50 cm', 'DUNE-L,Dune,Prints,70x100 cm'],
      photos,
    );
    const dune = row('Dune');
    const recipe = async () => {
      const products = [{ name: 'Dune', skus: [] }];
      const { body } = await owner.api('POST', '/generation/matches', { companyId: owner.companyId, products });
      return body.items[0].product.facts.recipe;
    };
    await press(dune, 'DUNE_a.jpg');
    await press(dune, 'Adjust');
    await press(dune, 'Canvas');
    await press(dune, '70x100 cm');
    await chooseFiles(page, dune.getByRole('button', { name: /^A photo for/ }), {
      'large.jpg': await jpeg({ margin: 0 }),
    });
    await eventually(button(dune, 'Use the product’s photo')).toBeVisible();
    expect(await faultsOf(page)).toEqual([]);
    await press(page, 'Make 1 model');
    await eventually(dune).toContainText('Draft');
    expect(await recipe()).toMatchObject({
      style: 'canvas',
      sizes: [{ sku: 'DUNE-S' }, { photo: expect.any(String) }],
    });

    await press(dune, 'Framed');
    await press(dune, 'Update');
    await eventually(dune).toContainText('Draft');
    expect(await recipe()).toMatchObject({ style: 'framed', sizes: [{}, { photo: expect.any(String) }] });

    // It remembers which photo it was, too.
    await page.reload();
    await chooseFiles(page, button(page, 'Choose files'), { 'list.csv': table, ...photos });
    await eventually(dune).toContainText('Unchanged');
    await eventually(dune.getByRole('checkbox', { name: /Framed to Poster.*chose otherwise/ })).not.toBeChecked();
  },
);

it('publishes all the drafts that it made, but not a doubtful one', async () => {
  const { page, owner } = await openList(['ALBA-1,Alba,Rug,160x230 cm', 'OSLO-1,Oslo,Rug,160x230 cm'], {
    'ALBA.jpg': await jpeg(),
    'OSLO.jpg': await jpeg({ margin: 0 }),
  });
  await press(page, 'Make 2 models');
  await eventually(page.getByRole('button', { name: 'Publish', exact: true })).toHaveCount(2);
  await press(page, 'Publish all (1)');
  await eventually(page.getByRole('button', { name: /^Publish all/ })).toBeHidden();
  await eventually(page.getByRole('listitem', { name: 'Alba' })).toContainText('Published');
  const { items } = (await owner.api('GET', `/search-models/${owner.companyId}`)).body;
  expect(Object.fromEntries(items.map(({ name, status }) => [name, status]))).toEqual({
    Alba: 'PUBLISHED',
    Oslo: 'DRAFT',
  });
});

it('makes nothing twice when another tab has made the same list', { tags: 'long' }, async () => {
  const photos = { 'ALBA.jpg': await jpeg() };
  const { page, owner, row, table } = await openList(['ALBA-1,Alba,Rug,160x230 cm'], photos);
  const other = await shops.page(owner, '/createPage/bulk');
  await chooseFiles(other, button(other, 'Choose files'), { 'list.csv': table, ...photos });
  await eventually(row('Alba')).toContainText('New');
  await press(other, 'Make 1 model');
  await eventually(other.getByRole('listitem', { name: 'Alba' })).toContainText('Draft');
  await press(page, 'Make 1 model');
  await eventually(row('Alba')).toContainText('Unchanged');
  expect((await owner.api('GET', `/search-models/${owner.companyId}`)).body.items).toHaveLength(1);
});
