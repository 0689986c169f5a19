import * as fc from 'fast-check';
import { expect, it } from 'vitest';
import { playerOf } from '../../../../src/pipeline/geometry/pose';
import { modelBounds, sizeOf, surfacesOf } from '../../../../src/pipeline/geometry/surfaces';
import { triangleCount } from '../../../../src/pipeline/geometry/triangles';
import { SEEDED } from '../../../support/files';
import { importFiles, rounded, surfaceOf } from '../../../support/pipeline';
import { seenAlong } from '../../../support/rays';
import {
  boundTo,
  cubeMesh,
  inBothFormats,
  layer,
  material,
  moved,
  prim,
  primvar,
  square,
  twoSquares,
} from '../../../support/usd';

const sizeIn = ({ document }, digits = 4) => rounded(sizeOf(modelBounds(document)), digits);
const SMOOTH = 'uniform token subdivisionScheme = "catmullClark"\n';
const scaled = (sides) => `float3 xformOp:scale = (${sides})\nuniform token[] xformOpOrder = ["xformOp:scale"]`;

inBothFormats((read) => {
  it('keeps the unit and the up axis', async () => {
    const model = await read(layer(cubeMesh('A', scaled('10, 20, 30')), 'metersPerUnit = 0.0254\nupAxis = "Z"'));
    expect(sizeIn(model)).toEqual([0.508, 1.524, 1.016]);
    expect(model.conversion).toMatchObject({ format: 'usd', unitFrom: 'file', up: 'z', upFrom: 'file' });
  });

  it.each([
    [80, 0.8, 'file'],
    [2, 0.02, 'guess'],
    [0.8, 0.8, 'guess'],
    [1800, 1.8, 'guess'],
  ])('takes %d with no unit as %d m, from the %s', async (size, metres, unitFrom) => {
    const model = await read(layer(prim('Cube', 'A', `double size = ${size}`), ''));
    expect([sizeIn(model)[0], model.conversion.unitFrom]).toEqual([metres, unitFrom]);
  });

  it('applies operations in their order, about a pivot', async () => {
    const operations = `double3 xformOp:translate:pivot = (1, 0, 0)
      float3 xformOp:rotateZXY = (0, 90, 90)
      float3 xformOp:scale = (2, 1, 1)
      uniform token[] xformOpOrder = ["xformOp:translate:pivot", "xformOp:rotateZXY", "xformOp:scale", "!invert!xformOp:translate:pivot"]`;
    const { min, max } = modelBounds((await read(layer(square('A', operations)))).document);
    expect(rounded([...min, ...max])).toEqual([1, -2, 0, 1, 0, 1]);
  });

  it.each([
    ['Cube', 'double size = 0.5', [0.5, 0.5, 0.5]],
    ['Sphere', 'double radius = 0.5', [1, 1, 1]],
    ['Cylinder', 'double height = 3', [2, 2, 3]],
    ['Cone', 'double height = 3\nuniform token axis = "X"', [3, 2, 2]],
    ['Capsule', 'uniform token axis = "Y"', [1, 2, 1]],
    ['Plane', 'double width = 3', [3, 2, 0]],
  ])('draws a %s', async (type, body, size) => {
    expect(sizeIn(await read(layer(prim(type, 'A', body))))).toEqual(size);
  });

  it('leaves out faces that are marked as holes', async () => {
    const { document } = await read(layer(twoSquares('A', 'int[] holeIndices = [0]')));
    expect([0.4, 1.4].map((x) => seenAlong(document, [x, 0.5]).length)).toEqual([0, 1]);
  });

  it('turns left-handed faces, and draws the back of a double-sided mesh only', async () => {
    const sidesOf = async (more) => {
      const { document } = await read(layer(square('A', more)));
      return ['front', 'back'].map((from) => seenAlong(document, [0.4, 0.5], from)[0]?.normal[2]);
    };
    expect(await sidesOf('')).toEqual([1, undefined]);
    expect(await sidesOf('uniform token orientation = "leftHanded"')).toEqual([undefined, -1]);
    expect(await sidesOf('uniform bool doubleSided = 1')).toEqual([1, 1]);
  });

  it.each([
    ['uniform', '(0, 0, 1), (0.6, 0, 0.8)', ''],
    ['faceVarying', '(0.6, 0, 0.8), (0, 0, 1)', 'int[] primvars:normals:indices = [1, 1, 1, 1, 0, 0, 0, 0]'],
  ])('reads %s normals', async (interpolation, values, indices) => {
    const { document } = await read(
      layer(twoSquares('A', primvar('normal3f', 'normals', values, interpolation) + indices)),
    );
    expect([0.4, 1.4].map((x) => seenAlong(document, [x, 0.5])[0].normal)).toEqual([
      [0, 0, 1],
      [0.6, 0, 0.8],
    ]);
  });

  it('says when values do not fit their mesh', async () => {
    const { conversion } = await read(
      layer(twoSquares('A', primvar('normal3f', 'normals', '(0, 0, 1), (0, 0, 1), (0, 0, 1)', 'vertex'))),
    );
    expect(conversion.warnings).toEqual([expect.stringContaining('primvars:normals do not fit the faces of "A"')]);
  });

  it('keeps the shape of a model far from the origin', async () => {
    const { document } = await read(
      layer(prim('Xform', 'Site', moved(4_000_000.3, 0, 5_000_000.7) + cubeMesh('A', scaled('0.01, 0.02, 0.03')))),
    );
    const { min, max } = modelBounds(document);
    expect(sizeIn({ document }, 6)).toEqual([0.02, 0.04, 0.06]);
    expect(Math.hypot(...min, ...max)).toBeLessThan(1);
  });

  it('subdivides a cage that asks for it, and no other', async () => {
    const smooth = await read(layer(cubeMesh('A', SMOOTH)));
    // As Blender's modifier gives it after three steps, with its limit surface off.
    expect(sizeIn(smooth, 3)).toEqual([1.698, 1.698, 1.698]);
    expect(smooth.conversion.warnings).toEqual([]);
    const plain = await read(layer(cubeMesh('A')));
    expect(surfaceOf(plain.document).volume).toBeCloseTo(8);
    expect(plain.conversion.warnings).toEqual([expect.stringContaining('without subdivision')]);
  });

  it("keeps a cage's creases, subsets and UVs", async () => {
    const top = prim('GeomSubset', 'Top', `int[] indices = [0]\n${boundTo('/Red')}`);
    const crease =
      'int[] creaseIndices = [2, 6, 7, 3, 2]\nint[] creaseLengths = [5]\nfloat[] creaseSharpnesses = [10]\n';
    const uvs = primvar('texCoord2f', 'st', Array(6).fill('(0, 0), (1, 0), (1, 1), (0, 1)').join(), 'faceVarying');
    const { document } = await read(layer(cubeMesh('A', SMOOTH + crease + uvs + top) + material('/Red', '')));
    const { indices, attributes } = [...surfacesOf(document)].find((each) => each.material.getName() === 'Red');
    expect(indices.length / 3).toBe(2 * 4 ** 3);
    expect(new Set(rounded(attributes.POSITION.filter((_, at) => at % 3 === 1)))).toEqual(new Set([1]));
    expect(
      new Set(
        rounded(
          attributes.NORMAL.filter((_, at) => at % 3 === 1),
          1,
        ),
      ).has(1),
    ).toBe(true);
    expect(new Set(rounded(attributes.TEXCOORD_0))).toEqual(new Set(Array.from({ length: 9 }, (_, at) => at / 8)));
  });

  it('plays time samples at the rate of the file', async () => {
    const lift =
      'double3 xformOp:translate.timeSamples = { 10: (0, 0, 0), 30: (0, 4, 0) }\nuniform token[] xformOpOrder = ["xformOp:translate"]';
    const { document } = await read(
      layer(square('A', lift), 'metersPerUnit = 1\nstartTimeCode = 10\ntimeCodesPerSecond = 10'),
    );
    const [animation] = document.getRoot().listAnimations();
    const node = document
      .getRoot()
      .listNodes()
      .find((each) => each.getMesh());
    expect(rounded([0, 0.5, 2].map((seconds) => playerOf(animation)(seconds)(node)[13]))).toEqual([0, 1, 4]);
  });

  it('poses a mesh by a skeleton that is a guide', async () => {
    const still = '[((1, 0, 0, 0), (0, 1, 0, 0), (0, 0, 1, 0), (0, 0, 0, 1))]';
    const bones = `uniform token[] joints = ["a"]\nuniform matrix4d[] bindTransforms = ${still}\nuniform token purpose = "guide"\n${moved(0, 2)}`;
    const skin = `${primvar('int', 'skel:jointIndices', '0', 'constant')}${primvar('float', 'skel:jointWeights', '1', 'constant')}rel skel:skeleton = </A/Bones>`;
    const { document, conversion } = await read(
      layer(prim('SkelRoot', 'A', prim('Skeleton', 'Bones', bones) + square('Skin', skin))),
    );
    expect(rounded(modelBounds(document).min)).toEqual([0, 2, 0]);
    expect([document.getRoot().listSkins().length, conversion.warnings]).toEqual([1, []]);
  });

  it.each([
    ['Points', /a\.usd: it is a point cloud/],
    ['Mesh', /a\.usd: it is a point cloud/],
    ['ParticleField3DGaussianSplat', /Gaussian splats/],
    ['BasisCurves', /no surfaces to show\. Loose lines/],
  ])('refuses %s with no faces', async (type, message) => {
    const points = prim(type, 'A', 'point3f[] points = [(0, 0, 0), (1, 1, 1)]');
    await expect(read(layer(points + prim('Skeleton', 'B')))).rejects.toThrow(message);
  });

  it('names what it leaves out', async () => {
    const others = ['Points', 'Camera', 'NurbsPatch', 'Volume'].map((type) => prim(type, type)).join('');
    const { conversion } = await read(layer(square('A') + others));
    expect(conversion.warnings.join()).toMatch(/lines and points.*Cameras.*NURBS.*type Volume/);
  });

  it.each([
    ['[4]', '[0, 1, 2]', 'the faces of "A" do not match'],
    ['[3]', '[0, 1, 3]', 'a face names a vertex that does not exist'],
    ['[3]', '[0, 1, -1]', 'a face names a vertex that does not exist'],
  ])('refuses the faces %s of %s', async (counts, indices, cause) => {
    const body = `int[] faceVertexCounts = ${counts}\nint[] faceVertexIndices = ${indices}\npoint3f[] points = [(0, 0, 0), (1, 0, 0), (0, 1, 0)]`;
    await expect(read(layer(square('Good') + prim('Mesh', 'A', body)))).rejects.toThrow(cause);
  });
});

it('subdivides a cube, however it is creased, to a closed shape between the smooth one and the cage', async () => {
  const creases = fc.subarray([
    '0, 1',
    '1, 3',
    '3, 2',
    '2, 0',
    '4, 5',
    '5, 7',
    '7, 6',
    '6, 4',
    '0, 4',
    '1, 5',
    '2, 6',
    '3, 7',
  ]);
  await fc.assert(
    fc.property(creases, fc.constantFrom(0.5, 1, 1.5, 10), async (edges, sharpness) => {
      const more = `int[] creaseIndices = [${edges}]\nint[] creaseLengths = [${edges.map(() => 2)}]\nfloat[] creaseSharpnesses = [${edges.map(() => sharpness)}]`;
      const volumeAt = async (x) => {
        const { document } = await importFiles({ 'a.usda': layer(cubeMesh('A', `${SMOOTH}${moved(x)}${more}`)) });
        expect(triangleCount([...surfacesOf(document)])).toBe(12 * 4 ** 3);
        return surfaceOf(document).volume;
      };
      const volume = await volumeAt(0);
      // Only a closed surface has the same volume wherever it stands.
      expect(await volumeAt(5)).toBeCloseTo(volume, 3);
      expect(volume).toBeGreaterThan(2.66);
      expect(volume).toBeLessThan(8.001);
    }),
    { ...SEEDED, numRuns: 15 },
  );
});
