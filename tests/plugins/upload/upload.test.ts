import { zipSync } from 'fflate';
import { expect, it } from 'vitest';
import { exportAdvice } from '../../../src/contracts/closed-formats';
import { SHIPPED_FORMATS } from '../../../src/contracts/formats';
import { planUpload } from '../../../src/contracts/upload-plan';
import { raw, zipWithDamage, zipWithRawNames } from '../../support/zips';

async function plan(files) {
  const { models, unsupported, skipped, failures } = await planUpload(
    Object.entries(files).map(([path, content]) => ({ path, file: new Blob([content]) })),
    { formats: SHIPPED_FORMATS, maxFileBytes: 300 },
  );
  return {
    models: models.map(({ name, files: own }) => [name, ...own.map(({ path }) => path)]),
    lacking: models.flatMap((model) => model.skipped.map(({ path }) => path)),
    unsupported,
    reasons: [...failures, ...skipped.map(({ reason }) => reason)].map(({ message }) => message),
  };
}

const BIG = 'x'.repeat(301);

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
  expect(
    await plan({ 'chair.glb': '', 'photo.tiff': BIG, 'notes.txt': '', 'chair.skp': BIG, '.DS_Store': '' }),
  ).toMatchObject({
    models: [['chair', 'chair.glb']],
    unsupported: ['notes.txt', 'chair.skp'],
    reasons: [expect.stringMatching(/^photo\.tiff: File is too big/)],
  });
});

it('keeps the good models of a zip, and tells the one that lacks a file', async () => {
  const files = {
    'a.glb': 'oak.png',
    'b.glb': 'huge.png',
    'c.glb': 'spoilt',
    'd.glb': BIG,
    'oak.png': '',
    'huge.png': BIG,
    'inner.zip': 'PK cut',
  };
  const zip = zipWithDamage(
    Object.fromEntries(Object.entries(files).map(([name, text]) => [name, raw(text)])),
    'spoil',
  );
  expect(await plan({ 'range.zip': zip })).toEqual({
    models: [
      ['a', 'range/a.glb', 'range/oak.png'],
      ['b', 'range/b.glb'],
    ],
    lacking: ['range/huge.png'],
    unsupported: [],
    reasons: [
      /^c\.glb: .*damaged inside range\.zip/,
      /^d\.glb: File is too big/,
      /^inner\.zip: .*damaged/,
      /^huge\.png: File is too big/,
    ].map((reason) => expect.stringMatching(reason)),
  });
});

it('gives a model the textures that it names in a code page, and the spare one for a lost name', async () => {
  const zip = zipWithRawNames({
    'a.fbx': raw('\0maps\\\x95z\x95\\.png\0'),
    'b.dae': '<init_from>./%E6%9C%A8%E7%9B%AE.png</init_from>',
    'c.ply': 'comment TextureFile ??.jpg',
    '\x95z\x95\\.png': '',
    '\x96\xd8\x96\xda.png': '',
    '\x8a\x76.jpg': '',
  });
  expect((await plan({ 'z.zip': zip })).models).toEqual([
    ['a', 'z/a.fbx', 'z/òzò⧵.png'],
    ['b', 'z/b.dae', 'z/û╪û┌.png'],
    ['c', 'z/c.ply', 'z/èv.jpg'],
  ]);
});

it('gives a model every tile of a UDIM texture', async () => {
  const files = { 'a.fbx': 'oak.<UDIM>.png', 'b.stl': '', 'oak.1001.png': '', 'oak.1002.png': '', 'ash.1001.png': '' };
  expect((await plan(files)).models[0]).toEqual(['a', 'a.fbx', 'oak.1001.png', 'oak.1002.png']);
});

it('takes the parts of a STEP assembly for its files, but not the file that one was copied from', async () => {
  const zip = zipSync({
    'desk.stp': raw("FILE_NAME('shelf.stp');\n#1=DOCUMENT_FILE('leg.stp','');"),
    'leg.stp': raw("FILE_NAME('leg.stp');"),
    'shelf.stp': raw("FILE_NAME('shelf.stp');"),
  });
  expect((await plan({ 'z.zip': zip })).models).toEqual([
    ['desk', 'z/desk.stp', 'z/leg.stp'],
    ['shelf', 'z/shelf.stp'],
  ]);
});

it('takes the layers of a USD model for its files, not for models', async () => {
  const zip = zipSync({
    'sofa.usda': raw('#usda 1.0\n(subLayers = [@./parts/frame.usda@])'),
    'parts/frame.usda': raw('#usda 1.0\nasset inputs:file = @../maps/oak.png@'),
    'lamp.usda': raw('#usda 1.0'),
    'maps/oak.png': raw(''),
  });
  expect((await plan({ 'z.zip': zip })).models).toEqual([
    ['lamp', 'z/lamp.usda'],
    ['sofa', 'z/sofa.usda', 'z/parts/frame.usda', 'z/maps/oak.png'],
  ]);
});

it('takes no file for a layer that is only named in a comment', async () => {
  const files = { 'flat.usda': '#usda 1.0\n(doc = "Made from sofa.usda")', 'sofa.usda': '#usda 1.0' };
  expect((await plan(files)).models.map(([name]) => name)).toEqual(['flat', 'sofa']);
});

it('knows a RAR archive that is named as a zip', async () => {
  expect((await plan({ 'sofa.zip': 'Rar!\x1a\x07' })).reasons).toEqual([expect.stringMatching(/^sofa\.zip: .*WinRAR/)]);
});

it.each([
  ['a.skp', /In SketchUp, .*COLLADA/],
  ['a.blend', /In Blender, .*glTF/],
  ['a.MAX', /In 3ds Max, .*FBX/],
  ['a.c4d', /In Cinema 4D, .*glTF/],
  ['a.SLDPRT', /In SolidWorks, .*STEP/],
  ['a.sldasm', /In SolidWorks, .*STEP/],
  ['a.part1.rar', /WinRAR.* zip/],
  ['a.7z.001', /7-Zip.* zip/],
])('says how to get a model out of %s', (path, advice) => expect(exportAdvice(path).message).toMatch(advice));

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
