// Files that are past a limit, or that are small and ask for much. Each must be dealt with soon, and in little memory.
import { constants, deflateRawSync } from 'node:zlib';
import { zipSync } from 'fflate';
import { afterEach, expect, it } from 'vitest';
import { packGlb } from '../../../src/pipeline/glb';
import { withZips } from '../../../src/pipeline/import/file-set';
import { importModel } from '../../../src/pipeline/import/import-model';
import { readPanorama } from '../../../src/pipeline/light/read-panorama';
import { fbxBinary, fbxFile, meshRecords, properties } from '../../support/fbx';
import { box, boxGltf } from '../../support/models';
import { fileSet, importFiles } from '../../support/pipeline';

/** Both are far above what a refusal takes, and far below what these files ask for. */
const MEMORY_CAP_BYTES = 700_000_000;
const CPU_CAP_SECONDS = 5;

let spent = 0;
afterEach(() => {
  const { maxRSS, userCPUTime } = process.resourceUsage();
  const seconds = (userCPUTime - spent) / 1e6;
  spent = userCPUTime;
  if (maxRSS * 1024 > MEMORY_CAP_BYTES || seconds > CPU_CAP_SECONDS)
    throw new Error(`It took ${maxRSS} kB and ${seconds} s`);
});

const times = (count, make) => Array.from({ length: count }, (_, at) => make(at));
const TRIANGLE = 'v 0 0 0\nv 1 0 0\nv 0 1 0\nusemtl a\nf 1 2 3\n';
const gltf = (change) => () => boxGltf((json) => void Object.assign(json, change(json)));
const obj = (text) => () => ({ 'a.obj': TRIANGLE + text() });
const fbx = (objects, connections = [], more = []) => ({ 'a.fbx': fbxBinary(fbxFile({ objects, connections, more })) });
const model = (id) => ['Model', [BigInt(id), 'Model::', 'Mesh'], []];
const fbxMesh = (records) => fbx([model(1), ['Geometry', [2n, 'Geometry::', 'Mesh'], records]], [[2n, 1n]]);
const textured = (image) => () => ({
  'a.obj': `mtllib a.mtl\n${TRIANGLE}`,
  'a.mtl': 'newmtl a\nmap_Kd a.png',
  'a.png': image,
});

function withWords(bytes, words) {
  const file = Buffer.concat([Buffer.from(bytes, 'latin1'), Buffer.alloc(100)]);
  for (const [at, word] of Object.entries(words)) file.writeUInt32LE(word, Number(at));
  return file;
}

/** Entries whose packed bytes are given, and that declare `size`. */
function lyingZip(entries, size, method = 8) {
  const zip = Buffer.from(zipSync(entries, { level: 0 }));
  for (let at = 0; (at = zip.indexOf('PK\u0001\u0002', at + 1)) > 0;) {
    zip.writeUInt16LE(method, at + 10);
    zip.writeUInt32LE(size, at + 24);
  }
  return zip;
}
const MEGABYTE_OF_ZEROS = deflateRawSync(Buffer.alloc(1e6), { finishFlush: constants.Z_FULL_FLUSH });

it.each([
  [
    'a zip that inflates to 10 GB and declares less',
    /damaged/,
    () => ({ 'a.zip': lyingZip({ 'a.glb': Buffer.concat(times(10_000, () => MEGABYTE_OF_ZEROS)) }, 1e6) }),
  ],
  [
    'a stored entry that is larger than it declares',
    /damaged/,
    () => ({ 'a.zip': lyingZip({ 'a.glb': Buffer.alloc(1000) }, 10, 0) }),
  ],
  ['a file in a zip', /too big/, () => ({ 'a.zip': lyingZip({ 'a.glb': MEGABYTE_OF_ZEROS }, 50_000_001) })],
  [
    'files in a zip',
    /more than 5,000 files/,
    () => ({ 'a.zip': zipSync(Object.fromEntries(times(5001, (at) => [at, Buffer.alloc(0)])), { level: 0 }) }),
  ],
  [
    'the zips of one upload together',
    /unpacks to more/,
    () => Object.fromEntries(times(11, (at) => [`${at}.zip`, lyingZip({ 'a.glb': MEGABYTE_OF_ZEROS }, 50e6)])),
  ],
])('refuses %s', async (_, cause, make) => {
  const files = make();
  const read = withZips(fileSet(files), Object.keys(files), 50e6).then((set) => importModel(set, 'a/a.glb'));
  await expect(read).rejects.toThrow(cause);
});

it.each([
  ['pixels of a TGA', /4,294,836,225 pixels/, textured(withWords('\0\0\x0a', { 12: 0xffffffff, 16: 32 }))],
  ['pixels of a BMP', /900,000,000 pixels/, textured(withWords('BM', { 18: 30_000, 22: 30_000 }))],
  ['pixels of a KTX2', /900,000,000 pixels/, textured(withWords('«KTX 20', { 20: 30_000, 24: 30_000 }))],

  ['glTF data', /bytes of data/, gltf(() => ({ accessors: [{ count: 1e9, type: 'VEC3', componentType: 5126 }] }))],
  [
    'glTF triangles by instances',
    /triangles/,
    gltf(({ accessors }) => ({
      accessors: accessors.map((each) => ({ ...each, count: 300_000 })),
      nodes: times(51, () => ({ mesh: 0 })),
    })),
  ],
  [
    'glTF triangles in meshes that no part shows',
    /triangles/,
    gltf(({ accessors, meshes }) => ({
      accessors: accessors.map((each) => ({ ...each, count: 300_000 })),
      meshes: times(51, () => meshes[0]),
    })),
  ],
  ['glTF parts', /100,001 parts/, gltf(() => ({ nodes: times(100_001, () => ({})) }))],
  [
    'glTF node depth',
    /levels of nested parts/,
    gltf(() => ({ nodes: times(99_000, (at) => ({ children: [at + 1] })) })),
  ],
  ['glTF pieces', /other pieces/, gltf(() => ({ scenes: times(300_000, () => ({})) }))],
  ['JSON records', /records/, () => ({ 'a.gltf': `{"extras":[${'{},'.repeat(15e6)}{}]}` })],
  [
    'JSON depth',
    /nested too deeply/,
    () => ({ 'a.gltf': `{"asset":{"version":"2.0"},"extras":${'['.repeat(1e5)}${']'.repeat(1e5)}}` }),
  ],
  [
    'one file named again and again',
    /references to other files/,
    gltf(({ buffers }) => ({ buffers: times(100_000, () => buffers[0]) })),
  ],
  [
    'one view as many images',
    /bytes of data/,
    () => ({
      'a.glb': packGlb(
        {
          asset: { version: '2.0' },
          buffers: [{ byteLength: 1e7 }],
          bufferViews: [{ buffer: 0, byteLength: 1e7 }],
          images: times(250, () => ({ bufferView: 0 })),
        },
        Buffer.alloc(1e7),
      ),
    }),
  ],

  ['OBJ triangles', /triangles/, obj(() => `f ${'1 2 3 '.repeat(1000)}\n`.repeat(8000))],
  ['an OBJ line', /in one line/, obj(() => `f ${'1 '.repeat(2e7)}`)],
  ['an OBJ line that goes on and on', /in one line/, obj(() => 'g\\\n'.repeat(2e6))],
  ['OBJ material files', /references to other files/, obj(() => times(3000, (at) => `mtllib ${at}.mtl\n`).join(''))],
  ['MTL materials', /material files/, () => ({ 'a.obj': TRIANGLE, 'a.mtl': 'newmtl a\n'.repeat(4e6) })],

  [
    'FBX triangles in one polygon',
    /triangles/,
    () =>
      fbxMesh([
        ['Vertices', [new Float64Array(9)]],
        ['PolygonVertexIndex', [new Int32Array(6e6)]],
      ]),
  ],
  [
    'FBX node depth',
    /levels of nested parts/,
    () =>
      fbx(
        times(202, (at) => model(at + 1)),
        times(201, (at) => [BigInt(at + 2), BigInt(at + 1)]),
      ),
  ],
  ['FBX records', /records/, () => ({ 'a.fbx': `Objects: {\n${'a:\n'.repeat(15e6)}}` })],
  [
    'one FBX curve used again and again',
    /animation keys/,
    () =>
      fbx(
        [model(1), ['AnimationCurve', [2n, 'AnimCurve::', ''], [['KeyTime', [new BigInt64Array(1e5)]]]]],
        times(101, () => [2n, 1n, 'd|X']),
      ),
  ],
])('refuses %s', async (_, cause, make) => {
  await expect(importFiles(await make())).rejects.toThrow(cause);
});

it.each([
  ['a name with a million spaces', obj(() => `g a${' '.repeat(1e6)}b\n`)],
  ['a hundred thousand unknown extensions', gltf(() => ({ extensionsUsed: times(100_000, (at) => `X_${at}`) }))],
  [
    'a large FBX template for many objects',
    () => {
      const template = [
        'ObjectType',
        ['Note'],
        [['PropertyTemplate', [], [properties(Object.fromEntries(times(4000, (at) => [`p${at}`, 1])))]]],
      ];
      const notes = times(4000, (at) => ['Note', [BigInt(at + 3), '', '']]);
      return fbx(
        [model(1), ['Geometry', [2n, 'Geometry::', 'Mesh'], meshRecords(box())], ...notes],
        [[2n, 1n]],
        [['Definitions', [], [template]]],
      );
    },
  ],
])('reads %s, and keeps its notes short', async (_, make) => {
  const { conversion } = await importFiles(await make());
  expect(JSON.stringify(conversion).length).toBeLessThan(10_000);
});

it('refuses a panorama whose header is all blank lines', () => {
  expect(() => readPanorama('a.hdr', Buffer.from(`#?RADIANCE${'\n'.repeat(65_000)}`))).toThrow(/gives no size/);
});
