// Plinth reads its own USDZ back to the picture of the model that it was made from.

import { describe, expect, it } from 'vitest';
import { exportAr } from '../../../../src/pipeline/export/ar/export-ar';
import { durationOf } from '../../../../src/pipeline/geometry/pose';
import { modelBounds, sizeOf, surfacesOf } from '../../../../src/pipeline/geometry/surfaces';
import { triangleCount } from '../../../../src/pipeline/geometry/triangles';
import { importModel } from '../../../../src/pipeline/import/import-model';
import { readGlb } from '../../../../src/pipeline/io';
import { hasShared } from '../../../support/files';
import { HARD_MODELS, skinnedModel } from '../../../support/hard-models';
import { sheet, texturedModel } from '../../../support/models';
import { fileSet, importFiles, lookDifference } from '../../../support/pipeline';
import { productNames, productOf } from '../../../support/products';

async function roundTrip(document) {
  const files = await exportAr(document);
  const back = await importFiles({ 'scene.usdz': files.ios.usdz });
  expect(back.conversion.warnings).toEqual([]);
  const size = sizeOf(modelBounds(document));
  for (const [axis, side] of sizeOf(modelBounds(back.document)).entries())
    expect(Math.abs(side - size[axis])).toBeLessThan(Math.max(...size) / 200);
  return { back: back.document, files };
}

const FRONT = [0.4, 0.3, 1];
const BACK = [-0.4, 0.3, -1];

it.each(Object.entries(HARD_MODELS))('%s', async (_, make) => {
  const { back } = await roundTrip(await make());
  expect(await lookDifference(await make(), back)).toBeLessThan(1);
});

it('a two-sided sheet has its own faces again, and no doubles', async () => {
  const { document, material } = await texturedModel(sheet(2));
  material.setDoubleSided(true);
  const { back } = await roundTrip(document);
  expect(triangleCount([...surfacesOf(back)])).toBe(8);
  for (const direction of [FRONT, BACK]) expect(await lookDifference(document, back, direction)).toBeLessThan(2);
});

it('a skin keeps its motion', async () => {
  const { back } = await roundTrip(await skinnedModel());
  const [channel, ...others] = back.getRoot().listAnimations()[0].listChannels();
  expect([durationOf(back.getRoot().listAnimations()[0]), others.length]).toEqual([2, 0]);
  expect([...channel.getSampler().getOutput().getArray().subarray(-3)]).toEqual([0, 1, 0]);
  expect(await lookDifference(await skinnedModel(), back)).toBeLessThan(2);
});

describe.skipIf(!hasShared)('a real product', () => {
  it.for(hasShared ? productNames() : [])('%s', { tags: ['long'] }, async (name) => {
    const { files } = productOf(name);
    const entry = Object.keys(files).find((path) => /\.gl(b|tf)$/.test(path));
    const { document } = await importModel(fileSet(files), entry);
    const { back, files: made } = await roundTrip(document);
    const android = await readGlb(made.android);
    for (const direction of [FRONT, BACK]) {
      // USD has no sheen, and neither has the Android file.
      expect(await lookDifference(document, back, direction)).toBeLessThan(1.5);
      expect(await lookDifference(android, back, direction)).toBeLessThan(0.25);
    }
  });
});
