import { expect, it } from 'vitest';
import { exportWeb } from '../../../src/pipeline/export/web';
import { createPrimitive } from '../../../src/pipeline/geometry/primitives';
import { sceneOf, surfacesOf } from '../../../src/pipeline/geometry/surfaces';
import { concatenate, transformed, triangleCount } from '../../../src/pipeline/geometry/triangles';
import { readGlb } from '../../../src/pipeline/io';
import { findLayers, lockedBy } from '../../../src/pipeline/optimise/layers';
import { withFewerTriangles } from '../../../src/pipeline/optimise/lighten';
import { simplifyTo } from '../../../src/pipeline/optimise/simplify';
import { addTexture, modelOf, quarters, sheet } from '../../support/models';
import { seenAlong } from '../../support/rays';

const GAP = 0.0001;
const CELLS = 100;
const door = (u, v) => 0.31 * u + 0.02 * Math.sin(u * 5) * Math.sin(v * 4);
const POINTS = Array.from({ length: 20 }, (_, at) => [0.405 + ((at * 0.618) % 1) * 0.09, 0.405 + at * 0.0045]);

/** A curved, sloping door with a label on it. */
function labelled(change = (_model, _label) => {}) {
  const model = modelOf(sheet(CELLS, door));
  const { document } = model;
  const mesh = sheet(CELLS / 10, (u, v) => door(0.4 + u / 10, 0.4 + v / 10) + GAP);
  mesh.attributes.POSITION = mesh.attributes.POSITION.map((value, at) => (at % 3 < 2 ? 0.4 + value / 10 : value));
  const primitive = createPrimitive(document, mesh, document.createMaterial('Label'));
  const label = document.createNode('Label').setMesh(document.createMesh().addPrimitive(primitive));
  sceneOf(document).addChild(label);
  change(model, label);
  return document;
}

function leastGap(document) {
  const depthOf = (hits, name) => hits.find(({ material }) => material.getName() === name).depth;
  return Math.min(
    ...POINTS.map((point) => seenAlong(document, point)).map((hits) => depthOf(hits, 'Paint') - depthOf(hits, 'Label')),
  );
}

it.each([
  ['joined to it', () => {}],
  ['see-through, and so apart', (_, label) => label.getMesh().listPrimitives()[0].getMaterial().setAlphaMode('BLEND')],
  [
    'on a door that is used twice',
    ({ document, node }) =>
      sceneOf(document).addChild(document.createNode().setMesh(node.getMesh()).setTranslation([1, 0, 0])),
  ],
])('keeps a label above its door in the web file, %s', async (_, change) => {
  const source = labelled(change);
  const web = await readGlb((await exportWeb(source)).glb);
  expect(leastGap(web)).toBeGreaterThan(GAP / 3);
  expect(triangleCount([...surfacesOf(web)])).toBeLessThan(triangleCount([...surfacesOf(source)]) / 2);
});

it('keeps it there when the mesh is reduced for phones', async () => {
  const document = labelled();
  const surfaces = [...surfacesOf(document)];
  const layers = findLayers(() => surfaces);
  const reduced = await simplifyTo(surfaces, 1500, (mesh) => lockedBy(layers(mesh)));
  for (const [at, mesh] of document.getRoot().listMeshes().entries())
    mesh
      .removePrimitive(mesh.listPrimitives()[0])
      .addPrimitive(createPrimitive(document, reduced[at], reduced[at].material));
  expect(triangleCount(reduced)).toBeLessThanOrEqual(1500);
  expect(leastGap(document)).toBeGreaterThan(GAP / 3);
});

it('spends nothing on a layer that looks like what lies under it', () => {
  const document = labelled(({ material }, label) => label.getMesh().listPrimitives()[0].setMaterial(material));
  expect(findLayers(() => surfacesOf(document))).toBeUndefined();
});

it("keeps a label above its door in a heavy model's lighter copy", async () => {
  const light = await withFewerTriangles(labelled(), 2000);
  expect(triangleCount([...surfacesOf(light)])).toBeLessThanOrEqual(2000);
  expect(leastGap(light)).toBeGreaterThan(GAP / 3);
});

const placed = (mesh, [width, height], [x, y, z]) =>
  transformed(mesh, [width, 0, 0, 0, 0, height, 0, 0, 0, 0, 1, 0, x, y, z, 1]);

it.each([
  ['the stroke of a letter', { sides: [0.001, 0.008] }],
  ['a label beside thousands of strands', { strands: 5100 }],
  ['a foil that only its metalness map tells apart', { isFoil: true }],
])('keeps %s above a wardrobe', async (_, { sides = [0.05, 0.05], strands = 0, isFoil = false }) => {
  const weave = Array.from({ length: strands }, (_each, at) => placed(sheet(), [0.02, 0.02], [at / 3011, 0, -0.3]));
  // Many vertices make the steps coarse.
  const back = placed(sheet(60), [1, 1], [0, 0, -0.6]);
  const { document, material, node } = modelOf(concatenate([placed(sheet(), [2, 2], [0, 0, 0]), back, ...weave]));
  if (isFoil) material.setMetallicRoughnessTexture(await addTexture(document, quarters, 4));
  const label = placed(sheet(), sides, [1.5, 1.5, GAP / 2]);
  node.getMesh().addPrimitive(createPrimitive(document, label, isFoil ? material : document.createMaterial('Label')));
  const web = await readGlb((await exportWeb(document)).glb);
  const [above, below] = seenAlong(web, [1.5 + sides[0] / 2, 1.5 + sides[1] / 3]);
  expect(below.depth - above.depth).toBeCloseTo(GAP / 2, 4.5);
});
