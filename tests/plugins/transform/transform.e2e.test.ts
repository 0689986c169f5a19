import { describe, expect, it } from 'vitest';
import { modelBounds, sizeOf } from '../../../src/pipeline/geometry/surfaces';
import { writeGlb } from '../../../src/pipeline/io';
import { difference, eventually, execute, settingsOf } from '../../support/browser';
import { canvasPixels, chooseFiles, fetchModel, publishFromEditor, STILL } from '../../support/editing';
import { hasShared, productFiles } from '../../support/files';
import { press } from '../../support/page';
import { rounded } from '../../support/pipeline';
import { setUpSharedEditor } from '../../support/shared-editor';
import { setUpShops } from '../../support/shop';
import { stool } from '../../support/stool';

const shops = setUpShops();
const openEditor = setUpSharedEditor(shops, STILL);

const stoolGlb = async (options?) => writeGlb(await stool({ backdrop: false, variants: false, ...options }));

/** The page's point just inside the rightmost pixel of a colour: the end of a gizmo's handle, on a grey product. */
async function handleIn(page, hasColour) {
  const pixels = await canvasPixels(page);
  const box = await page.locator('canvas').boundingBox();
  const found = Array.from({ length: pixels.width * pixels.height }, (_, at) => at).filter((at) =>
    hasColour(pixels.data.subarray(at * 3, at * 3 + 3)),
  );
  const end = found.reduce((right, at) => (at % pixels.width > right % pixels.width ? at : right));
  return { x: box.x + (end % pixels.width) - 6, y: box.y + Math.floor(end / pixels.width) - 1 };
}

describe('the gizmo', () => {
  async function openGreyStool() {
    const { page } = await openEditor({ files: { 'Stool.glb': await stoolGlb() } });
    await execute(page, 'materials.removeTexture', { material: 'Cloth', slot: 'baseColor' });
    const drag = async (key, [across, down], escape = false) => {
      await page.locator('canvas').press(key);
      const { x, y } = await handleIn(page, ([red, green, blue]) => red > 240 && green + blue < 40);
      await page.mouse.move(x, y);
      await page.mouse.down();
      await page.mouse.move(x + across, y + down, { steps: 2 });
      if (escape) await page.keyboard.press('Escape');
      await page.mouse.up();
      await page.keyboard.press(key);
      return settingsOf(page);
    };
    return { page, drag };
  }

  it('drops a drag on Escape', async () => {
    const { drag } = await openGreyStool();
    expect((await drag('w', [60, 15], true)).modelTranslation).toEqual([0, 0, 0]);
  });

  it('moves in snapped steps, as one undo step', async () => {
    const { page, drag } = await openGreyStool();
    const [moved] = (await drag('w', [60, 15])).modelTranslation;
    expect([moved > 0.04, rounded([moved * 20])[0] % 1]).toEqual([true, 0]);
    await execute(page, 'history.undo');
    expect((await settingsOf(page)).modelTranslation).toEqual([0, 0, 0]);
  });

  it('scales along one axis', async () => {
    const { drag } = await openGreyStool();
    const { modelScale } = await drag('r', [30, 8]);
    expect([modelScale[0] > 1.1, modelScale[1]]).toEqual([true, 1]);
  });

  it('scales evenly by a handle that shows on white', async () => {
    const { page } = await openGreyStool();
    await execute(page, 'transform.scale');
    const { x, y } = await handleIn(page, (colour) => colour.toString('hex') === 'd97706');
    await page.mouse.move(x, y);
    await page.mouse.down();
    await page.mouse.move(x + 30, y + 8, { steps: 2 });
    await page.mouse.up();
    await execute(page, 'transform.scale');
    const { modelScale } = await settingsOf(page);
    expect([modelScale[0] > 1.05, new Set(modelScale).size]).toEqual([true, 1]);
  });

  it('turns in snapped steps', async () => {
    const { drag } = await openGreyStool();
    const { modelRotation } = await drag('e', [10, 60]);
    expect([modelRotation.some(Boolean), modelRotation.map((degrees) => Math.abs(degrees % 15))]).toEqual([
      true,
      [0, 0, 0],
    ]);
  });
});

it('warns of an unlikely size only while the product has it', async () => {
  const { page } = await openEditor({ files: { 'Stool.glb': await stoolGlb({ scale: 100 }) }, panel: 'conversion' });
  const warnings = page.getByRole('tabpanel', { name: 'Source' }).getByText('unlikely for a product');
  await eventually(warnings.first()).toBeVisible();
  await execute(page, 'transform.resize', { width: 0.5 });
  await eventually(warnings).toHaveCount(0);
  await execute(page, 'history.undo');
  await eventually(warnings).toHaveCount(1);
});

/** In a page of its own, because the unit and the overlays are the user's preferences. */
async function openFiveFootStool() {
  const { page } = await shops.openEditor(STILL, { 'Stool.glb': await stoolGlb() });
  await execute(page, 'panel.open', { panel: 'transform' });
  await page.getByRole('textbox', { name: 'Width', exact: true }).fill(`5'`);
  await page.keyboard.press('Enter');
  return page;
}

it('resizes to a typed length, and shows the dimensions in either unit', async () => {
  const page = await openFiveFootStool();
  await page.getByRole('button', { name: 'Dimensions' }).click();
  await eventually(page.getByRole('img', { name: 'Depth 91.4 cm' })).toBeVisible();
  await page.getByRole('button', { name: 'in', exact: true }).click();
  await eventually(page.getByRole('textbox', { name: 'Height', exact: true })).toHaveValue('60');
});

it('shows and hides the grid and the scale figure', async () => {
  const page = await openFiveFootStool();
  await page.getByRole('button', { name: 'in', exact: true }).click();
  await eventually(page.getByRole('textbox', { name: 'Height', exact: true })).toHaveValue('60');
  const bare = await canvasPixels(page);
  for (const name of ['Grid', 'AR Scale']) {
    const toggle = page.getByRole('button', { name, exact: true });
    await toggle.click();
    await eventually.poll(async () => difference(await canvasPixels(page), bare), name).toBeGreaterThan(0.5);
    await eventually(page.getByText('68.9 in')).toHaveCount(name === 'Grid' ? 0 : 1);
    await toggle.click();
    await eventually.poll(async () => difference(await canvasPixels(page), bare), name).toBeLessThan(0.05);
  }
});

it('recovers from a lost WebGL context with its edits', async () => {
  const page = await openFiveFootStool();
  page.expectedFaults = /Context (Lost|Restored)/;
  await press(page, 'in');
  await eventually(page.getByRole('textbox', { name: 'Height', exact: true })).toHaveValue('60');
  const bare = await canvasPixels(page);
  const edits = await settingsOf(page);
  await page.evaluate(() => (window.loser = window.contexts[0].getExtension('WEBGL_lose_context')).loseContext());
  await eventually(page.getByText('The browser took the graphics card away')).toBeVisible();
  await page.evaluate(() => window.loser.restoreContext());
  await eventually(page.getByText('The browser took the graphics card away')).toBeHidden();
  await eventually.poll(async () => difference(await canvasPixels(page), bare)).toBeLessThan(0.05);
  expect(await settingsOf(page)).toEqual(edits);
});

describe('replacing a model', { tags: 'long' }, () => {
  async function openPublished() {
    const { page, id } = await shops.openEditor(STILL, { 'Stool.glb': await stoolGlb({ scale: 10 }) });
    await execute(page, 'transform.resize', { width: 0.6 });
    await execute(page, 'materials.set', { material: 'Oak', color: '#ff0000' });
    await execute(page, 'materials.set', { material: 'Cloth', roughness: 0.2 });
    await execute(page, 'variants.set', { sku: 'ST-1' });
    const first = await publishFromEditor(page);
    const live = async () => (await fetch(`${shops.server.url}/cdn/${id}/release.json`)).json();
    const released = await live();
    return { page, first, live, released };
  }

  async function uploadReplacement(page, files) {
    const dialog = page.getByRole('dialog', { name: 'Replace the model' });
    const slot = dialog.getByRole('group', { name: 'Original model' }).getByRole('button').first();
    await chooseFiles(page, () => slot.click(), files);
    await dialog.getByRole('button', { name: 'Upload' }).click();
    return dialog;
  }

  it('needs a file, and names one that cannot be read', async () => {
    const { page } = await shops.openEditor(STILL, { 'Stool.glb': await stoolGlb() });
    await execute(page, 'variants.replace');
    await eventually(page.getByRole('dialog').getByRole('button', { name: 'Upload' })).toBeDisabled();
    const dialog = await uploadReplacement(page, { 'Stool.fbx': 'cut short' });
    await eventually(dialog.getByRole('alert')).toContainText('Stool.fbx: ');
  });

  it('keeps the edits that still apply, and changes nothing live until Publish', async () => {
    const { page, first, live, released } = await openPublished();
    await execute(page, 'variants.replace');
    const dialog = await uploadReplacement(page, {
      'Stool v2.glb': await stoolGlb({ scale: 1.2, cloth: 'Linen', oakFirst: true }),
    });
    await eventually(dialog.getByRole('listitem')).toHaveText(/Edits of the material “Cloth”/);
    await dialog.getByRole('button', { name: 'Close' }).click();
    await execute(page, 'model.save');
    expect(await live()).toEqual(released);

    const second = await publishFromEditor(page);
    const web = await fetchModel(second.files.web);
    const colours = Object.fromEntries(
      web
        .getRoot()
        .listMaterials()
        .map((material) => [material.getName(), material.getBaseColorFactor()]),
    );
    expect([second.viewerUrl, rounded(sizeOf(modelBounds(web)), 3), colours]).toEqual([
      first.viewerUrl,
      [0.6, 0.6, 0.36],
      { Oak: [1, 0, 0, 1], Linen: [1, 1, 1, 1] },
    ]);
  });

  it.skipIf(!hasShared)('adds a real model as a variant, in a unit of its own', async () => {
    const { page, live, released } = await openPublished();
    await execute(page, 'panel.open', { panel: 'variants' });
    await chooseFiles(
      page,
      () => page.getByRole('button', { name: 'Upload', exact: true }).click(),
      productFiles('animated-milk-truck'),
    );
    await eventually(
      page.getByRole('listbox', { name: 'Variants' }).getByRole('option', { selected: true }),
    ).toContainText('CesiumMilkTruck');
    await execute(page, 'conversion.setUnit', { unit: 'cm' });
    await execute(page, 'model.save');
    expect(await live()).toEqual(released);

    await publishFromEditor(page);
    expect((await live()).variants.map(({ sku, size }) => [sku, Math.max(...size) < 0.1])).toEqual([
      ['ST-1', false],
      ['', true],
    ]);
  });
});
