import { join } from 'node:path';
import { zipSync } from 'fflate';
import sharp from 'sharp';
import { describe, expect, it } from 'vitest';
import { packUsdz } from '../../../src/pipeline/export/usdz/package';
import { eventually, execute, runFromPalette, settingsOf } from '../../support/browser';
import { STILL } from '../../support/editing';
import { folderWith } from '../../support/files';
import { boxGlb, boxGltf, picture, quarters } from '../../support/models';
import { publishedVariant } from '../../support/published';
import { modelAt } from '../../support/staff';
import { holdJobs } from '../../support/catalogue';
import { setUpShops } from '../../support/shop';

const shops = setUpShops();
const SHELF = 'mtllib shelf.mtl\nv 0 0 0\nv 180 0 0\nv 0 90 0\nvt 0 0\nusemtl Oak\nf 1/1 2/1 3/1\n';

async function pick(page, start, path) {
  const [chooser] = await Promise.all([page.waitForEvent('filechooser'), start()]);
  await chooser.setFiles(path);
}

describe('a folder of models', () => {
  async function chooseFolder() {
    const { page, owner } = await shops.open('/uploadPage', STILL);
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
    return { page, owner, row: (name) => page.getByRole('listitem', { name, exact: true }) };
  }

  it('is previewed, with duplicates flagged', async () => {
    const { row } = await chooseFolder();
    await eventually(row('Lamp')).toContainText('3 files');
    await eventually(row('stool')).toContainText('Already in your library');
    await eventually(row('chair').last()).toContainText('Duplicate');
  });

  it('is uploaded, and one failure stops no other', async () => {
    const { page, owner, row } = await chooseFolder();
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
});

describe('an OBJ without a unit or its texture', () => {
  async function uploadShelf() {
    const { page, owner } = await shops.open('/uploadPage', STILL);
    const folder = folderWith({
      'shelf.obj': SHELF,
      'shelf.mtl': 'newmtl Oak\nmap_Kd maps\\Oak.png',
      'oak.png': await picture(quarters).png().toBuffer(),
    });
    await page.locator('input[type=file]').setInputFiles(['shelf.obj', 'shelf.mtl'].map((name) => join(folder, name)));
    await eventually(page.getByText('The model refers to files that are missing: Oak.png')).toBeVisible();
    const source = page.getByRole('tabpanel', { name: 'Source' });
    const details = page.getByRole('tabpanel', { name: 'Details' });
    const question = page.getByRole('region', { name: 'Which is the right size?' });
    await eventually(question.getByRole('button', { name: '180 × 90 × 0 cm' })).toHaveAttribute('aria-current', 'true');
    return { page, owner, folder, source, details, question };
  }

  it('shows its likely sizes beside a person, and asks no more once one is chosen', async () => {
    const { page, source, details, question } = await uploadShelf();
    await eventually(question.locator('svg > image')).toHaveCount(3);
    // Only the smallest is magnified too.
    await eventually(question.locator('svg:has(g > image)')).toHaveCount(1);
    const shares = await question
      .locator('svg:has(image)')
      .evaluateAll((pictures) =>
        pictures.map((svg) => svg.querySelector('image').getBBox().height / svg.querySelector('path').getBBox().height),
      );
    // The shelf is 9, 90 or 229 cm tall, and the picture is taken from a little above.
    expect(shares.map((share, at) => (share * 175) / [9, 90, 228.6][at])).toEqual(
      Array(3).fill(expect.closeTo(1.1, 0.7)),
    );
    // Half of the triangle's picture is clear.
    const drawn = (await question.locator('image').first().getAttribute('href')).split(',')[1];
    expect((await sharp(Buffer.from(drawn, 'base64')).stats()).channels[3].mean / 255).toBeCloseTo(0.45, 0.8);
    await question.getByRole('button', { name: 'Stand it up' }).click();
    await question.getByRole('button', { name: '180 × 0 × 90 cm' }).click();
    await eventually(details).toContainText('Real size180 × 0 × 90');
    await execute(page, 'model.save');
    await page.reload();
    await execute(page, 'model.inspect');
    await eventually(source).toContainText('Your choice');
    await eventually(question).toBeHidden();
    await source.getByRole('button', { name: 'Compare with a person' }).click();
    await eventually(question).toBeVisible();
  });

  it('changes its guessed unit in one click, and scales the camera with it', async () => {
    const { page, question, details } = await uploadShelf();
    await execute(page, 'camera.set', { minDistance: 1 });
    await question.getByRole('button', { name: '18 × 9 × 0 cm' }).click();
    await eventually(page.getByText('Model is successfully converted to GLTF')).toBeVisible();
    await eventually(details).toContainText('Real size18 × 9');
    expect((await settingsOf(page)).minDistance).toBeCloseTo(0.1);
    await eventually(question).toBeHidden();
    await execute(page, 'history.undo');
    await eventually(question).toBeVisible();
  });

  it('changes its unit as one more edit, which saves nothing and can be undone', async () => {
    const { page, owner, source, details, question } = await uploadShelf();
    await execute(page, 'transform.resize', { width: 2.2 });
    await eventually(question).toBeHidden();
    await source.getByRole('combobox', { name: 'Unit' }).click();
    await page.getByRole('option', { name: 'Millimetres' }).click();
    await eventually(details).toContainText('Real size18 × 9');
    expect((await owner.api('GET', `/search-models/${owner.companyId}`)).body.items).toMatchObject([{ revision: 0 }]);
    for (const size of ['220 × 110', '180 × 90']) {
      await execute(page, 'history.undo');
      await eventually(details).toContainText(`Real size${size}`);
    }
  });

  it('keeps a size that is typed while its unit changes, and publishes only once that is done', async () => {
    const { page, owner, question } = await uploadShelf();
    const { id } = await execute(page, 'model.inspect');
    const letGo = await holdJobs(shops.server, owner, id);
    await question.getByRole('button', { name: '18 × 9 × 0 cm' }).click();
    await eventually(page.getByText('Unsaved changes', { exact: true })).toBeVisible();
    await execute(page, 'transform.resize', { width: 2.2 });
    const publishing = execute(page, 'publishing.publish');
    await letGo();
    await publishing;
    const model = modelAt(shops.server, owner, id);
    expect([(await model.release()).size[0], (await model.call('GET', '/scene')).body.document.variants]).toMatchObject(
      [expect.closeTo(2.2), [{ source: expect.any(String) }]],
    );
  });

  it('asks no more once it is live, also after another edit', async () => {
    const { page, question } = await uploadShelf();
    await execute(page, 'publishing.publish');
    await execute(page, 'publishing.close');
    await execute(page, 'materials.set', { material: 'Oak', color: '#ff0000' });
    await eventually(page.getByText('Unsaved changes', { exact: true })).toBeVisible();
    await eventually(question).toBeHidden();
  });

  it('states its new size while the transform plugin is off', async () => {
    const { page, details } = await uploadShelf();
    await execute(page, 'transform.resize', { width: 2.2 });
    await execute(page, 'model.save');
    await execute(page, 'plugins.switchOff', { plugin: 'transform' });
    await page.reload();
    await eventually(details).toContainText('Real size220 × 110');
  });

  it('takes the texture afterwards, and keeps the chosen unit', async () => {
    const { page, folder, source, details, question } = await uploadShelf();
    await question.getByRole('button', { name: '18 × 9 × 0 cm' }).click();
    await eventually(page.getByText('Model is successfully converted to GLTF')).toBeVisible();
    await eventually(details).toContainText('Real size18 × 9');
    await pick(page, () => source.getByRole('button', { name: 'Add missing files' }).click(), join(folder, 'oak.png'));
    await eventually(details).toContainText(/Real size18 × 9.*Textures1/);
  });
});

it('turns a fix of the import back in one click, and keeps the size that was typed', async () => {
  const triangle = (name, side, first) =>
    `o ${name}\nv 0 0 0\nv ${side} 0 0\nv 0 ${side} 0\nf ${first} ${first + 1} ${first + 2}\n`;
  const { page } = await shops.openEditor(STILL, {
    'Stool.obj': triangle('Stool', 1, 1) + triangle('UCX_Stool_01', 1.5, 4),
  });
  const source = page.getByRole('tabpanel', { name: 'Source' });
  const details = page.getByRole('tabpanel', { name: 'Details' });
  await execute(page, 'transform.resize', { width: 0.4 });
  await eventually(source.getByText('are left out: UCX_Stool_01')).toHaveCount(1);
  await source.getByRole('switch', { name: 'Leave out collision shapes' }).click();
  await eventually(details).toContainText('Real size60 × 60');
  await eventually(source.getByRole('switch')).not.toBeChecked();
  await execute(page, 'history.undo');
  await eventually(details).toContainText('Real size40 × 40');
  await eventually(source.getByRole('switch')).toBeChecked();
});

it("publishes the editor's view as the poster", async () => {
  const { page, owner, id } = await shops.openEditor(STILL);
  await execute(page, 'lighting.set', { backgroundColor: '#c80808' });
  await execute(page, 'poster.snapshot');
  await execute(page, 'lighting.reset');
  await eventually(page.getByText('Your poster no longer shows its variant')).toBeVisible();
  await execute(page, 'history.undo');
  const { posterFile } = await settingsOf(page);
  await execute(page, 'publishing.publish');
  expect((await publishedVariant(shops.server, id)).variant.parts.poster.file).toBe(posterFile);
  const poster = sharp(
    await (await fetch(`${shops.server.url}/cdn/${owner.companyId}/${id}/0/poster.jpeg`)).arrayBuffer(),
  );
  expect([(await poster.metadata()).width, (await poster.stats()).dominant]).toEqual([1024, { r: 200, g: 8, b: 8 }]);
});

it("publishes the user's own USDZ", async () => {
  const { page } = await shops.openEditor(STILL);
  const usdz = Buffer.from(packUsdz([['own.usda', Buffer.from('#usda 1.0\n')]]));
  await pick(page, () => runFromPalette(page, 'your own usdz'), join(folderWith({ 'own.usdz': usdz }), 'own.usdz'));
  await eventually.poll(async () => (await settingsOf(page)).usdzName).toBe('own.usdz');

  const { files } = await execute(page, 'publishing.publish');
  expect(usdz.equals(Buffer.from(await (await fetch(files.ios)).arrayBuffer()))).toBe(true);
});

it('lists the parts, and offers no comparison, while the 3D view is off', async () => {
  const { page } = await shops.openEditor(STILL);
  await execute(page, 'plugins.switchOff', { plugin: 'viewport' });
  await expect(execute(page, 'conversion.compare')).rejects.toThrow('The 3D view is switched off');
  await execute(page, 'panel.open', { panel: 'parts' });
  await page.getByRole('treeitem', { name: 'Body' }).click();
  await eventually(page.getByRole('treeitem')).toHaveCount(1);
});
