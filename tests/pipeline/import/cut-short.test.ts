import { describe, expect, it } from 'vitest';
import { factsOf } from '../../../src/pipeline/audit/facts';
import { importFiles } from '../../support/pipeline';

const CUT = /^a\.\w+: .*cut short/;
const QUADS = ['1 4 3 2', '5 6 7 8', '1 2 6 5', '3 4 8 7', '2 3 7 6', '1 5 8 4'];
const VERTICES = ['0 0 0', '1 0 0', '1 1 0', '0 1 0', '0 0 1', '1 0 1', '1 1 1', '0 1 1'];
const linesOf = (keyword, list) => list.map((text) => `${keyword} ${text}\n`).join('');
const POINTS = linesOf('v', VERTICES);
const BOX = `o Top\n${POINTS}${linesOf('f', QUADS)}`;
const read = (text) => importFiles({ 'a.obj': text });

describe('an OBJ', () => {
  it.each([
    ['within a face', `${BOX}f 3 4`],
    ['after a keyword', `${BOX}f`],
    ['after three corners of a quad', `${POINTS}${linesOf('f', QUADS.slice(0, 2))}f 1 2 6`],
    ['within a corner', `${BOX}vt 0 0\nvn 0 0 1\nf 1/1/1 2/1/1 3/1/1 4/1`],
    ['after a minus sign', `${BOX}f -1 -2 -3 -`],
    ['within an index', `${BOX}v 2 0 0\nv 2 1 0\nf 2 3 9 1`],
    ['on a continued line', `${BOX}f 1 2 3 4 \\`],
    ['within a vertex', `${BOX}v 2 0`],
    ['within the last number of a vertex', `${BOX}v 2 0 0.2`],
    ["within the first object's vertices", `o Top\n${POINTS}v 2 0 0.2`],
    ["within an object's name", `${BOX}o Le`],
    ["within a group's name", `${BOX}g Le`],
    ['within "usemtl"', `${BOX}use`],
    ["after the next object's UVs", `${BOX}o Leg\n${POINTS}vt 0 0\n`],
    ["before the next object's faces", `${BOX}o Leg\n${POINTS}usemtl Oak\n`],
    ['before the count of faces that it states', `# Vertices: 8\n# Faces: 24\n${BOX}`],
  ])('that stops %s is refused', async (_, text) => {
    await expect(read(text)).rejects.toThrow(CUT);
  });

  it.each([
    ['no last line break', BOX.trimEnd()],
    ['a closing comment', `${BOX}# End of File`],
    ['a closing group', `${BOX}g`],
    ['a right count of faces', `#Face Count 6\n${BOX}`],
    ['a stale count of faces', `# Faces: 99\n${BOX}# End of File\n`],
    ['a spare vertex', `${BOX}v 2 2 2\n`],
    ['quads and triangles, and no last line break', `${POINTS}${linesOf('f', QUADS.slice(1))}f 1 4 3\nf 1 3 2`],
  ])('with %s is whole', async (_, text) => {
    const { document, conversion } = await read(text);
    expect([factsOf(document).triangles, conversion.warnings]).toEqual([12, []]);
  });

  it('that ends cleanly on unused vertices is read, with a warning', async () => {
    expect((await read(`${BOX}${POINTS}`)).conversion.warnings).toEqual([expect.stringContaining('may be cut short')]);
  });

  it.each([POINTS, POINTS.trimEnd(), `o Scan\n${POINTS}vn 0 1 0\np 1 2 3\n`])(
    'of vertices alone is refused as a point cloud (%#)',
    async (text) => {
      await expect(read(text)).rejects.toThrow(/point cloud/);
    },
  );

  it('whose material file stops within a colour says so', async () => {
    const { conversion } = await importFiles({ 'a.obj': `mtllib a.mtl\n${BOX}`, 'a.mtl': 'newmtl Oak\nKd 0.5 0.2' });
    expect(conversion.warnings).toEqual([expect.stringContaining('"a.mtl" is cut short')]);
  });
});

describe('an STL', () => {
  const FACET = 'facet normal 0 0 1\nouter loop\nvertex 0 0 0\nvertex 90 0 0\nvertex 0 90 10\nendloop\nendfacet\n';
  const SOLID = `solid a\n${FACET}endsolid\n`;

  it('of two solids is refused wherever the second is cut', async () => {
    for (let length = 1; length < SOLID.length - 1; length++)
      await expect(importFiles({ 'a.stl': SOLID + SOLID.slice(0, length) })).rejects.toThrow(CUT);
  });

  it('with a facet of two corners is refused', async () => {
    await expect(importFiles({ 'a.stl': SOLID.replace('vertex 90 0 0\n', '') })).rejects.toThrow(/line 6 has fewer/);
  });

  const binary = (stated, facets) => {
    const bytes = Buffer.alloc(84 + 50 * Math.ceil(facets));
    bytes.writeUInt32LE(stated, 80);
    for (let facet = 0; facet < facets; facet++)
      for (const at of [24, 40]) bytes.writeFloatLE(90 + facet, 84 + facet * 50 + at);
    return { 'a.stl': bytes.subarray(0, 84 + 50 * facets) };
  };

  it.each([0, 1, 3])('that counts %d of its three facets keeps them all', async (stated) => {
    expect(factsOf((await importFiles(binary(stated, 3))).document).triangles).toBe(3);
  });

  it.each([
    [3, 2],
    [0, 2.5],
  ])('that counts %d facets and has %d is refused', async (stated, facets) => {
    await expect(importFiles(binary(stated, facets))).rejects.toThrow(CUT);
  });
});
