import * as fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { compose, IDENTITY, invert, multiply } from '../../../src/contracts/affine';
import { modelBounds, sceneOf, sizeOf } from '../../../src/pipeline/geometry/surfaces';
import { armchair } from '../../../src/pipeline/sample/armchair';
import * as details from '../../../src/plugins/details/model';
import { fitStated, ground, measure, resize, set, transform } from '../../../src/plugins/transform/model';
import { SEEDED } from '../../support/files';
import { modelOf, sheet } from '../../support/models';
import { rounded } from '../../support/pipeline';
import { stool } from '../../support/stool';
import { workshop } from '../../support/workshop';

const sizeOfBaked = async (shop, index?) => rounded(sizeOf(modelBounds(await shop.baked(index))));
const plain = (options?) => stool({ backdrop: false, variants: false, ...options });

describe('the size', () => {
  it('leaves out a hidden backdrop, in the files too, and holds for the linked variants', async () => {
    const shop = await workshop(await stool());
    shop.run(details.hidePart, { part: 'backdrop' });
    shop.run(resize, { width: 1.8 });
    expect([await sizeOfBaked(shop, 0), await sizeOfBaked(shop, 1)]).toEqual([
      [1.8, 1.8, 1.08],
      [1.8, 1.8, 1.08],
    ]);
    expect(
      (await shop.baked())
        .getRoot()
        .listMaterials()
        .map((material) => material.getName()),
    ).toEqual(['Cloth', 'Oak']);
  });

  it('changes one variant alone when that is named, and from then on leaves it out', async () => {
    const shop = await workshop(await stool({ backdrop: false }));
    shop.run(resize, { width: 2, variant: 1 });
    shop.run(resize, { width: 1 });
    expect([(await sizeOfBaked(shop, 0))[0], (await sizeOfBaked(shop, 1))[0]]).toEqual([1, 2]);
  });

  it('is exact for a rounded product at any turn', async () => {
    const shop = await workshop(await armchair());
    for (const turn of [
      { rotationY: 30 },
      { rotationX: -90, rotationY: 105 },
      { rotationX: 22, rotationY: 41, rotationZ: 7 },
      { rotationX: -63, rotationY: 8.5, rotationZ: 131 },
    ]) {
      shop.run(set, turn);
      shop.run(resize, { depth: 1 });
      shop.run(ground);
      const { min, max } = modelBounds(await shop.baked());
      expect(Math.max(...[max[2] - min[2] - 1, min[1], min[0] + max[0]].map(Math.abs))).toBeLessThan(1e-5);
    }
  });

  it('follows the longest stated side', async () => {
    const shop = await workshop(await plain());
    expect(() => shop.run(fitStated)).toThrow('State the product’s size');
    shop.run(details.set, { statedHeight: 0.45, statedDepth: 0.27 });
    shop.run(fitStated);
    expect(await sizeOfBaked(shop)).toEqual([0.45, 0.45, 0.27]);
  });

  it('refuses two sides, a side that a flat product lacks, and hiding every part', async () => {
    const shop = await workshop(modelOf(sheet()).document);
    expect(() => shop.run(resize, { width: 1, height: 2 })).toThrow('Give one of');
    expect(() => shop.run(resize, { depth: 1 })).toThrow('flat');
    expect(() => shop.run(details.hidePart, { part: 'Body' })).toThrow('must stay visible');
    expect(shop.scene.history.canUndo).toBe(false);
  });

  it('keeps the product’s foot where it is through any turns and scalings', async () => {
    const shop = await workshop(await plain());
    shop.run(set, { positionX: 2, positionY: 0.5 });
    const angle = fc.integer({ min: -360, max: 360 });
    const factor = fc.double({ min: 0.1, max: 10, noNaN: true });
    await fc.assert(
      fc.property(
        fc.record({ rotationX: angle, rotationY: angle, rotationZ: angle, scaleX: factor, scaleZ: factor }),
        (args) => {
          shop.run(set, args);
          expect(rounded(measure(shop.scene.read(transform), shop.scene.facts, details.parts.defaults).foot)).toEqual([
            2, 0.5, 0,
          ]);
        },
      ),
      SEEDED,
    );
  });
});

describe('a replacement', () => {
  it.each([100, 1, 3.6])('is not resized twice when its file is %d times the true size', async (scale) => {
    const shop = await workshop(await plain({ scale: 100 }));
    shop.run(resize, { width: 1.8 });
    await shop.replace(await plain({ scale }));
    expect(await sizeOfBaked(shop)).toEqual([1.8, 1.8, 1.08]);
  });

  it('is not stood up twice, and has its own size where the old one was never resized', async () => {
    const lying = await plain();
    sceneOf(lying).listChildren()[0].setRotation([Math.SQRT1_2, 0, 0, Math.SQRT1_2]);
    const shop = await workshop(lying);
    shop.run(set, { rotationX: -90 });
    await shop.replace(await plain({ scale: 2 }));
    expect(await sizeOfBaked(shop)).toEqual([1, 1, 0.6]);
  });
});

it('inverts any placement', async () => {
  const triple = (min, max) => fc.tuple(...[0, 1, 2].map(() => fc.double({ min, max, noNaN: true })));
  await fc.assert(
    fc.property(triple(-9, 9), triple(-360, 360), triple(0.01, 100), (...parts) => {
      expect(rounded(multiply(invert(compose(...parts)), compose(...parts)))).toEqual(IDENTITY);
    }),
    SEEDED,
  );
});
