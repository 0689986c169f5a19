import * as fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { createPrimitive } from '../../../src/pipeline/geometry/primitives';
import { sealedTriangles } from '../../../src/pipeline/geometry/shells';
import { sceneOf, surfacesOf } from '../../../src/pipeline/geometry/surfaces';
import { concatenate, faceNormals, reversed, transformed } from '../../../src/pipeline/geometry/triangles';
import { twinsOf } from '../../../src/pipeline/import/faces/twins';
import { createDocument, writeGlb } from '../../../src/pipeline/io';
import { SEEDED } from '../../support/files';
import { addTexture, box, quarters, sheet } from '../../support/models';
import { importFiles, rounded, surfaceOf } from '../../support/pipeline';
import { seenAlong } from '../../support/rays';

const moved = (mesh, x, y = 0, z = 0) => transformed(mesh, [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, x, y, z, 1]);
const wound = (mesh) => ({ ...mesh, indices: reversed(mesh.indices) });
const lit = (mesh) => ({ ...mesh, attributes: { ...mesh.attributes, NORMAL: mesh.attributes.NORMAL.map((n) => -n) } });
const turned = (mesh) => wound(lit(mesh));

/** A GLB with a node for each `[material's name, mesh, translation, scale]`. */
async function glbOf(parts, { doubleSided = true, textured = false } = {}) {
  const document = createDocument();
  const materials = new Map();
  for (const [name, mesh, translation = [0, 0, 0], scale = [1, 1, 1]] of parts) {
    const material = materials.getOrInsertComputed(name, () =>
      document.createMaterial(name).setDoubleSided(doubleSided),
    );
    if (textured) material.setBaseColorTexture(await addTexture(document, quarters, 4));
    const primitive = createPrimitive(document, mesh, material);
    sceneOf(document).addChild(
      document
        .createNode(name)
        .setTranslation(translation)
        .setScale(scale)
        .setMesh(document.createMesh().addPrimitive(primitive)),
    );
  }
  return { 'a.glb': await writeGlb(document) };
}

const sidesOf = (document) =>
  document
    .getRoot()
    .listMaterials()
    .map((material) => material.getDoubleSided());
const namesAt = (document, point, from) => seenAlong(document, point, from).map(({ material }) => material.getName());

describe('a face that is painted on both sides', () => {
  const OBJ = `mtllib a.mtl\nv 0 0 0\nv 1 0 0\nv 1 1 0\nv 0 1 0\nv 2 0 0\nv 3 0 0\nv 2 1 0
usemtl Front\nf 1 2 3 4\nf 5 6 7\nusemtl Back\nf 4 3 2 1\n`;
  const MTL = 'newmtl Front\nKd 1 0 0\nnewmtl Back\nKd 0 0 1\n';

  it('shows each side alone, and a lone face of the same material from both', async () => {
    const { document } = await importFiles({ 'a.obj': OBJ, 'a.mtl': MTL });
    const seen = [0.4, 2.2].flatMap((x) => ['front', 'back'].map((from) => namesAt(document, [x, 0.3], from)));
    expect(seen).toEqual([['Front'], ['Back'], ['Front'], ['Front']]);
    expect(seenAlong(document, [2.2, 0.3], 'back')[0].normal).toEqual([0, 0, -1]);
  });

  it('is found across objects, and inside a closed solid', async () => {
    const { document } = await importFiles(
      await glbOf([
        ['Outside', box()],
        ['Inside', turned(box())],
      ]),
    );
    expect([sidesOf(document), namesAt(document, [0.1, 0.4], 'front')]).toEqual([
      [false, false],
      ['Outside', 'Inside'],
    ]);
  });

  it.each([
    ['has a pivot of its own', moved(turned(sheet(7)), -0.37, 0.11, 0.53), [0.37, -0.11, -0.53], [1, 1, 1]],
    ['is a mirrored copy', sheet(7), [0, 0, 0], [1, 1, -1]],
  ])('is found where the back %s', async (_, ...back) => {
    const { document } = await importFiles(
      await glbOf([
        ['Front', sheet(7)],
        ['Back', ...back],
      ]),
    );
    const seen = ['front', 'back'].map((from) => namesAt(document, [0.4, 0.3], from));
    expect([seen, rounded([surfaceOf(document).area])]).toEqual([[['Front'], ['Back']], [2]]);
  });

  it('is found within one texture', async () => {
    const flag = concatenate([sheet(2), turned(sheet(2))]);
    const { document } = await importFiles(await glbOf([['Flag', flag]], { textured: true }));
    expect([sidesOf(document), surfaceOf(document).area]).toEqual([[false], 2]);
  });

  it('is not seen in two solids that touch', async () => {
    const { document } = await importFiles(
      await glbOf([
        ['Oak', box()],
        ['Steel', moved(box(), 1)],
      ]),
    );
    expect([sidesOf(document), surfaceOf(document).area]).toEqual([[true, true], 3.5]);
  });

  it('has a twin however each side is cut into triangles, and a neighbour that is merely flipped has none', async () => {
    const property = fc.property(fc.integer({ min: 3, max: 90 }), fc.nat(), fc.nat(), (count, first, second) => {
      const POSITION = Float32Array.from({ length: count * 3 }, (_, at) =>
        [Math.cos, Math.sin, () => 0][at % 3]((Math.floor(at / 3) / count) * 2 * Math.PI),
      );
      const fan = (start) => ({
        attributes: { POSITION },
        indices: Uint32Array.from(
          { length: (count - 2) * 3 },
          (_, at) => (start + (at % 3 && Math.floor(at / 3) + (at % 3))) % count,
        ),
      });
      expect(twinsOf(concatenate([fan(first), wound(fan(second))])).includes(-1)).toBe(false);
      const odd = fan(first);
      odd.indices
        .subarray((second % (count - 2)) * 3)
        .subarray(0, 3)
        .reverse();
      expect(twinsOf(odd).every((twin) => twin === -1)).toBe(true);
    });
    await fc.assert(property, SEEDED);
  });
});

describe('faces that are wound against their normals', () => {
  const agrees = (document) =>
    [...surfacesOf(document)].every((mesh) => {
      const faces = faceNormals(mesh);
      const { NORMAL } = mesh.attributes;
      return mesh.indices.every(
        (vertex, at) =>
          [0, 1, 2].reduce((sum, axis) => sum + NORMAL[vertex * 3 + axis] * faces[at - (at % 3) + axis], 0) > 0,
      );
    });
  const oneFace = box();
  oneFace.indices.subarray(0, 3).reverse();

  it.each([
    ['a mirrored half', concatenate([box(), wound(moved(box(), 2))]), 0.25],
    ['one face', oneFace, 0.125],
    ['a solid whose normals point in', lit(box()), 0.125],
  ])('face outwards in %s', async (_, mesh, volume) => {
    const { document, conversion } = await importFiles(await glbOf([['Arm', mesh]], { doubleSided: false }));
    expect([agrees(document), ...rounded([surfaceOf(document).volume])]).toEqual([true, volume]);
    expect(conversion.warnings).toEqual(['Faces that were inside out are turned to match their normals, in: Arm.']);
  });

  it('stay as they are if the user says so', async () => {
    const { document, conversion } = await importFiles(await glbOf([['Arm', wound(box())]]), {
      ignore: ['inwardFaces'],
    });
    expect([agrees(document), conversion.warnings, conversion.conventions]).toEqual([
      false,
      [],
      [{ name: 'inwardFaces' }],
    ]);
  });

  it('stay where they are the back of a leaf', async () => {
    const files = await glbOf([['Leaf', concatenate([sheet(), wound(sheet())])]], { doubleSided: false });
    expect(namesAt((await importFiles(files)).document, [0.3, 0.6], 'back')).toEqual(['Leaf']);
  });
});

it('calls a shell sealed only if it is closed and faces outwards', () => {
  const open = { ...box(), indices: box().indices.subarray(3) };
  const meshes = [box(), moved(box(), 900), open, wound(box()), concatenate([sheet(), wound(sheet())])];
  expect(meshes.map((mesh) => sealedTriangles(mesh)(0))).toEqual([true, true, false, false, false]);
});
