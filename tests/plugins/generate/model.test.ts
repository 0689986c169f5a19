import * as fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { emptyDocument, readListing, Scene, writeListing, writeSlice } from '../../../src/core';
import { factsOf } from '../../../src/pipeline/audit/facts';
import { parseSize } from '../../../src/plugins/generate/contract/dimensions';
import { FRAMES } from '../../../src/plugins/generate/contract/generation';
import { lookIn, scaledSize } from '../../../src/plugins/generate/contract/made-from';
import { fromPhoto } from '../../../src/plugins/generate/model';
import { generate } from '../../../src/plugins/generate/pipeline/generate';
import { reset, resize } from '../../../src/plugins/transform/model';
import { SHIPPED_SLICES } from '../../../src/server/platform/plugins/shipped-models';
import { SEEDED } from '../../support/files';
import { photo } from '../../support/photos';

async function factsFor(recipe, text, picture = {}) {
  const bytes = await photo(picture).png().toBuffer();
  const [{ document }] = await generate({ name: 'a.png', bytes }, { ...recipe, sizes: [parseSize(text)] });
  return factsOf(document);
}

/** Without `stored`, the document is as 190e4cd wrote it. */
async function sceneOf(kind, text, { variantName = text, stored = true, picture = {} } = {}) {
  const facts = await factsFor({ kind }, text, picture);
  const named = writeListing(emptyDocument(), SHIPPED_SLICES, 0, { variantName });
  const madeFrom = { kind, options: {}, size: parseSize(text).size };
  const document = stored ? writeSlice(named, fromPhoto, 0, { madeFrom, inDoubt: false }) : named;
  const scene = new Scene(document, () => facts, { slices: () => SHIPPED_SLICES });
  return { scene, listing: () => readListing(scene.document, SHIPPED_SLICES, 0) };
}

describe('resizing a product from a photo', () => {
  it.each([true, false])('changes its label and stated size in the same step (recipe stored: %s)', async (stored) => {
    const { scene, listing } = await sceneOf('rug', '160 × 230 cm', { stored });
    scene.commit(resize, { width: 0.8 });
    expect(listing()).toMatchObject({ variantName: '80 × 115 cm', statedWidth: 0.8, statedDepth: 1.15 });
    scene.commit(reset, {});
    expect(listing()).toMatchObject({ variantName: '160 × 230 cm', statedWidth: 1.6, statedDepth: 2.3 });
    scene.history.undo();
    expect(listing().variantName).toBe('80 × 115 cm');
  });

  it('leaves a name that is no size', async () => {
    const { scene, listing } = await sceneOf('rug', '160 × 230 cm', { variantName: 'Large' });
    scene.commit(resize, { width: 2 });
    expect(listing()).toMatchObject({ variantName: 'Large', statedWidth: 2 });
  });

  it('follows a picture that hangs with its sides swapped', async () => {
    const { scene, listing } = await sceneOf('wall-art', '50 × 70 cm', { picture: { width: 140, height: 100 } });
    scene.commit(resize, { width: 1.4 });
    expect(listing()).toMatchObject({ variantName: '100 × 140 cm', statedWidth: 1.4, statedHeight: 1 });
  });

  it('gives back every size unchanged at a scale of one', async () => {
    const side = fc.double({ min: 0.05, max: 15, noNaN: true });
    const kinds = fc.constantFrom('rug', 'wall-art');
    const same = fc.property(kinds, side, side, side, (kind, width, length, height) => {
      const size = { width, length, height };
      expect(scaledSize({ kind, size }, { size: [length, width, height] }, [1, 1, 1])).toEqual(size);
    });
    await fc.assert(same, SEEDED);
  });
});

it.each([
  { style: 'canvas' },
  { style: 'poster' },
  ...FRAMES.map((frame, at) => ({ style: 'framed', frame, mat: at % 2 === 0 })),
])('reads %o from a model that has no recipe', async (options) => {
  expect(lookIn(await factsFor({ kind: 'wall-art', ...options }, '50x70 cm'))).toEqual({ kind: 'wall-art', options });
});
