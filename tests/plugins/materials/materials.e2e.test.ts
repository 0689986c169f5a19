import { describe, expect, it } from 'vitest';
import { modelBounds, sizeOf } from '../../../src/pipeline/geometry/surfaces';
import { writeGlb } from '../../../src/pipeline/io';
import { difference, eventually, execute, runFromPalette, settingsOf } from '../../support/browser';
import {
  canvasPixels,
  chooseFiles,
  fetchBytes,
  fetchModel,
  publishFromEditor,
  STILL,
  visitorPixels,
} from '../../support/editing';
import { hasShared, productFiles } from '../../support/files';
import { picture, quarters } from '../../support/models';
import { download } from '../../support/page';
import { readUsdz, rounded } from '../../support/pipeline';
import { setUpSharedEditor } from '../../support/shared-editor';
import { setUpShops } from '../../support/shop';
import { stool } from '../../support/stool';

const shops = setUpShops();
const openEditor = setUpSharedEditor(shops, STILL);

const stoolFiles = async (options) => ({ 'Stool.glb': await writeGlb(await stool(options)) });
const stripesPng = () =>
  picture((u, v) => (u + v / 3 < 0.5 ? [200, 40, 30] : [20, 60, 160]), 64)
    .png()
    .toBuffer();
const pressInSlot = (page, name, action) =>
  page.getByRole('group', { name }).getByRole('button', { name: action }).click();
const uploadTexture = (page, slot, files) =>
  chooseFiles(page, () => pressInSlot(page, slot, 'Upload a texture'), files);

/** Hides the stool's backdrop, and returns the picture of the rest. */
async function hideBackdrop(page) {
  await execute(page, 'panel.open', { panel: 'parts' });
  const backdrop = page.getByRole('treeitem', { name: 'Backdrop' });
  await backdrop.hover();
  await backdrop.getByRole('button', { name: 'Hide a part' }).click();
  await execute(page, 'viewport.deselect');
  await execute(page, 'viewport.frame');
  return canvasPixels(page);
}

async function uploadStripes(page) {
  await uploadTexture(page, 'Base colour map', { 'stripes.png': await stripesPng() });
  await eventually.poll(async () => (await settingsOf(page)).materialEdits[0]?.textures.baseColor).toBeTruthy();
}

describe('materials', () => {
  async function openCloth() {
    const { page } = await openEditor({ files: await stoolFiles({ variants: false }) });
    await execute(page, 'materials.select', { material: 'Cloth' });
    return page;
  }

  it('are selected and highlighted by a click on the model', { tags: 'long' }, async () => {
    const { page } = await openEditor({ files: await stoolFiles({ variants: false }) });
    const plain = await hideBackdrop(page);
    // The middle of the picture is between the legs, and the seat is above it.
    await execute(page, 'materials.select', { material: 'Oak' });
    await page.locator('canvas').click({ position: { x: plain.width / 2, y: plain.height * 0.38 } });
    await eventually(page.getByRole('combobox', { name: 'Material' })).toHaveText('Cloth');
    await eventually.poll(async () => difference(await canvasPixels(page), plain)).toBeGreaterThan(0.2);
  });

  it('stay as they were when a texture is refused or cannot be sent', async () => {
    const page = await openCloth();
    const before = await settingsOf(page);
    await uploadTexture(page, 'Base colour map', { 'notes.png': 'These are notes.' });
    await eventually(page.getByText('notes.png: its format is not supported')).toBeVisible();
    await page.route('**/files', (route) => route.abort());
    await uploadTexture(page, 'Base colour map', { 'stripes.png': await stripesPng() });
    await eventually(page.getByText('the server cannot be reached')).toBeVisible();
    await page.unrouteAll();
    expect(await settingsOf(page)).toEqual(before);
  });

  it('give an uploaded texture back unchanged', async () => {
    const page = await openCloth();
    await uploadStripes(page);
    const file = await download(page, () => pressInSlot(page, 'Base colour map', 'Download a texture'));
    expect(file).toEqual({ name: 'Cloth baseColor.png', bytes: await stripesPng() });
  });
});

it('shows materials, textures, parts and placement to visitors as the editor showed them', async () => {
  const { page } = await shops.openEditor(STILL, await stoolFiles({ variants: false }));
  const plain = await hideBackdrop(page);
  await execute(page, 'materials.select', { material: 'Cloth' });
  await uploadStripes(page);
  await uploadTexture(page, 'Roughness map', {
    'rough.png': await picture((u) => [u * 255, u * 255, u * 255])
      .png()
      .toBuffer(),
  });
  await eventually(page.getByRole('group', { name: 'Roughness map' }).locator('img')).toBeVisible();
  await execute(page, 'materials.set', {
    tilingX: 3,
    tilingY: 1.5,
    rotation: 30,
    offsetX: 0.2,
    sheen: 0.4,
    sheenColor: '#ffff00',
  });
  await execute(page, 'materials.separate', { part: 'Left leg' });
  await execute(page, 'materials.applyPreset', { material: 'Oak (Left leg)', preset: 'metal' });
  await execute(page, 'materials.set', { material: 'Oak', opacity: 0.6, emissive: '#004000', clearcoat: 1 });
  await execute(page, 'transform.set', { rotationY: -20, scaleX: 1.3, positionX: 3 });
  await execute(page, 'transform.resize', { height: 0.9 });
  const { viewerUrl, files } = await publishFromEditor(page);

  await page.reload();
  await execute(page, 'model.inspect');
  const edited = await canvasPixels(page);
  expect(difference(edited, plain)).toBeGreaterThan(4);
  expect(difference(await visitorPixels(shops.browser, viewerUrl, edited), edited)).toBeLessThan(0.6);
  const points = readUsdz(await fetchBytes(files.ios)).meshes.flatMap(({ attributes }) =>
    [...attributes.POSITION].filter((_, at) => at % 3 === 1),
  );
  expect(
    rounded([sizeOf(modelBounds(await fetchModel(files.android)))[1], Math.max(...points) - Math.min(...points)], 3),
  ).toEqual([0.9, 0.9]);
});

describe('finishes and variants', () => {
  const openStool = async (panel) => openEditor({ files: await stoolFiles({ backdrop: false }), panel });

  async function showVariants(page) {
    await execute(page, 'panel.open', { panel: 'variants' });
    const [list, strip] = ['Variants', 'Variant strip'].map((name) => page.getByRole('listbox', { name, exact: true }));
    const names = list.locator('bdi');
    return { list, strip, names };
  }

  /** The stool's own Harlequin and Plum, and two more. */
  async function openFourVariants() {
    const { page, id } = await openStool('variants');
    for (const variantName of ['Check', 'Moss']) {
      await execute(page, 'variants.copy');
      await execute(page, 'variants.set', { variantName });
    }
    const shown = await showVariants(page);
    await eventually(shown.names).toHaveText(['Harlequin', 'Plum', 'Check', 'Moss']);
    return { page, id, ...shown };
  }

  it('make a variant of each finish in one step, all with one geometry', async () => {
    const { page, id } = await openStool('finishes');
    await page.getByRole('button', { name: 'Add a finish' }).click();
    const dialog = page.getByRole('dialog');
    await chooseFiles(page, () => dialog.getByRole('button', { name: 'Choose all its maps' }).click(), {
      'check_diff.png': await picture(quarters).rotate(90).png().toBuffer(),
    });
    await dialog.getByRole('button', { name: 'Add', exact: true }).click();
    await eventually(dialog.getByText('Please give the finish a name')).toBeVisible();
    await dialog.getByLabel('Name').fill('Check');
    await page.keyboard.press('Enter');
    await page.getByRole('checkbox', { name: 'Check' }).check();
    await execute(page, 'finishes.create', { name: 'Moss', preset: 'leather', color: '#3f6b3a', tileMetres: 0.2 });
    await page.getByRole('checkbox', { name: 'Moss' }).check();
    await page.getByRole('button', { name: 'Make 2 variants' }).click();

    const { strip, names } = await showVariants(page);
    await eventually(names).toHaveText(['Harlequin', 'Plum', 'Check', 'Moss']);
    await eventually(strip.locator('img')).toHaveCount(4);
    await publishFromEditor(page);
    const { variants } = await (await fetch(`${shops.server.url}/cdn/${id}/release.json`)).json();
    expect(new Set(variants.map(({ parts }) => parts.geometry.file)).size).toBe(1);
  });

  it('are reordered by drag and by key, and published in that order with their SKUs', async () => {
    const { page, id, list, strip, names } = await openFourVariants();
    await strip.getByRole('option', { name: 'Moss' }).dragTo(strip.getByRole('option', { name: 'Plum' }));
    await list.getByRole('option', { name: /Check/ }).click();
    await page.keyboard.press('Alt+ArrowUp');
    await eventually(names).toHaveText(['Harlequin', 'Moss', 'Check', 'Plum']);
    await page.getByRole('textbox', { name: 'SKU' }).fill('ST-CHECK');
    await page.keyboard.press('Enter');
    await publishFromEditor(page);
    const { variants } = await (await fetch(`${shops.server.url}/cdn/${id}/release.json`)).json();
    expect(variants.map(({ name, sku }) => name + sku)).toEqual(['Harlequin', 'Moss', 'CheckST-CHECK', 'Plum']);
  });

  it('are copied, renamed and deleted, except the first', async () => {
    const { page, list, names } = await openFourVariants();
    await page.getByRole('button', { name: 'Copy', exact: true }).click();
    await page.getByRole('textbox', { name: 'Variant name' }).fill('Spare');
    await page.getByRole('button', { name: 'Delete this variant' }).click();
    await page.getByRole('alertdialog').getByRole('button', { name: 'Delete' }).click();
    await eventually(list.getByRole('option', { selected: true })).toContainText('Harlequin');
    await eventually(page.getByRole('button', { name: 'Delete this variant' })).toBeHidden();
    await eventually(names).toHaveText(['Harlequin', 'Plum', 'Check', 'Moss']);
  });
});

it.skipIf(!hasShared)('edits and publishes a real product with the keyboard alone', { tags: 'long' }, async () => {
  const { page, owner, id } = await shops.openEditor(STILL, productFiles('wooden-table'));
  await runFromPalette(page, 'details name', 'Refectory table');
  await runFromPalette(page, 'make it this size', 'width', '6 ft');
  await page.keyboard.press('m');
  await runFromPalette(page, 'material base colour', '#80a0ff');
  await runFromPalette(page, 'start the material', 'ceramic');
  await runFromPalette(page, 'variant sku', 'TB-1');
  await page.keyboard.press('Shift+G');
  await page.keyboard.press('Control+Enter');
  await eventually(page.getByRole('dialog', { name: 'Your model is successfully published' })).toBeVisible({
    timeout: 240_000,
  });

  const { name, publication } = (await owner.api('GET', `/model/${id}`)).body;
  const web = await fetchModel(publication.files.web);
  const [material] = web.getRoot().listMaterials();
  expect([name, rounded(sizeOf(modelBounds(web)), 2)[0], rounded(material.getBaseColorFactor(), 2)]).toEqual([
    'Refectory table',
    1.83,
    [0.22, 0.35, 1, 1],
  ]);
  expect(material.getExtension('KHR_materials_clearcoat').getClearcoatFactor()).toBe(1);
});
