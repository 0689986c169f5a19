import { validateBytes } from 'gltf-validator';
import { describe, expect, it } from 'vitest';
import { factsOf } from '../../../src/pipeline/audit/facts';
import { exportAr } from '../../../src/pipeline/export/ar/export-ar';
import { exportWeb } from '../../../src/pipeline/export/web';
import { boundsOf } from '../../../src/pipeline/geometry/surfaces';
import { readGlb } from '../../../src/pipeline/io';
import { FBX_FORMS, fbxBinary, fbxFile, fbxObject, layerRecord, polygonRecords } from '../../support/fbx';
import { importFiles, readUsdz, rounded } from '../../support/pipeline';
import { seenAlong } from '../../support/rays';

const SECOND = 46_186_158_000n;
const CORNERS = [
  [0, 0, 0],
  [1, 0, 0],
  [1, 1, 0],
  [0, 1, 0],
];
/** A square of two materials. */
const SQUARE = [
  ...polygonRecords(CORNERS, [
    [0, 1, 2],
    [0, 2, 3],
  ]),
  layerRecord('Material', 'ByPolygon', [0, 1], 'Materials'),
];
/** Moves the square's top edge. */
const shapeRecords = (move) => [
  ['Indexes', [Int32Array.of(2, 3)]],
  ['Vertices', [Float64Array.of(...move, ...move)]],
];

/** Moves a property from 0 to 100 in a second. */
const take = (id, property) => ({
  objects: [
    fbxObject('AnimationStack', 20, 'Rise', ''),
    fbxObject('AnimationLayer', 21, '', ''),
    fbxObject('AnimationCurveNode', 22, property, ''),
    fbxObject('AnimationCurve', 23, '', '', {}, [
      ['KeyTime', [BigInt64Array.of(0n, SECOND)]],
      ['KeyValueFloat', [Float32Array.of(0, 100)]],
    ]),
  ],
  connections: [
    [21, 20],
    [22, 21],
    [22, id, property],
    [23, 22, `d|${property}`],
  ],
});

const fileOf = (...parts) =>
  fbxFile({
    objects: [
      fbxObject('Model', 1, 'Blind', 'Mesh'),
      fbxObject('Material', 5, 'Linen', '', { DiffuseColor: [1, 0, 0] }),
      fbxObject('Material', 6, 'Wool', '', { DiffuseColor: [0, 0, 1] }),
      ...parts.flatMap(({ objects }) => objects),
    ],
    connections: [[2, 1], [5, 1], [6, 1], ...parts.flatMap(({ connections = [] }) => connections)],
  });

/** `shapes` has the move at each percentage. */
const deformed = (percent, shapes = { 100: [0, 2, 0] }) => ({
  objects: [
    fbxObject('Geometry', 2, '', 'Mesh', {}, SQUARE),
    fbxObject('Deformer', 3, 'shapes', 'BlendShape'),
    fbxObject('Deformer', 4, 'shapes.Tall', 'BlendShapeChannel', { DeformPercent: percent }, [
      ['FullWeights', [Float64Array.from(Object.keys(shapes))]],
    ]),
    ...Object.values(shapes).map((move, at) => fbxObject('Geometry', 10 + at, '', 'Shape', {}, shapeRecords(move))),
  ],
  connections: [[3, 2], [4, 3], ...Object.keys(shapes).map((_, at) => [10 + at, 4])],
});

const sizeOf = (document) => rounded(factsOf(document).size, 3);

function morphsOf(document) {
  const [mesh] = document.getRoot().listMeshes();
  const [channel] = document.getRoot().listAnimations()[0].listChannels();
  const weights = channel.getSampler().getOutput();
  return {
    names: mesh.listPrimitives().map((primitive) => primitive.listTargets().map((target) => target.getName())),
    weights: mesh.getWeights(),
    animated: channel.getTargetPath() === 'weights' && channel.getTargetNode().getMesh() === mesh,
    keys: rounded([weights.getScalar(0), weights.getScalar(weights.getCount() - 1)]),
  };
}
const MORPHS = { names: [['Tall'], ['Tall']], weights: [0.25], animated: true, keys: [0, 1] };

describe.each(FBX_FORMS)('a blend shape in a %s FBX', (_form, write) => {
  const read = (...parts) => importFiles({ 'a.fbx': write(fileOf(...parts)) });

  it.each([
    ['as a deformer', deformed(25), take(4, 'DeformPercent')],
    [
      'inside its mesh, as up to version 7.1',
      {
        objects: [
          fbxObject('Geometry', 2, '', 'Mesh', { Tall: 25 }, [...SQUARE, ['Shape', ['Tall'], shapeRecords([0, 2, 0])]]),
        ],
      },
      take(2, 'Tall'),
    ],
  ])('keeps its name, weight and animation, %s', async (_, ...parts) => {
    const { document, conversion } = await read(...parts);
    expect([morphsOf(document), sizeOf(document), conversion.warnings]).toEqual([MORPHS, [1, 1.5, 0], []]);
  });

  it.each([
    [0, [1, 1, 0]],
    [25, [1, 1, 0.5]],
    [50, [1, 1, 1]],
    [75, [1, 2, 0.5]],
    [100, [1, 3, 0]],
  ])('passes through an in-between: %d%%', async (percent, size) => {
    expect(sizeOf((await read(deformed(percent, { 50: [0, 0, 1], 100: [0, 2, 0] }))).document)).toEqual(size);
  });

  it('turns the normals with the surface', async () => {
    const { document } = await read(deformed(100, { 100: [0, 0, -1] }));
    expect(seenAlong(document, [0.7, 0.2])[0].normal).toEqual([0, 0.707, 0.707]);
  });
});

it('publishes a blend shape whole on the web, and at its weight in AR', async () => {
  const { document } = await importFiles({ 'a.fbx': fbxBinary(fileOf(deformed(25), take(4, 'DeformPercent'))) });
  const { glb } = await exportWeb(document);
  const web = await readGlb(glb);
  expect([(await validateBytes(glb)).issues.numErrors, morphsOf(web), sizeOf(web)]).toEqual([0, MORPHS, [1, 1.5, 0]]);
  const { android, ios } = await exportAr(document);
  const { min, max } = boundsOf(readUsdz(ios.usdz).meshes);
  expect(rounded([sizeOf(await readGlb(android))[1], max[1] - min[1]])).toEqual([1.5, 1.5]);
});
