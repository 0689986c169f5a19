import * as fc from 'fast-check';
import sharp from 'sharp';
import { describe, expect, it } from 'vitest';
import { exportAr } from '../../../src/pipeline/export/ar/export-ar';
import { checkUsdz } from '../../../src/pipeline/export/usdz/check-usdz';
import { writeCrate } from '../../../src/pipeline/export/usdz/crate';
import { packUsdz } from '../../../src/pipeline/export/usdz/package';
import { SEEDED } from '../../support/files';
import { animate, HARD_MODELS, skinnedModel } from '../../support/hard-models';
import { box, modelOf, sheet, texturedModel } from '../../support/models';
import { measureSurface, readUsdz, rounded } from '../../support/pipeline';

const usdzOf = async (document, options?) => (await exportAr(document, options)).ios.usdz;
const read = async (document, options?) => readUsdz(await usdzOf(document, options));

describe('the crate writer', () => {
  it("writes any arrays so that three.js's reader gets them back", async () => {
    const integers = fc.array(
      fc.oneof(
        fc.integer({ min: -3, max: 3 }),
        fc.integer({ min: -40_000, max: 40_000 }),
        fc.integer({ min: -1e9, max: 1e9 }),
      ),
      { minLength: 1, maxLength: 200 },
    );
    const property = fc.property(
      integers,
      fc.integer({ min: 1, max: 30 }),
      fc.array(fc.float({ noNaN: true }), { minLength: 1 }),
      (run, repeats, floats) => {
        const whole = Array(repeats).fill(run).flat();
        const attributes = { whole: { type: 'int[]', value: whole }, real: { type: 'float[]', value: floats } };
        const { value } = readUsdz(
          packUsdz([
            [
              'a.usdc',
              writeCrate({
                root: {
                  name: 'Root',
                  type: 'Xform',
                  children: [
                    { name: 'A', type: 'Scope', attributes },
                    { name: 'B', type: 'Scope', attributes },
                  ],
                },
              }),
            ],
          ]),
        );
        expect([[...value('/Root/A.whole')], [...value('/Root/B.real')]]).toEqual([whole, floats]);
      },
    );
    await fc.assert(property, SEEDED);
  });
});

describe('a USDZ', () => {
  it('is an aligned, uncompressed zip with a version 0.8 crate first, in metres with Y up', async () => {
    const usdz = Buffer.from(await usdzOf((await texturedModel()).document));
    const { files, specs } = readUsdz(usdz);
    expect(Object.keys(files)).toEqual(['model.usdc', 'textures/0.png']);
    expect(Object.values(files).map((content) => usdz.indexOf(content) % 64)).toEqual([0, 0]);
    expect(Buffer.from(files['model.usdc'].subarray(0, 11)).toString('latin1')).toBe('PXR-USDC\0\u0008\0');
    expect(specs['/'].fields).toMatchObject({ defaultPrim: 'Product', upAxis: 'Y', metersPerUnit: 1 });
    expect(() => checkUsdz('a.usdz', usdz)).not.toThrow();
  });

  it('has v turned, and the factor multiplied into the texture', async () => {
    const { files, value, meshes } = await read(await HARD_MODELS['a factor times a texture']());
    const [red, , blue] = await sharp(files['textures/0.jpg']).raw().toBuffer();
    expect([Math.abs(red - 106) < 4, Math.abs(blue - 30) < 4]).toEqual([true, true]);
    expect(rounded(value(`${meshes[0].path}.primvars:st`).slice(0, 4))).toEqual([0, 0, 1, 0]);
  });

  it('keeps a cut-out clear', async () => {
    const { files, value } = await read(await HARD_MODELS['a cut-out']());
    expect([
      (await sharp(files['textures/0.png']).raw().toBuffer())[3],
      value('/Product/Materials/Material0/Surface.inputs:opacityThreshold'),
    ]).toEqual([0, 0.5]);
  });

  it('gets back faces for an open two-sided surface, and none for a closed one', async () => {
    const areaOf = async (mesh) => {
      const { document, material } = modelOf(mesh);
      material.setDoubleSided(true);
      return rounded(Object.values(measureSurface((await read(document)).meshes)));
    };
    expect([await areaOf(sheet(1, () => 1)), await areaOf(box())]).toEqual([
      [2, 0],
      [1.75, 0.125],
    ]);
  });

  it('is anchored to the floor, unless it is for a wall', async () => {
    const alignment = async (options?) =>
      (await read(modelOf().document, options)).value('/Product.preliminary:planeAnchoring:alignment');
    expect([await alignment(), await alignment({ wall: true })]).toEqual(['horizontal', undefined]);
  });

  it('moves an animated part, and never by a mirror', async () => {
    const { document, node } = modelOf();
    animate(document, node.setScale([-1, 1, 1]));
    const { specs, meshes } = await read(document);
    const { times, values } = specs['/Product/Model/Moving0.xformOp:transform'].fields.timeSamples;
    expect([specs['/'].fields.endTimeCode, times.length, values[30][0], values[30][13]]).toEqual([60, 61, 1, 0.5]);
    expect(measureSurface(meshes).volume).toBeCloseTo(0.125);
  });

  it('moves a skin by one skeleton', async () => {
    const { specs, prims, value, meshes } = await read(await skinnedModel());
    const [motion] = prims('SkelAnimation');
    expect([prims('SkelRoot').length, prims('Skeleton').length, value(`${motion}.joints`)]).toEqual([
      1,
      1,
      ['root', 'root/joint0', 'root/joint1'],
    ]);
    expect(rounded(specs[`${motion}.translations`].fields.timeSamples.values[60])).toEqual([0, 0, 0, 0, 0, 0, 0, 1, 0]);
    const heights = meshes[0].attributes.POSITION.filter((_, at) => at % 3 === 1);
    expect([...value(`${meshes[0].path}.primvars:skel:jointIndices`)].filter((_, at) => at % 4 === 0)).toEqual(
      [...heights].map((y) => (y > 0 ? 2 : 1)),
    );
  });
});
