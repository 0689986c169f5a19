// What is derived from a variant follows it.
import { getBounds } from '@gltf-transform/core';
import { describe, expect, it } from 'vitest';
import { checkDocument, emptyDocument, readSlice, variantIndices } from '../../src/core';
import { sceneOf } from '../../src/pipeline/geometry/surfaces';
import { armchair } from '../../src/pipeline/sample/armchair';
import { annotations, insert } from '../../src/plugins/annotations/model';
import { ownUsdz, setUsdz } from '../../src/plugins/ar/model';
import * as details from '../../src/plugins/details/model';
import { mergeDocuments } from '../../src/plugins/editor/merge';
import { addVariants, setFinish } from '../../src/plugins/finishes/model';
import * as lighting from '../../src/plugins/lighting/model';
import * as materials from '../../src/plugins/materials/model';
import { pin, poster } from '../../src/plugins/poster/model';
import { resize } from '../../src/plugins/transform/model';
import * as variants from '../../src/plugins/variants/model';
import { rounded } from '../support/pipeline';
import { inColourways, PAINTS, stool } from '../support/stool';
import { workshop } from '../support/workshop';

const plain = (options?) => stool({ backdrop: false, variants: false, ...options });
const fileOf = (digit, extension) => `${String(digit).repeat(24)}.${extension}`;
const finishOf = (name, digit) => ({
  id: crypto.randomUUID(),
  name,
  preset: 'fabric',
  color: String(digit).repeat(6),
  tileMetres: 0.2,
  textures: {},
  swatchFile: fileOf(digit, 'webp'),
});

describe('a pinned poster and an own USDZ', () => {
  async function pinned() {
    const shop = await workshop(await plain());
    shop.run(pin, { posterFile: fileOf(1, 'jpeg') });
    shop.run(setUsdz, { usdzFile: fileOf(2, 'usdz'), usdzName: 'own.usdz' });
    return {
      ...shop,
      kept: () => [shop.scene.read(poster).posterFile, shop.scene.read(ownUsdz).usdzFile].map(Boolean),
    };
  }

  it.each([
    ['a copy', variants.copy, {}, [false, false]],
    ['a finish’s variant', addVariants, { material: 'Cloth', finishes: [finishOf('Felt', 3)] }, [false, false]],
    ['another colour', materials.set, { material: 'Oak', color: '#ff0000' }, [false, false]],
    ['another size', resize, { width: 2 }, [false, false]],
    ['a hidden part', details.hidePart, { part: 'Seat' }, [false, false]],
    ['other light', lighting.set, { exposure: 2 }, [false, true]],
    ['a SKU', variants.set, { sku: 'A' }, [true, true]],
  ])('after %s', async (_, edit, args, expected) => {
    const { run, scene, kept } = await pinned();
    run(edit, args);
    expect(kept()).toEqual(expected);
    scene.history.undo();
    expect(kept()).toEqual([true, true]);
  });
});

it('shows in a swatch the finish that the variant wears now', async () => {
  const { run, scene } = await workshop(await plain());
  run(addVariants, { material: 'Cloth', finishes: [finishOf('Felt', 3)] });
  run(materials.set, { material: 'Oak', color: '#000000' });
  expect(scene.read(variants.variant).swatchFile).toBe(fileOf(3, 'webp'));
  run(setFinish, { material: 'Cloth', finish: finishOf('Tweed', 4) });
  expect(scene.read(variants.variant)).toMatchObject({ variantName: 'Tweed', swatchFile: fileOf(4, 'webp') });
  run(materials.set, { material: 'Cloth', color: '#ff0000' });
  expect(scene.read(variants.variant).swatchFile).toBeNull();
});

describe('a pin', () => {
  async function pinned() {
    const shop = await workshop(await plain());
    shop.run(insert, { uuid: 'seat', x: 0.1, y: 0.5, z: 0, desc: 'Seat' });
    shop.run(insert, { uuid: 'leg', x: -0.2, y: 0.1, z: 0.15, desc: 'Leg' });
    return {
      ...shop,
      places: () => shop.shown(annotations).annotations.map(({ title, x, y, z }) => [title, ...rounded([x, y, z])]),
    };
  }

  it('goes back on the surface of a version with another scale and origin', async () => {
    const { replace, places } = await pinned();
    const smaller = await plain({ scale: 0.75 });
    sceneOf(smaller).listChildren()[0].setTranslation([2, 1, 0]);
    expect([await replace(smaller), places()]).toEqual([
      [],
      [
        ['1', 2.075, 1.375, 0],
        ['2', 1.85, 1.075, 0.1125],
      ],
    ]);
  });

  it('is listed where the shape is another', async () => {
    const { replace } = await pinned();
    expect(await replace(await armchair())).toMatchObject([
      { what: 'annotations.unsure', name: '1. Seat' },
      { what: 'annotations.unsure', name: '2. Leg' },
    ]);
  });

  it('is not shown while its part is hidden', async () => {
    const { run, places, scene } = await pinned();
    run(details.hidePart, { part: 'Seat' });
    expect([places(), scene.read(annotations).annotations.length]).toEqual([[['1', -0.2, 0.1, 0.15]], 2]);
  });
});

it('matches a replacement’s colourways by name, adds the new and lists the gone', async () => {
  const { red, green, black } = PAINTS;
  const { scene, replace, baked } = await workshop(inColourways({ Red: red, Green: green }));
  expect(await replace(inColourways({ Black: black, GREEN: green }))).toEqual([
    { variant: 0, what: 'variants.gone', name: 'Red' },
  ]);
  const looks = variantIndices(scene.document).map(async (index) => [
    readSlice(scene.document, variants.variant, index).variantName,
    (await baked(index)).getRoot().listMeshes()[0].listPrimitives()[0].getMaterial().getBaseColorFactor().slice(0, 3),
  ]);
  expect(await Promise.all(looks)).toEqual([
    ['Red', red],
    ['Green', green],
    ['Black', black],
  ]);
});

it('finds the colourways again that an earlier replacement left on different files', async () => {
  const { red, green, black } = PAINTS;
  const { scene, replace } = await workshop(inColourways({ Red: red, Green: green }));
  await replace(inColourways({ Black: black, Green: green }));
  await replace(inColourways({ Black: red, Green: black }), 0);
  const [first, ...others] = scene.document.variants.map(({ source }) => source);
  expect([first, others]).toEqual([undefined, [expect.any(String), others[0]]]);
  await replace(inColourways({ Black: black, Green: green, Red: green }), 1);
  expect(scene.document.variants.map(({ source }) => source)).toEqual(Array(3).fill(scene.source));
});

describe('a merge', () => {
  async function merged(mine, theirs) {
    const shop = await workshop(await plain());
    const { scene } = shop;
    const base = scene.document;
    const versions = { base };
    for (const [side, act] of Object.entries({ mine, theirs })) {
      await act(shop);
      versions[side] = scene.document;
      scene.replace('back', base);
    }
    const { document, changes } = mergeDocuments(versions, scene.slices, {}, scene.factsOf);
    scene.replace('merge', document);
    return { ...shop, versions, clashes: changes.filter(({ by }) => by === 'clash') };
  }
  const pinAt = (uuid) => (shop) => shop.run(insert, { uuid, x: -0.2, y: 0.1, z: 0.15, desc: uuid });

  it('keeps a pin that each side added', async () => {
    const { scene, clashes } = await merged(pinAt('mine'), pinAt('theirs'));
    expect([clashes, scene.read(annotations).annotations.map(({ title, desc }) => title + desc)]).toEqual([
      [],
      ['1theirs', '2mine'],
    ]);
  });

  it('carries one side’s edits over to the other’s replacement', async () => {
    const { scene, versions, clashes, baked } = await merged(
      ({ run }) => [run(variants.set, { sku: 'S-1' }), run(resize, { width: 2.2 })],
      async ({ run, replace }) => {
        await replace(await plain({ oakFirst: true }));
        run(materials.set, { material: 'Oak', roughness: 0.1 });
      },
    );
    const model = await baked();
    const oak = model
      .getRoot()
      .listMaterials()
      .find((each) => each.getName() === 'Oak');
    const { min, max } = getBounds(sceneOf(model));
    expect([
      clashes,
      scene.source,
      scene.read(variants.variant).sku,
      oak.getRoughnessFactor(),
      max[0] - min[0],
    ]).toEqual([[], versions.theirs.variants[0].source, 'S-1', 0.1, expect.closeTo(2.2)]);
  });

  it('asks where an edit has no place in the replacement', async () => {
    const { clashes } = await merged(
      ({ run }) => run(materials.set, { material: 'Cloth', roughness: 0.1 }),
      async ({ replace }) => replace(await plain({ cloth: 'Linen', oakFirst: true })),
    );
    expect(clashes).toMatchObject([{ variant: 0 }]);
  });
});

it('gives the stated size that an earlier release stored for the model to the variants of the original’s size', () => {
  const stored = {
    ...emptyDocument(),
    slices: { details: { version: 1, value: { name: 'Rug', statedWidth: 0.8 } } },
    variants: [
      { index: 0, slices: {} },
      { index: 1, slices: {} },
      { index: 2, source: fileOf(1, 'json'), slices: {} },
    ],
  };
  const document = checkDocument(stored, [details.details, details.stated]);
  expect([0, 1, 2].map((index) => readSlice(document, details.stated, index).statedWidth)).toEqual([0.8, 0.8, 0]);
});
