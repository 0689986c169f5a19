import { expect, it } from 'vitest';
import { SHIPPED_FORMATS } from '../../../src/contracts/formats';
import { planUpload } from '../../../src/contracts/upload-plan';

async function plan(files) {
  const { models, skipped } = await planUpload(
    Object.entries(files).map(([path, text]) => ({ path, file: new Blob([text]) })),
    { formats: SHIPPED_FORMATS, maxFileBytes: 100 },
  );
  return { models: models.map(({ name, files: own }) => [name, ...own.map(({ path }) => path)]), skipped };
}

it('gives each model the files that it names, from its own folder first', async () => {
  const files = {
    'chair/scene.gltf': 'scene.bin',
    'chair/scene.bin': '',
    'lamp/scene.bin': '',
    'lamp/scene.gltf': 'scene.bin',
    'Side_table.obj': 'mtllib WOOD.mtl',
    'wood.mtl': 'map_Kd caf%C3%A9.png',
    'maps/café.png': '',
  };
  expect((await plan(files)).models).toEqual([
    ['chair', 'chair/scene.gltf', 'chair/scene.bin'],
    ['lamp', 'lamp/scene.gltf', 'lamp/scene.bin'],
    ['Side table', 'Side_table.obj', 'wood.mtl', 'maps/café.png'],
  ]);
});

it('skips a stray file, even one that is too big', async () => {
  expect(await plan({ 'chair.glb': '', 'photo.tiff': 'x'.repeat(101), 'notes.txt': '', '.DS_Store': '' })).toEqual({
    models: [['chair', 'chair.glb']],
    skipped: ['photo.tiff', 'notes.txt'],
  });
});

it('lends no model a file from another model’s folder', async () => {
  const files = {
    'drop/chair/chair.gltf': 'diffuse.png oak.png',
    'drop/lamp/lamp.gltf': 'diffuse.png',
    'drop/lamp/maps/diffuse.png': '',
    'drop/textures/oak.png': '',
  };
  expect((await plan(files)).models).toEqual([
    ['chair', 'drop/chair/chair.gltf', 'drop/textures/oak.png'],
    ['lamp', 'drop/lamp/lamp.gltf', 'drop/lamp/maps/diffuse.png'],
  ]);
});
