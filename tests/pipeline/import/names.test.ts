// Textures whose names went through a code page, and deliveries with files that cannot be used.
import * as fc from 'fast-check';
import { zipSync } from 'fflate';
import { describe, expect, it } from 'vitest';
import { modelsAmong } from '../../../src/contracts/files';
import { nameOfBytes } from '../../../src/contracts/names/code-pages';
import { keysOf } from '../../../src/contracts/names/name-keys';
import { withZips } from '../../../src/pipeline/import/file-set';
import { importModel } from '../../../src/pipeline/import/import-model';
import { fbxBinary, fbxFile, fbxText, meshRecords } from '../../support/fbx';
import { SEEDED } from '../../support/files';
import { box, boxGltf, picture } from '../../support/models';
import { fileSet, importFiles, texelAt } from '../../support/pipeline';
import * as usd from '../../support/usd';
import { raw, zipWithDamage, zipWithRawNames } from '../../support/zips';

const RED = [204, 51, 51];
const BLUE = [51, 85, 204];
const png = (colour) =>
  picture(() => colour)
    .png()
    .toBuffer();

const objOf = (...references) => ({
  'model.obj':
    'mtllib model.mtl\nv 0 0 0\nv 1 0 0\nv 0 1 0\nvt 0 0\n' +
    references.map((_, at) => `usemtl m${at}\nf 1/1 2/1 3/1\n`).join(''),
  'model.mtl': Buffer.concat(
    references.flatMap((name, at) => [raw(`newmtl m${at}\nmap_Kd `), Buffer.from(name), raw('\n')]),
  ),
});

/** The writers take text, so the name's bytes replace a mark of the same length. */
function withName(name, write) {
  const mark = '~'.repeat(name.length);
  const file = Buffer.from(write(mark));
  name.copy(file, file.indexOf(mark));
  return file;
}

const fbxOf = (name) =>
  fbxFile({
    objects: [
      ['Geometry', [1, 'Geometry::Box', 'Mesh'], meshRecords(box())],
      ['Model', [2, 'Model::Box', 'Mesh'], []],
      ['Material', [3, 'Material::Paint', ''], []],
      ['Texture', [4, 'Texture::Paint', ''], [['RelativeFilename', [name]]]],
    ],
    connections: [
      [2, 0],
      [1, 2],
      [3, 2],
      [4, 3, 'DiffuseColor'],
    ],
  });

const PLY = (name) =>
  `ply\nformat ascii 1.0\ncomment TextureFile ${name}\nelement vertex 3\n` +
  [...'xyzst'].map((axis) => `property float ${axis}\n`).join('') +
  'element face 1\nproperty list uchar int vertex_indices\nend_header\n0 0 0 0 0\n1 0 0 1 0\n0 1 0 0 1\n3 0 1 2\n';

const COLLADA = (name) => `<?xml version="1.0" encoding="utf-8"?>
<COLLADA xmlns="http://www.collada.org/2005/11/COLLADASchema" version="1.4.1">
<library_images><image id="i"><init_from>${name}</init_from></image></library_images>
<library_effects><effect id="e"><profile_COMMON><technique sid="t">
  <lambert><diffuse><texture texture="i" texcoord="uv"/></diffuse></lambert>
</technique></profile_COMMON></effect></library_effects>
<library_materials><material id="m"><instance_effect url="#e"/></material></library_materials>
<library_geometries><geometry id="g"><mesh>
  <source id="p"><float_array id="a" count="9">0 0 0 1 0 0 0 1 0</float_array>
    <technique_common><accessor source="#a" count="3" stride="3"/></technique_common></source>
  <vertices id="v"><input semantic="POSITION" source="#p"/></vertices>
  <triangles count="1" material="s"><input semantic="VERTEX" source="#v" offset="0"/>
    <input semantic="TEXCOORD" source="#p" offset="0"/><p>0 1 2</p></triangles>
</mesh></geometry></library_geometries>
<library_visual_scenes><visual_scene id="s"><node><instance_geometry url="#g"><bind_material><technique_common>
  <instance_material symbol="s" target="#m"/>
</technique_common></bind_material></instance_geometry></node></visual_scene></library_visual_scenes>
<scene><instance_visual_scene url="#s"/></scene>
</COLLADA>`;

const USD = (name) =>
  usd.layer(
    usd.square('Top', usd.boundTo('/Oak')) +
      usd.material('/Oak', 'color3f inputs:diffuseColor.connect = </Oak/Map.outputs:rgb>', usd.texture('Map', name)),
  );

/** Each gives the files of a model whose one texture has a name of these bytes. */
const MODELS = {
  OBJ: async (name) => objOf(name),
  'binary FBX': async (name) => ({ 'model.fbx': withName(name, (mark) => fbxBinary(fbxOf(mark))) }),
  'text FBX': async (name) => ({ 'model.fbx': withName(name, (mark) => fbxText(fbxOf(mark))) }),
  PLY: async (name) => ({ 'model.ply': withName(name, PLY) }),
  COLLADA: async (name) => ({ 'model.dae': withName(name, COLLADA) }),
  USD: async (name) => ({ 'model.usda': withName(name, USD) }),
  async glTF(name) {
    const uri = [...name]
      .map((byte) => (byte < 128 && byte !== 92 ? String.fromCharCode(byte) : `%${byte.toString(16)}`))
      .join('');
    const { 'paint.png': _, ...files } = await boxGltf((json) => (json.images[0].uri = uri));
    return files;
  },
};

async function importZip(zip, limit = 1e6, options?) {
  const files = await withZips(fileSet({ 'a.zip': zip }), ['a.zip'], limit);
  return importModel(files, modelsAmong(await files.list(), files.formats)[0].path, options);
}

async function coloursOf({ document }) {
  const textures = document
    .getRoot()
    .listMaterials()
    .map((material) => material.getBaseColorTexture());
  return Promise.all(textures.map(async (texture) => texture && (await texelAt(texture, 0.5, 0.5)).slice(0, 3)));
}

const NAMES = [
  ['Shift JIS', '木目', '\x96\xd8\x96\xda'],
  ['Shift JIS, ending in the byte of a backslash', '布表', '\x95z\x95\\'],
  ['GBK', '木纹', '\xc4\xbe\xce\xc6'],
  ['Big5', '木紋', '\xa4\xec\xaf\xbe'],
  ['EUC-KR', '나무', '\xb3\xaa\xb9\xab'],
];

describe.each(Object.entries(MODELS))('a texture of %s', (_, make) => {
  it.each(NAMES)('is found by its bytes in %s, however the zip spells it', async (_page, text, bytes) => {
    const model = await make(raw(`${bytes}.png`));
    const other = await png(BLUE);
    const zips = [
      zipWithRawNames({ ...model, '\x8a\x76.png': other, [`${bytes}.png`]: await png(RED) }),
      zipSync({
        ...Object.fromEntries(Object.entries(model).map(([name, file]) => [name, Buffer.from(file)])),
        '革.png': other,
        [`${text}.png`]: await png(RED),
      }),
    ];
    for (const zip of zips) {
      const imported = await importZip(zip);
      expect([await coloursOf(imported), imported.conversion.warnings]).toEqual([[RED], []]);
    }
  });

  it('is found where the model has Unicode and the zip a code page', async () => {
    const zip = zipWithRawNames({
      ...(await make(Buffer.from('木目.png'))),
      '\x96\xd8\x96\xda.png': await png(RED),
      '\x8a\x76.png': await png(BLUE),
    });
    expect(await coloursOf(await importZip(zip))).toEqual([RED]);
  });

  it('whose name is lost takes the one spare image, says so, and can be turned back', async () => {
    const files = { ...(await make(raw('????.png'))), '木目.png': await png(RED) };
    const taken = await importFiles(files);
    expect([await coloursOf(taken), taken.conversion.missing]).toEqual([[RED], []]);
    expect(taken.conversion.warnings).toEqual([expect.stringMatching(/stand in .*: 木目\.png/)]);
    const { conversion } = await importFiles(files, { ignore: ['spareImages'] });
    expect(conversion).toMatchObject({ missing: ['????.png'], conventions: [{ name: 'spareImages' }] });
  });
});

it('gives a name the same key as the bytes that it was read from', async () => {
  const bytes = fc
    .array(fc.integer({ min: 0x80, max: 0xfe }), { minLength: 1, maxLength: 8 })
    .map((codes) => Buffer.from(codes));
  const property = fc.property(bytes, (name) => {
    const inModel = keysOf(name.toString('latin1'));
    expect(keysOf(nameOfBytes(name)).filter((key) => inModel.includes(key))).not.toEqual([]);
  });
  await fc.assert(property, SEEDED);
});

describe('a spare image', () => {
  it('is the one that no other reference names, and that has the same number', async () => {
    const files = {
      ...objOf('oak.png', '??_2.png'),
      'oak.png': await png(BLUE),
      '木目_1.png': await png(BLUE),
      '木目_2.png': await png(RED),
    };
    expect(await coloursOf(await importFiles(files))).toEqual([BLUE, RED]);
  });

  const photo = (u, v) => (Math.hypot(u - 0.5, v - 0.5) < 0.3 ? RED : [255, 255, 255]);
  it.each([
    ['two would fit', ['??.png'], async () => ({ '木目.png': await png(RED), '布地.png': await png(BLUE) })],
    ['two references want it', ['??.png', '???.png'], async () => ({ '木目.png': await png(RED) })],
    ['the name is whole', ['oak.png'], async () => ({ 'walnut.png': await png(RED) })],
    ['it is of another type', ['??.jpg'], async () => ({ '木目.png': await png(RED) })],
    ['it is a normal map', ['??.png'], async () => ({ '木目.png': await png([128, 128, 255]) })],
    ['it is named as a preview', ['??.png'], async () => ({ '效果图.png': await png(RED) })],
    ['it is a photo of the product', ['??.png'], async () => ({ '椅子.png': await picture(photo).png().toBuffer() })],
    ['it is another model’s', ['??.png'], async () => ({ 'lamp/lamp.stl': '', 'lamp/木目.png': await png(RED) })],
  ])('is not taken if %s', async (_, references, others) => {
    const { conversion } = await importFiles({ ...objOf(...references), ...(await others()) });
    expect([conversion.missing, conversion.conventions]).toEqual([references, []]);
  });
});

describe('a model in a zip', () => {
  const BIG = new Uint8Array(5001);

  it('is whole beside an image that is too big and a damaged zip', async () => {
    const zip = zipSync({ ...(await boxGltf()), 'poster.tif': BIG, 'source.zip': raw('PK\x03\x04 cut') });
    const { skipped } = await withZips(fileSet({ 'a.zip': zip }), ['a.zip'], 5000);
    expect(skipped.map(({ reason }) => reason.message)).toEqual([
      expect.stringMatching(/^poster\.tif: File is too big/),
      expect.stringMatching(/^source\.zip: the zip is damaged/),
    ]);
    expect((await importZip(zip, 5000)).conversion.warnings).toEqual([]);
  });

  it.each([
    ['too big', (files) => zipSync({ ...files, 'paint.png': BIG })],
    ['damaged', (files) => zipWithDamage(files, 'IDAT')],
  ])('does without a texture that is %s, and says why', async (cause, pack) => {
    const { conversion } = await importZip(pack(await boxGltf()), 5000);
    expect(conversion.missing).toEqual(['paint.png']);
    expect(conversion.warnings).toEqual([
      expect.stringMatching(`needs a file that was skipped. paint.png: .*${cause}`),
    ]);
  });

  it('takes a smaller copy of a texture that is too big', async () => {
    const files = await boxGltf((json) => (json.images[0].uri = 'paint.tif'));
    expect((await importZip(zipSync({ ...files, 'paint.tif': BIG }), 5000)).conversion.missing).toEqual([]);
  });

  it('is refused if its geometry is too big', async () => {
    await expect(importZip(zipSync({ ...(await boxGltf()), 'model.bin': BIG }), 5000)).rejects.toThrow(
      /^model\.bin: File is too big/,
    );
  });
});
