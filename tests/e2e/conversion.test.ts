import { join } from 'node:path';
import { zipSync } from 'fflate';
import sharp from 'sharp';
import { expect, it } from 'vitest';
import { packUsdz } from '../../src/pipeline/export/usdz/package';
import { eventually, execute, settingsOf, runFromPalette } from '../support/browser';
import { folderWith } from '../support/files';
import { boxGlb, boxGltf, picture, quarters } from '../support/models';
import { setUpShops } from '../support/shop';

const shops = setUpShops();
const SHELF = 'mtllib shelf.mtl\nv 0 0 0\nv 180 0 0\nv 0 90 0\nvt 0 0\nusemtl Oak\nf 1/1 2/1 3/1\n';

async function pick(page, press, path) {
  const [chooser] = await Promise.all([page.waitForEvent('filechooser'), press()]);
  await chooser.setFiles(path);
}

it('previews a folder of models with duplicates flagged, and one failure stops no other', async () => {
  const { page, owner } = await shops.open('/uploadPage');
  await owner.upload({ 'Stool.glb': await boxGlb() });
  const lamp = zipSync({ ...(await boxGltf()), 'unused.png': Uint8Array.of(0) });
  const folder = folderWith({
    'chair.glb': await boxGlb(),
    'chair.obj': SHELF,
    'broken.glb': 'notes',
    'more/stool.glb': await boxGlb(),
    'Lamp.zip': lamp,
  });
  await pick(page, () => page.getByRole('button', { name: 'Choose a folder' }).click(), folder);

  const row = (name) => page.getByRole('listitem', { name, exact: true });
  await eventually(row('Lamp')).toContainText('3 files');
  await eventually(row('stool')).toContainText('Already in your library');
  await eventually(row('chair').last()).toContainText('Duplicate');
  await row('stool').getByRole('checkbox').uncheck();
  await page.getByRole('button', { name: 'Upload 3 models' }).click();
  await eventually(page.getByText('2 models are in your library')).toBeVisible();
  await eventually(row('broken').getByRole('alert')).toContainText('broken.glb: it is not a glTF model');
  expect(
    (await owner.api('GET', `/search-models/${owner.companyId}`)).body.items.map(({ name }) => name).toSorted(),
  ).toEqual(['Lamp', 'Stool', 'chair']);
});

it('shows a guessed size, changes the unit in one click, and takes a missing texture afterwards', async () => {
  const { page } = await shops.open('/uploadPage');
  const folder = folderWith({
    'shelf.obj': SHELF,
    'shelf.mtl': 'newmtl Oak\nmap_Kd maps\\Oak.png',
    'oak.png': await picture(quarters).png().toBuffer(),
  });
  await page.locator('input[type=file]').setInputFiles(['shelf.obj', 'shelf.mtl'].map((name) => join(folder, name)));
  await eventually(page.getByText('The model refers to files that are missing: Oak.png')).toBeVisible();
  const source = page.getByRole('tabpanel', { name: 'Source' });
  const details = page.getByRole('tabpanel', { name: 'Details' });
  await eventually(source.getByRole('button', { name: '180 × 90 × 0 cm' })).toHaveAttribute('aria-pressed', 'true');

  await execute(page, 'camera.set', { minDistance: 1 });
  await source.getByRole('button', { name: '18 × 9 × 0 cm' }).click();
  await eventually(page.getByText('Model is successfully converted to GLTF')).toBeVisible();
  await eventually(details).toContainText('Real size18 × 9');
  expect((await settingsOf(page)).minDistance).toBeCloseTo(0.1);

  await pick(page, () => source.getByRole('button', { name: 'Add missing files' }).click(), join(folder, 'oak.png'));
  await eventually(details).toContainText(/Real size18 × 9.*Textures1/);
  expect(page.faults).toEqual([]);
});

it("publishes the editor's view as the poster, and the user's own USDZ", async () => {
  const { page, owner, id } = await shops.openEditor();
  const usdz = Buffer.from(packUsdz([['own.usda', Buffer.from('#usda 1.0\n')]]));
  await execute(page, 'lighting.set', { backgroundColor: '#c80808' });
  await execute(page, 'poster.snapshot');
  await execute(page, 'lighting.reset');
  await pick(page, () => runFromPalette(page, 'your own usdz'), join(folderWith({ 'own.usdz': usdz }), 'own.usdz'));
  await eventually.poll(async () => (await settingsOf(page)).usdzName).toBe('own.usdz');

  const { files } = await execute(page, 'publishing.publish');
  expect(usdz.equals(Buffer.from(await (await fetch(files.ios)).arrayBuffer()))).toBe(true);
  const poster = sharp(
    await (await fetch(`${shops.server.url}/cdn/${owner.companyId}/${id}/0/poster.jpeg`)).arrayBuffer(),
  );
  expect([(await poster.metadata()).width, (await poster.stats()).dominant]).toEqual([1024, { r: 200, g: 8, b: 8 }]);
});
