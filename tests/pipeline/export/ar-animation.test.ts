import { expect, it } from 'vitest';
import { atSpeed } from '../../../src/pipeline/export/ar/at-speed';
import { exportAr } from '../../../src/pipeline/export/ar/export-ar';
import { curveOf, durationOf, playerOf } from '../../../src/pipeline/geometry/pose';
import { boundsOf, modelBounds, sceneOf, sizeOf } from '../../../src/pipeline/geometry/surfaces';
import { readGlb } from '../../../src/pipeline/io';
import { animatedBox } from '../../support/animated';
import { skinnedModel } from '../../support/hard-models';
import { arOptionsFor } from '../../support/outputs';
import { readUsdz, rounded } from '../../support/pipeline';
import { glbJson } from '../../support/published';

it.each([
  [{}, []],
  [{ animationKey: 'auto' }, []],
  [{ animationKey: 1, animationAutoplay: false }, []],
  [{ animationKey: 1, animationLoop: false }, []],
  [{ animationKey: 'none' }, []],
  [{ animationKey: 1, animationSpeed: 4 }, [['Slide', 0.25]]],
])('gives the Android file the animation of %j', async (settings, wanted) => {
  const document = animatedBox();
  const { animations = [], accessors } = glbJson((await exportAr(document, arOptionsFor(settings))).android);
  expect(animations.map(({ name, samplers }) => [name, accessors[samplers[0].input].max[0]])).toEqual(wanted);
  expect(document.getRoot().listAnimations().map(durationOf)).toEqual([2, 1]);
});

it.each([
  [{ animationAutoplay: false }, 0.5],
  [{ animationLoop: false }, 1.5],
])('holds the pose that the viewer rests in with %j', async (settings, height) => {
  const document = await skinnedModel();
  const { android, ios } = await exportAr(document, arOptionsFor({ animationKey: 0, ...settings }));
  const { meshes, specs } = readUsdz(ios.usdz);
  const heights = [modelBounds(await readGlb(android)), boundsOf(meshes), modelBounds(document)].map(
    (bounds) => sizeOf(bounds)[1],
  );
  expect([heights, specs['/'].fields.endTimeCode]).toEqual([[height, height, 0.5], undefined]);
});

it('gives a resized skinned model its new bounds in both files, and the same poses', async () => {
  const document = await skinnedModel();
  const holder = document.createNode().setScale([0.1, 0.1, 0.1]).setTranslation([3, 2, 1]);
  for (const child of sceneOf(document).listChildren()) holder.addChild(child);
  sceneOf(document).addChild(holder);
  const { android, ios } = await exportAr(document, { animation: 0 });

  const { meshes, accessors } = glbJson(android);
  const { min, max } = accessors[meshes[0].primitives[0].attributes.POSITION];
  expect(rounded([...min, ...max])).toEqual([-0.05, 0, -0.0125, 0.05, 0.05, 0.0125]);
  const read = await readGlb(android);
  const [animation] = read.getRoot().listAnimations();
  const top = animation.listChannels()[0].getTargetNode();
  expect(rounded(modelBounds(read).max)).toEqual(rounded(max));
  expect(rounded(playerOf(animation)(2)(top).slice(12, 15))).toEqual([0, 0.1, 0]);

  const { value, meshes: prims, prims: ofType } = readUsdz(ios.usdz);
  expect(rounded(value(`${prims[0].path}.extent`))).toEqual([2.95, 2, 0.9875, 3.05, 2.05, 1.0125]);
  const [skeleton] = ofType('Skeleton');
  expect(rounded(value(`${skeleton}.bindTransforms`))).toEqual(rounded(value(`${skeleton}.restTransforms`)));
});

it('keeps the path of a spline at another speed', () => {
  const document = animatedBox();
  const samplerOf = (model) => model.getRoot().listAnimations()[0].listSamplers()[0];
  samplerOf(document)
    .setInterpolation('CUBICSPLINE')
    .getOutput()
    .setArray(Float32Array.from({ length: 18 }, (_, at) => at % 5));
  const [slow, fast] = [document, atSpeed(document, 2)].map((model) => curveOf(samplerOf(model)));
  expect(fast(0.25)).toEqual(slow(0.5));
});
