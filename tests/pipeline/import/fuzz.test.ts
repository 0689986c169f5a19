// Whatever is done to a good file, it is refused by name or gives a model that the rest of Plinth can use.
import * as fc from 'fast-check';
import { zipSync } from 'fflate';
import { expect, it, vi } from 'vitest';
import { factsSchema } from '../../../src/contracts/facts';
import { factsOf } from '../../../src/pipeline/audit/facts';
import { packUsdz } from '../../../src/pipeline/export/usdz/package';
import { withZips } from '../../../src/pipeline/import/file-set';
import { dracoSize } from '../../../src/pipeline/import/gltf/draco-size';
import { uploadedTexture } from '../../../src/pipeline/import/images/prepare-image';
import { makeEditable } from '../../../src/pipeline/import/make-editable';
import { readGlb, writeGlb, writeJson } from '../../../src/pipeline/io';
import { readPanorama } from '../../../src/pipeline/light/read-panorama';
import { Refusal } from '../../../src/pipeline/refusal';
import { igesDoors, stepTable } from '../../support/cad';
import { RICH_COLLADA } from '../../support/collada';
import { fbxBinary, fbxFile, fbxText, layerRecord, meshRecords, properties } from '../../support/fbx';
import {
  changedBytes,
  changedColumns,
  changedText,
  changedTree,
  changedValues,
  fuzzing,
  withValue,
} from '../../support/fuzz';
import { skinnedModel } from '../../support/hard-models';
import { box, picture, quarters } from '../../support/models';
import { exrFile, hdrFile, redFront } from '../../support/panoramas';
import { fileSet, importFiles } from '../../support/pipeline';
import { plyFile, RICH_PLY } from '../../support/ply';
import { RICH_3MF, threeMfFile } from '../../support/three-mf';
import { SHELF } from '../../support/usd';

// three.js's loaders remark on each odd header.
vi.spyOn(console, 'warn').mockImplementation(() => {});

const PNG = await picture(quarters, 4).png().toBuffer();
const OBJ = `mtllib a.mtl\no top\nv 0 0 0 1 0 0\nv 1 0 0\nv 1 1 0\nv 0.5 0.5 0\nv 0 1 1\n#MRGB ff102030ff405060\nvt 0 0\nvt 1 1\nvn 0 0 1\ns 1\nusemtl a\nf 1/1/1 2/2/1 3/1/1 4/2/1 -1/1/1\nusemtl b\ns 2\nf 1 2 5\n`;
const MTL = `newmtl a\nKd 1 0.5 0\nNs 20\nd 0.5\nmap_Kd -s 2 2 -o 0.5 0 -clamp on a.png\nbump -bm 2 a.png\nnewmtl b\nKe 1 1 1\nPr 0.5\nPm 1\nTr 0.2\n`;
const STL = `solid a\n${'facet normal 0 0 1\nouter loop\nvertex 0 0 0\nvertex 9 0 0\nvertex 0 9 1\nendloop\nendfacet\n'.repeat(2)}endsolid a\n`;
const BINARY_STL = Buffer.concat(
  [
    Buffer.from('COLOR='.padEnd(80)),
    Uint32Array.of(1),
    Float32Array.of(0, 0, 1, 0, 0, 0, 9, 0, 0, 0, 9, 1),
    Uint16Array.of(31),
  ].map((part) => Buffer.from(part.buffer, part.byteOffset, part.byteLength)),
);
const TGA = Buffer.from([
  0, 1, 9, 0, 0, 2, 0, 24, 0, 0, 0, 0, 2, 0, 2, 0, 8, 32, 255, 0, 0, 0, 255, 0, 129, 0, 1, 1, 0,
]);
const DRACO = Buffer.from('DRACO\x02\x02\x01\x01\0\x80\x01\0\x01\x01a\x01b\0\0\x01\x01c\0\0\0\x08\x0c', 'latin1');

const object = (type, id, kind, records = []) => [type, [BigInt(id), `${type}::${id}`, kind], records];
const FBX = fbxFile({
  settings: { UnitScaleFactor: 100, UpAxis: 2, FrontAxis: 1, FrontAxisSign: -1 },
  objects: [
    object('Model', 1, 'Mesh', [
      properties({ 'Lcl Scaling': [1, 2, 1], RotationPivot: [1, 0, 0], RotationOrder: 1, InheritType: 1 }),
    ]),
    object('Geometry', 2, 'Mesh', [
      ...meshRecords(box()),
      ['Edges', [Int32Array.of(0, 1, 2, 4)]],
      layerRecord('Smoothing', 'ByEdge', [1, 0, 1, 1]),
      layerRecord('Hole', 'ByPolygon', [0, 1]),
    ]),
    object('Material', 3, '', [properties({ DiffuseColor: [1, 0, 0], Opacity: 0.5, Shininess: 9 })]),
    object('Texture', 4, '', [
      ['RelativeFilename', ['a.png']],
      properties({ Scaling: [2, 2, 1], Rotation: [0, 0, 9] }),
    ]),
    object('Model', 5, 'LimbNode', [properties({ 'Lcl Translation': [0, 1, 0], 'Lcl Rotation': [0, 9, 0] })]),
    object('Deformer', 6, 'Skin'),
    object('Deformer', 7, 'Cluster', [
      ['Indexes', [Int32Array.of(0, 1)]],
      ['Weights', [Float64Array.of(0.5, 1)]],
      ['Transform', [Float64Array.of(1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, -1, 0, 1)]],
    ]),
    object('AnimationStack', 8, ''),
    object('AnimationLayer', 9, ''),
    object('AnimationCurveNode', 10, ''),
    object('AnimationCurve', 11, '', [
      ['KeyTime', [BigInt64Array.of(0n, 4_618_615_800n)]],
      ['KeyValueFloat', [Float32Array.of(1, 5)]],
    ]),
    object('Deformer', 12, 'BlendShape'),
    object('Deformer', 13, 'BlendShapeChannel', [
      ['DeformPercent', [40]],
      ['FullWeights', [Float64Array.of(100)]],
    ]),
    object('Geometry', 14, 'Shape', [
      ['Indexes', [Int32Array.of(1)]],
      ['Vertices', [Float64Array.of(0, 1, 0)]],
    ]),
    object('Model', 15, 'LodGroup', [properties({ Visibility: 1 })]),
    object('CollectionExclusive', 16, 'DisplayLayer', [properties({ Show: 1 })]),
  ],
  connections: [
    [2, 1],
    [3, 1],
    [4, 3, 'DiffuseColor'],
    [6, 2],
    [7, 6],
    [5, 7],
    [5, 1],
    [9, 8],
    [10, 9],
    [10, 5, 'Lcl Translation'],
    [11, 10, 'd|Y'],
    [12, 2],
    [13, 12],
    [14, 13],
    [10, 13, 'DeformPercent'],
    [11, 10, 'd|DeformPercent'],
    [1, 15],
    [1, 16],
  ],
});

const skinned = await skinnedModel();
const { json: GLTF, resources } = await writeJson(skinned);
const gltfOf = (json) => ({ 'a.gltf': JSON.stringify(json), ...resources });
const named =
  (name, others = {}) =>
  (content) => ({ [name]: content, ...others, 'a.png': PNG });

const refused = (error) => (error instanceof Refusal ? undefined : Promise.reject(error));

/** Resolves with whether the file was read. */
async function expectUsableOrRefused(files) {
  const { document } = (await importFiles(files).catch(refused)) ?? {};
  if (!document) return false;
  makeEditable(document);
  factsSchema.parse(JSON.parse(JSON.stringify(factsOf(document))));
  expect(factsOf(await readGlb(await writeGlb(document))).triangles).toBe(factsOf(document).triangles);
  return true;
}

const MODELS = {
  'glTF, by value': [GLTF, changedTree, gltfOf],
  GLB: [await writeGlb(skinned), changedBytes, named('a.glb')],
  'binary FBX': [fbxBinary(FBX), changedBytes, named('a.fbx')],
  'text FBX': [fbxText(FBX), changedText, named('a.fbx')],
  OBJ: [OBJ, changedText, named('a.obj', { 'a.mtl': MTL })],
  MTL: [MTL, changedText, (text) => ({ 'a.obj': OBJ, 'a.mtl': text, 'a.png': PNG })],
  'text USD': [SHELF.text, changedText, named('a.usda')],
  'binary USD': [SHELF.crate, changedBytes, named('a.usdc')],
  USDZ: [packUsdz([['a.usdc', SHELF.crate]]), changedBytes, named('a.usdz')],
  'text STL': [STL, changedText, named('a.stl')],
  'binary STL': [BINARY_STL, changedBytes, named('a.stl')],
  COLLADA: [RICH_COLLADA, changedValues, named('a.dae')],
  STEP: [stepTable().text, changedValues, named('a.stp')],
  IGES: [igesDoors().text, changedColumns, named('a.igs')],
  '3MF, by value': [RICH_3MF, changedValues, (model) => ({ 'a.3mf': threeMfFile(model, { '3D/a.png': PNG }) })],
  '3MF': [threeMfFile(RICH_3MF, { '3D/a.png': PNG }), changedBytes, named('a.3mf')],
  'text PLY': [plyFile(RICH_PLY).toString(), changedText, named('a.ply')],
  'binary PLY': [plyFile(RICH_PLY, 'binary_big_endian'), changedBytes, named('a.ply')],
};

it.each(Object.entries(MODELS))('%s', async (_, [good, change, filesOf]) => {
  expect(await expectUsableOrRefused(filesOf(good))).toBe(true);
  await fc.assert(
    fc.property(change(good), async (content) => void (await expectUsableOrRefused(filesOf(content)))),
    fuzzing(30),
  );
});

it.each([
  ['materials.0.name', 7, { materials: [{ name: '7' }] }],
  ['nodes.0.name', {}, { parts: [{ name: '' }] }],
  ['animations.0.name', null, { animations: [{ name: '' }] }],
  ['materials.0.pbrMetallicRoughness.metallicFactor', '0', { materials: [{ surface: { metalness: 1 } }] }],
  [
    'materials.0.pbrMetallicRoughness.baseColorTexture.texCoord',
    [],
    { materials: [{ maps: { baseColor: { set: 0 } } }] },
  ],
])('a glTF with %s as %j gives facts of the right type', async (path, value, facts) => {
  const { document } = await importFiles(gltfOf(withValue(GLTF, path.split('.'), value)));
  expect(factsOf(document)).toMatchObject(facts);
});

it('a model whose area overflows gives facts of the right type', async () => {
  expect(await expectUsableOrRefused({ 'a.obj': 'v 0 0 0\nv 9e30 0 0\nv 0 1e14 1\nf 1 2 3\n' })).toBe(true);
});

const ZIP = zipSync(
  { 'é/a.obj': Buffer.from(OBJ), 'b.zip': [zipSync({ 'a.png': [PNG, { level: 0 }] }), { level: 0 }] },
  { mtime: '2026-01-01' },
);
async function readZip(zip) {
  const files = await withZips(fileSet({ 'a.zip': zip }), ['a.zip'], 1e6);
  return Promise.all((await files.list()).map((path) => files.read(path)));
}

it.each([
  ['zip', ZIP, Infinity, 200, readZip],
  ['TGA', TGA, Infinity, 50, (bytes) => uploadedTexture('a.tga', bytes)],
  ['Radiance', hdrFile(redFront, 16), 80, 10, async (bytes) => readPanorama('a.hdr', bytes)],
  ['OpenEXR', exrFile(redFront, 16), 400, 10, async (bytes) => readPanorama('a.exr', bytes)],
])('%s', async (_, good, within, runs, read) => {
  expect(await read(good)).toBeDefined();
  await fc.assert(
    fc.property(changedBytes(good, within), async (bytes) => void (await read(bytes).catch(refused))),
    fuzzing(runs),
  );
});

it("Draco's header", async () => {
  expect(dracoSize('a.glb', DRACO)).toEqual({ vertices: 8, faces: 12 });
  await fc.assert(
    fc.property(changedBytes(DRACO), (bytes) => {
      try {
        return !Object.values(dracoSize('a.glb', bytes)).some((count) => count < 0);
      } catch (error) {
        return error.message.startsWith('a.glb: the file is damaged: a Draco mesh');
      }
    }),
    fuzzing(200),
  );
});
