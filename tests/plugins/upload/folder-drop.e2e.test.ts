import { join } from 'node:path';
import { zipSync } from 'fflate';
import { expect, it } from 'vitest';
import { writeGlb } from '../../../src/pipeline/io';
import { eventually } from '../../support/browser';
import { folderWith } from '../../support/files';
import { boxGltf, modelOf } from '../../support/models';
import { setUpShops } from '../../support/shop';

const shops = setUpShops();

it('lists the models in a dropped folder, file and zip, each with its path and its files', async () => {
  const { page } = await shops.open('/uploadPage');
  const gltf = Object.entries(await boxGltf()).map(([name, content]) => [`range/chair/${name}`, content]);
  const { document, material } = modelOf();
  material.setName('Brass');
  const glb = await writeGlb(document);
  const folder = folderWith({ ...Object.fromEntries(gltf), 'lamp.glb': glb, 'more.zip': zipSync({ 'sofa.glb': glb }) });
  const { x, y } = await page.getByRole('heading', { name: /^Drop files/ }).boundingBox();

  // Only the browser itself can drop a folder.
  const session = await page.context().newCDPSession(page);
  const files = ['range', 'lamp.glb', 'more.zip'].map((name) => join(folder, name));
  for (const type of ['dragEnter', 'dragOver', 'drop'])
    await session.send('Input.dispatchDragEvent', { type, x, y, data: { items: [], files, dragOperationsMask: 1 } });

  const row = (name) => eventually(page.getByRole('listitem', { name }));
  await row('chair').toContainText('chairrange/chair/model.gltf · 3 files');
  await row('lamp').toContainText('lamplamp.glb · 1 file');
  await row('sofa').toContainText('sofamore/sofa.glb · 1 file');
  expect(page.faults).toEqual([]);
});
