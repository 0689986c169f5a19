import * as fc from 'fast-check';
import { expect, it } from 'vitest';
import { surfacesOf } from '../../../src/pipeline/geometry/surfaces';
import { SEEDED } from '../../support/files';
import { codesOf, hexOf, metresOf, refusalOf } from '../../support/imported';
import { picture, quarters } from '../../support/models';
import { importFiles, rounded, surfaceOf } from '../../support/pipeline';
import { CORNERS, INDICES, plyFile, RGB, RICH_PLY, XYZ } from '../../support/ply';

const ENCODINGS = ['ascii', 'binary_little_endian', 'binary_big_endian'];
const VERTICES = ['vertex', XYZ, CORNERS];
const QUAD = ['face', [INDICES], [[[0, 1, 2, 3]]]];
const read = (elements, encoding?) => importFiles({ 'a.ply': plyFile({ elements }, encoding) });

it.each(ENCODINGS)(
  'reads polygons and vertex colours in %s, and guesses the unit and the up axis',
  async (encoding) => {
    const vertices = CORNERS.map((corner, at) => [7, ...corner, at ? 255 : 128, 0, 0]);
    const { document, conversion } = await read(
      [['vertex', ['double quality', ...XYZ, ...RGB], vertices], QUAD],
      encoding,
    );
    const [{ attributes, material }] = surfacesOf(document);
    expect([surfaceOf(document).area, hexOf(material), rounded(attributes.COLOR_0.subarray(0, 4), 3)]).toEqual([
      2,
      'ffffff',
      [0.216, 0, 0, 1],
    ]);
    expect(conversion).toMatchObject({ format: 'ply', unitFrom: 'guess', upFrom: 'guess', warnings: [] });
  },
);

it('takes Z as up in a file of Blender, as a guess', async () => {
  const file = plyFile({ comments: ['Created by Blender 3.4.1'], elements: [VERTICES, QUAD] });
  expect((await importFiles({ 'a.ply': file })).conversion).toMatchObject({ up: 'z', upFrom: 'guess' });
});

it('reads strips', async () => {
  const { document } = await read([VERTICES, ['tristrips', ['list int int vertex_indices'], [[[0, 1, 3, 2, -1]]]]]);
  expect(surfaceOf(document).area).toBe(2);
});

it('makes one colour of all faces the material’s', async () => {
  const { document } = await read([VERTICES, ['face', [INDICES, ...RGB], [[[0, 1, 2, 3], 0, 128, 255]]]]);
  expect(hexOf(document.getRoot().listMaterials()[0])).toBe('0080ff');
});

it('takes a scan’s texture in place of its vertex colours, and those if it is missing', async () => {
  const files = { 'a.ply': plyFile(RICH_PLY) };
  const whole = await importFiles({ ...files, 'a.png': await picture(quarters, 4).png().toBuffer() });
  const [{ attributes, material }] = surfacesOf(whole.document);
  expect([material.getBaseColorTexture().getSize(), attributes.COLOR_0]).toEqual([[4, 4], undefined]);
  expect([...attributes.TEXCOORD_0.subarray(0, 4)]).toEqual([0, 1, 1, 1]);
  const bare = await importFiles(files);
  expect(bare.conversion.missing).toEqual(['a.png']);
  expect([...surfacesOf(bare.document)][0].attributes.COLOR_0).toBeDefined();
});

it('keeps the shape of a scan in survey coordinates', async () => {
  const far = CORNERS.map((corner) => corner.map((value) => value * 0.123 + 5_000_000));
  const { document } = await read([['vertex', ['double x', 'double y', 'double z'], far], QUAD], ENCODINGS[1]);
  expect(metresOf(document)).toEqual([0.246, 0.123, 0]);
});

it('warns of faces that the header does not count', async () => {
  const { conversion } = await importFiles({ 'a.ply': `${plyFile({ elements: [VERTICES, QUAD] })}3 0 1 2\n` });
  expect(codesOf(conversion)).toEqual(['ply.extraData']);
});

it('refuses a file that is cut anywhere', async () => {
  const cuts = fc.constantFrom(...ENCODINGS).chain((encoding) => {
    const file = plyFile({ elements: [VERTICES, QUAD] }, encoding);
    return fc.integer({ min: 4, max: file.length - 2 }).map((end) => file.subarray(0, end));
  });
  await fc.assert(
    fc.property(cuts, async (cut) => void expect(await refusalOf({ 'a.ply': cut })).toMatch(/cut short/)),
    SEEDED,
  );
});

it.each([
  ['only points', plyFile({ elements: [VERTICES] }), /it is a point cloud/],
  [
    'points and an empty list of faces',
    plyFile({ elements: [VERTICES, ['face', [INDICES], []]] }),
    /it is a point cloud/,
  ],
  ['Gaussian splats', plyFile({ elements: [['vertex', [...XYZ, 'float f_dc_0'], [[0, 0, 0, 1]]]] }), /Gaussian splats/],
  [
    'a face without its vertex',
    plyFile({ elements: [VERTICES, ['face', [INDICES], [[[0, 1, 4]]]]] }),
    /names a vertex/,
  ],
  ['too many faces', String(plyFile({ elements: [VERTICES, QUAD] })).replace('face 1', 'face 6000000'), /5,000,000/],
  [
    'a garbled property',
    String(plyFile(RICH_PLY)).replace('property uchar', '?property uchar'),
    /line 8 of its header/,
  ],
  ['another format', 'solid a\n', /not a PLY model/],
])('refuses a file that is or has %s', async (_, content, cause) => {
  expect(await refusalOf({ 'a.ply': content })).toMatch(cause);
});
