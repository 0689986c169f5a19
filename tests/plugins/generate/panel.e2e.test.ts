import { expect, it } from 'vitest';
import { faultsOf } from '../../support/accessibility';
import { eventually, execute } from '../../support/browser';
import { shopOwner } from '../../support/client';
import { chooseFiles, publishFromEditor, STILL } from '../../support/editing';
import { press } from '../../support/page';
import { photo } from '../../support/photos';
import { rounded } from '../../support/pipeline';
import { setUpShops } from '../../support/shop';

const shops = setUpShops();

it('changes a published rug’s sizes, corners and photo as edits, under the same link', async () => {
  const owner = await shopOwner(shops.server);
  const sizes = [{ size: { width: 1.6, length: 2.3 }, sku: 'M' }];
  const upload = await owner.stage({ 'kilim.jpg': await photo({ margin: 20 }).jpeg().toBuffer() });
  const order = { companyId: owner.companyId, upload, name: 'Kilim', recipe: { kind: 'rug', sizes }, publish: true };
  const { modelId, jobId } = (await owner.api('POST', '/generation', order)).body;
  await owner.finish(jobId);
  const page = await shops.page(owner, `/editor/gltf/${modelId}/0/false`, STILL);
  await execute(page, 'model.inspect');
  await execute(page, 'panel.open', { panel: 'photo' });
  const panel = page.locator('[data-panel=photo]');
  const sizeField = (number) => panel.getByLabel(`Size ${number}`, { exact: true });

  await sizeField(1).fill('5x8');
  await sizeField(1).press('Enter');
  await eventually(panel.getByRole('alert')).toContainText('more than one unit');
  await sizeField(1).fill('170x240');
  await sizeField(1).press('Enter');
  await eventually(sizeField(1)).toHaveValue('170 × 240 cm');
  await panel.getByLabel('New size', { exact: true }).fill('200x290');
  await panel.getByLabel('SKU of the new size').fill('L');
  await page.keyboard.press('Enter');
  await eventually(sizeField(2)).toHaveValue('200 × 290 cm');
  await expect(execute(page, 'generate.offerSize', { size: '2 x 2.9 m' })).rejects.toThrow(/already/);
  expect(await faultsOf(page)).toEqual([]);

  await execute(page, 'generate.restyle', { shape: 'oval' });
  await eventually(panel.getByLabel('Outline')).toHaveValue('oval');
  await execute(page, 'history.undo');
  await eventually(panel.getByLabel('Outline')).toHaveValue('auto');

  await execute(page, 'variants.replace');
  const sunset = await photo({ margin: 20, design: 'sunset' }).jpeg().toBuffer();
  await chooseFiles(page, () => press(page.getByRole('group', { name: '170 × 240 cm' }), 'Choose files'), {
    'sunset.jpg': sunset,
  });
  await execute(page, 'variants.runReplace');
  await execute(page, 'variants.closeReplace');
  await press(panel, 'Corners');
  await eventually(page.getByRole('dialog')).toBeVisible();
  const corners = [
    [0.2, 0.2],
    [0.8, 0.2],
    [0.8, 0.8],
    [0.2, 0.8],
  ];
  await execute(page, 'generate.cutOut', { corners });

  const { viewerUrl } = await publishFromEditor(page);
  const { variants } = await (await fetch(`${shops.server.url}/cdn/${modelId}/release.json`)).json();
  expect(viewerUrl).toContain(modelId);
  expect(variants.map(({ index, name, sku, size }) => [index, name, sku, ...rounded(size)])).toEqual([
    [0, '170 × 240 cm', 'M', 1.7, 0.01, 2.4],
    [1, '200 × 290 cm', 'L', 2, 0.01, 2.9],
  ]);
  const { document, model } = (await owner.api('GET', `/model/${modelId}/scene`)).body;
  const made = { photo: { path: 'sunset.jpg' }, options: { corners } };
  expect(document.variants.map(({ slices }) => slices.photo.value.madeFrom)).toMatchObject([made, made]);
  expect(model.auditWarnings).toBe(0);

  await execute(page, 'generate.withdrawSize', { index: 0 });
  await eventually(sizeField(2)).toBeHidden();
  await execute(page, 'generate.offerSize', { size: '170x240', sku: 'M2' });
  await execute(page, 'model.save');
  const { variants: after } = (await owner.api('GET', `/model/${modelId}/scene`)).body.document;
  expect(after.map(({ index, discontinued, slices }) => [index, discontinued, slices.variant.value.sku])).toEqual([
    [0, undefined, 'M2'],
    [1, undefined, 'L'],
  ]);
});
