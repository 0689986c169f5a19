// Two panels meet at a ridge, at x = 0. A hard ridge leaves the left one facing the viewer squarely.
import { describe, expect, it } from 'vitest';
import { FBX_FORMS, fbxFile, fbxObject, layerRecord, polygonRecords } from '../../support/fbx';
import { importFiles } from '../../support/pipeline';
import { seenAlong } from '../../support/rays';

const PANELS = [
  [0, 1, 4, 3],
  [1, 2, 5, 4],
];
const radians = (degrees) => (degrees * Math.PI) / 180;
const verticesOf = (bend) =>
  [0, 1].flatMap((y) => [
    [-1, y, 0],
    [0, y, 0],
    [Math.cos(radians(bend)), y, -Math.sin(radians(bend))],
  ]);

/** In degrees: how far the left panel's normal leans, beside the ridge. */
async function leanOf(files) {
  const { document } = await importFiles(files, { unit: 'm', up: 'y' });
  const [x, , z] = seenAlong(document, [-1e-4, 0.5])[0].normal;
  return Math.round(Math.atan2(x, z) / radians(1));
}

describe('OBJ', () => {
  const objOf = (bend, before, corner = String) => {
    const vertices = verticesOf(bend).map((vertex) => `v ${vertex.join(' ')}\n`);
    const faces = PANELS.map(
      (panel, at) => `${before[at]}\nf ${panel.map((vertex) => corner(vertex + 1)).join(' ')}\n`,
    );
    return { 'a.obj': [...vertices, ...faces].join('') };
  };

  it.each([
    [20, ['s 1', 's 2'], 0],
    [20, ['s off', ''], 0],
    [20, ['s 0', ''], 0],
    [20, ['s 1', 's off'], 0],
    [80, ['s 1', ''], 40],
    [80, ['s on', ''], 40],
    [80, ['s 4', 's 2\ns 4'], 40],
    [80, ['s 1\nusemtl a', 'usemtl b'], 40],
    [80, ['s 1\ng left', 'g right'], 40],
    [20, ['', ''], 10],
    [80, ['', ''], 0],
  ])('a bend of %d° after %j leans %d°', async (bend, before, lean) => {
    expect(await leanOf(objOf(bend, before))).toBe(lean);
  });

  it("takes the file's normals over its groups", async () => {
    expect(await leanOf(objOf(80, ['vn 0 0 1\ns 1', ''], (index) => `${index}//1`))).toBe(0);
  });
});

describe.each(FBX_FORMS)('%s FBX', (_, write) => {
  // An edge is named by its first corner. The ridge is the second.
  const EDGES = ['Edges', [Int32Array.of(0, 1, 2, 3, 4, 5, 6)]];

  it.each([
    [20, 'ByPolygon', [1, 2], 0],
    [20, 'ByPolygon', [0, 0], 0],
    [80, 'ByPolygon', [1, 1], 40],
    [80, 'ByPolygon', [3, 6], 40],
    [80, 'ByPolygon', [2 ** 31, 2 ** 31 + 1], 40],
    [80, 'AllSame', [1], 40],
    [20, 'ByEdge', [1, 0, 1, 1, 1, 1, 1], 0],
    [80, 'ByEdge', [0, 1, 0, 0, 0, 0, 0], 40],
    [20, 'ByEdge', [], 10],
  ])('a bend of %d° with %s %j leans %d°', async (bend, mapping, values, lean) => {
    const records = [...polygonRecords(verticesOf(bend), PANELS), EDGES, layerRecord('Smoothing', mapping, values)];
    const objects = [fbxObject('Model', 1, 'Screen', 'Mesh'), fbxObject('Geometry', 2, '', 'Mesh', {}, records)];
    expect(await leanOf({ 'a.fbx': write(fbxFile({ objects, connections: [[2, 1]] })) })).toBe(lean);
  });
});
