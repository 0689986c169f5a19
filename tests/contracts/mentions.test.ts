// The search for file names in a model, by which a delivery is sorted.
import * as fc from 'fast-check';
import { expect, it } from 'vitest';
import { SHIPPED_FORMATS } from '../../src/contracts/formats';
import { mentionsIn, namedBy } from '../../src/contracts/names/mentions';
import { planUpload } from '../../src/contracts/upload-plan';
import { writeCrate } from '../../src/pipeline/export/usdz/crate';
import { modelsIn } from '../../src/pipeline/import/file-set';
import { SEEDED } from '../support/files';
import { changedBytes, fuzzing } from '../support/fuzz';
import { fileSet } from '../support/pipeline';

const crateWith = (...assets) =>
  writeCrate({
    root: {
      name: 'Root',
      type: 'Xform',
      attributes: Object.fromEntries(assets.map((value, at) => [`file${at}`, { type: 'asset', value }])),
    },
  });

// Names that share so much that compression leaves only the first whole.
const CRATE = crateWith('./maps/oak_colour.png', './maps/ash_colour.png', './maps/oak_normal.png');

const inChunks = (bytes, size) => () =>
  Array.from({ length: Math.ceil(bytes.length / size) }, (_, at) => bytes.subarray(at * size, (at + 1) * size));

it.each([
  ['text', Buffer.from('map_Kd -s 2 2 maps/ash_colour.png\nbump oak_normal.png')],
  ['UTF-16', Buffer.from('\0C:\\maps\\ash_colour.png\0oak_normal.png\0', 'utf16le')],
  ['binary USD', CRATE],
])('finds the names in %s, however it is cut into chunks', async (_, bytes) => {
  const property = fc.property(fc.integer({ min: 1, max: 200 }), async (size) => {
    const isNamed = namedBy(await mentionsIn(inChunks(bytes, size)));
    expect(['ash_colour.png', 'oak_normal.png', 'ash_normal.png'].map(isNamed)).toEqual([true, true, false]);
  });
  await fc.assert(property, { ...SEEDED, numRuns: 30 });
});

it('finds only short texts in damaged binary USD', async () => {
  const property = fc.property(changedBytes(CRATE), async (bytes) => {
    expect((await mentionsIn(() => [bytes])).filter(({ length }) => length > 520)).toEqual([]);
  });
  await fc.assert(property, fuzzing(300));
});

it('makes one model of binary USD layers, with the textures that they name', async () => {
  const files = {
    'sofa/a_frame.usdc': CRATE,
    'sofa/sofa.usd': crateWith('./a_frame.usdc'),
    'sofa/maps/ash_colour.png': '',
    'sofa/maps/unused.png': '',
    'lamp.usdz': '',
  };
  const chosen = Object.entries(files).map(([path, content]) => ({ path, file: new Blob([content]) }));
  const { models } = await planUpload(chosen, { formats: SHIPPED_FORMATS, maxFileBytes: 1e6 });
  expect(models.map((model) => model.files.map(({ path }) => path))).toEqual([
    ['lamp.usdz'],
    ['sofa/sofa.usd', 'sofa/a_frame.usdc', 'sofa/maps/ash_colour.png'],
  ]);
  expect((await modelsIn(fileSet(files))).map(({ path }) => path)).toEqual(['lamp.usdz', 'sofa/sofa.usd']);
});
