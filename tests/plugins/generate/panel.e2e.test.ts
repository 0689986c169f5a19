import { expect, it } from 'vitest';
import { faultsOf } from '../../support/accessibility';
import { eventually, execute } from '../../support/browser';
import { shopOwner } from '../../support/client';
import { chooseFiles, publishFromEditor, STILL } from '../../support/editing';
import { press } from '../../support/page';
import { photo } from '../../support/photos';
import { rounded } from '../../support/pipeline';
import { setUpShops } from '../../support/shop';
import { editDocument } from '../../support/viewer';

const shops = setUpShops();

async function openRug() {
  const owner = await shopOwner(shops.server);
  const sizes = [{ size: { width: 1.6, length: 2.3 }, sku: 'M' }];
  const upload = await owner.stage({ 'kilim.jpg': await photo({ margin: 20 }).jpeg().toBuffer() });
  const order = { companyId: owner.companyId, upload, name: 'Kilim', recipe: { kind: 'rug', sizes }, publish: true };
  const { modelId, jobId } = (await owner.api('POST', '/generation', order)).body;
  await owner.finish(jobId);
  const page = await shops.page(owner, `/editor/gltf/${modelId}/0/false`, STILL);
  await execute(page, 'model.inspect');
  const panel = page.getByRole('tabpanel', { name: 'Photo' });
  return { owner, modelId, page, panel };
}

it('changes a published rug’s sizes, corners and photo as edits, under the same link', async () => {
  const { owner, modelId, page, panel } = await openRug();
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

it('keeps a doubt that a change raises, and a colleague’s other photo, until someone decides', async () => {
  const { owner, modelId, page, panel } = await openRug();
  const saved = async () => {
    await execute(page, 'model.save');
    const { variants } = (await owner.api('GET', `/model/${modelId}/scene`)).body.document;
    return variants.map(({ index, slices: { photo: slice } }) => [
      index,
      slice.value.madeFrom.photo.path,
      slice.value.inDoubt,
    ]);
  };
  await execute(page, 'generate.offerSize', { size: '120x170' });
  const filled = await photo().jpeg().toBuffer();
  await chooseFiles(page, () => press(panel, 'Replace the photo'), { 'filled.jpg': filled });
  await eventually(panel).toContainText('No plain background');
  expect(await saved()).toEqual([
    [1, 'filled.jpg', true],
    [0, 'filled.jpg', true],
  ]);
  await press(panel, 'Looks right');

  // As a merge leaves it.
  const { variants } = (await owner.api('GET', `/model/${modelId}/scene`)).body.document;
  await execute(page, 'model.save');
  await editDocument(owner, modelId, (scene) => {
    scene.variants[0].slices.photo.value.madeFrom.options = { shape: 'oval' };
  });
  await page.reload();
  await execute(page, 'model.inspect');
  await eventually(panel).toContainText('Some sizes have another photo or look');
  await execute(page, 'generate.restyle', { background: 'keep' });
  await eventually(panel).toContainText('Some sizes have another photo or look');
  await press(panel, 'Make all sizes like this one');
  await eventually(panel).not.toContainText('Some sizes have another photo or look');
  expect(await saved()).toEqual(variants.map(({ index }) => [index, 'filled.jpg', false]));
});
