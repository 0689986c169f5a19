import { getBounds } from '@gltf-transform/core';
import * as fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { compose, vectorOf } from '../../../src/contracts/affine';
import { checkDocument, placementIn, readSlice, reconvertSource, writeSlice } from '../../../src/core';
import { modelBounds, nodesOf, sceneOf, sizeOf } from '../../../src/pipeline/geometry/surfaces';
import { annotations, insert } from '../../../src/plugins/annotations/model';
import { boundsOf, hidePart, parts } from '../../../src/plugins/details/model';
import { mergeDocuments } from '../../../src/plugins/editor/merge';
import { fromPhoto } from '../../../src/plugins/generate/model';
import { separate, set as setMaterial } from '../../../src/plugins/materials/model';
import { pin, poster } from '../../../src/plugins/poster/model';
import { movePart, putBack } from '../../../src/plugins/prepare/model';
import { applyStep } from '../../../src/plugins/prepare/pipeline/steps';
import { switchSource } from '../../../src/plugins/prepare/switch-source';
import { resize, set as setTransform } from '../../../src/plugins/transform/model';
import { copy } from '../../../src/plugins/variants/model';
import { SEEDED } from '../../support/files';
import { HARD_MODELS, skinnedModel } from '../../support/hard-models';
import { rounded } from '../../support/pipeline';
import { ON_CUSHION, sofa, SPLIT_FEET } from '../../support/sofa';
import { stool } from '../../support/stool';
import { workshop } from '../../support/workshop';

const FLIP = { action: 'flip', part: 0, by: 'pieces', picks: ON_CUSHION };
const RED = [1, 0, 0, 1];
const BLUE = [0, 0, 1, 1];

/** What the editor does once the job has made the source. */
async function prepare(shop, step) {
  const { scene } = shop;
  const document = await shop.source();
  await applyStep(document, step);
  const name = await shop.add(document);
  const from = { name: scene.source, facts: scene.facts };
  const to = { name, facts: scene.factsOf(name) };
  const switched = switchSource(scene.document, scene.slices, from, to, step.action !== 'flip');
  scene.replace('prepare', switched.document);
  return switched.losses;
}

async function splitSofa() {
  const shop = await workshop(sofa().document);
  await prepare(shop, SPLIT_FEET);
  return shop;
}

const coloursOf = (document) =>
  Object.fromEntries(
    nodesOf(document)
      .filter((node) => node.getMesh())
      .map((node) => [node.getName(), rounded(node.getMesh().listPrimitives()[0].getMaterial().getBaseColorFactor())]),
  );
function boxOf(document, name) {
  const { min, max } = getBounds(nodesOf(document).find((node) => node.getName() === name));
  return rounded([...min, ...max]);
}
const pinsOf = (shop) => shop.shown(annotations).annotations.map(({ x, y, z }) => rounded([x, y, z]));
const ON_FOOT = { uuid: 'foot', x: 0.85, y: 0.1, z: 0.37, part: 0 };
const ON_BASE = { uuid: 'base', x: 0, y: 0.35, z: 0.4, part: 0 };

describe('after a split', () => {
  it('the feet keep what they wore in every variant, and then change alone', async () => {
    const shop = await workshop(sofa().document);
    shop.run(setMaterial, { material: 'Cloth', color: '#ff0000' });
    shop.run(copy);
    shop.run(setMaterial, { material: 'Cloth', color: '#0000ff' });
    expect(await prepare(shop, SPLIT_FEET)).toEqual([]);
    expect(coloursOf(await shop.baked(1))).toEqual({ Sofa: BLUE, Feet: BLUE });

    shop.run(setMaterial, { material: 'Cloth', color: '#ff0000' });
    expect(coloursOf(await shop.baked(1))).toEqual({ Sofa: RED, Feet: BLUE });
    expect(coloursOf(await shop.baked(0))).toEqual({ Sofa: RED, Feet: RED });
  });

  it('a piece of a part with its own material keeps that, and a piece of a hidden part stays hidden', async () => {
    const shop = await workshop(await stool({ variants: false }));
    const keyOf = (name) => shop.scene.facts.parts.find((part) => part.name === name).key;
    const front = (name, point) => ({
      action: 'split',
      part: keyOf(name),
      by: 'islands',
      picks: [{ point }],
      name: `${name} front`,
    });
    shop.run(separate, { part: 'Left leg' });
    shop.run(setMaterial, { material: `1@${keyOf('Left leg')}`, color: '#ff0000' });
    shop.run(setMaterial, { material: '1', color: '#0000ff' });
    shop.run(hidePart, { part: 'Backdrop' });
    await prepare(shop, front('Left leg', [-0.2, 0.1, 0.15]));
    await prepare(shop, front('Backdrop', [0, 0.8, -0.49]));
    expect(coloursOf(await shop.baked())).toEqual({
      Seat: [1, 1, 1, 1],
      'Left leg': RED,
      'Left leg front': RED,
      'Right leg': BLUE,
    });
  });

  it('the size, the pins and a pinned poster stay, and each pin belongs to the piece under it', async () => {
    const shop = await workshop(sofa().document);
    const posterFile = shop.keep(Buffer.of(1), 'jpeg');
    shop.run(resize, { width: 3 });
    for (const each of [ON_FOOT, ON_BASE]) shop.run(insert, each);
    shop.run(pin, { posterFile });
    const pins = pinsOf(shop);
    await prepare(shop, SPLIT_FEET);
    expect([rounded(sizeOf(modelBounds(await shop.baked())))[0], pinsOf(shop)]).toEqual([3, pins]);
    expect(shop.scene.read(poster)).toEqual({ posterFile });

    shop.run(movePart, { part: 'Feet', offsetZ: 0.15 });
    expect(pinsOf(shop)).toEqual([[0.85, 0.1, 0.47], pins[1]]);
    shop.run(hidePart, { part: 'Feet' });
    expect(pinsOf(shop)).toEqual([pins[1]]);
  });

  it('a piece of a moved part stays where it was moved to', async () => {
    const shop = await splitSofa();
    shop.run(movePart, { part: 'Sofa', offsetY: 0.5 });
    await prepare(shop, { ...SPLIT_FEET, picks: ON_CUSHION, name: 'Cushion' });
    expect(boxOf(await shop.baked(), 'Cushion')).toEqual([0.1, 1, -0.15, 0.7, 1.1, 0.35]);
  });

  it('a product from a photo keeps its recipe', async () => {
    const { scene } = await splitSofa();
    const doubted = { madeFrom: null, inDoubt: true };
    const document = writeSlice(scene.document, fromPhoto, 0, doubted);
    const source = { name: scene.source, facts: scene.facts };
    const switched = switchSource(document, [fromPhoto], source, source, true);
    expect(readSlice(switched.document, fromPhoto, 0)).toEqual(doubted);
  });

  it('what another tab did meanwhile is merged in place', async () => {
    const shop = await workshop(sofa().document);
    const { scene } = shop;
    const base = scene.document;
    shop.run(insert, ON_FOOT);
    shop.run(setMaterial, { material: 'Cloth', color: '#ff0000' });
    const mine = scene.document;
    scene.replace('reload', base);
    await prepare(shop, SPLIT_FEET);

    const merged = mergeDocuments({ base, mine, theirs: scene.document }, scene.slices, {}, scene.factsOf);
    expect(merged.changes.filter(({ by }) => by === 'clash')).toEqual([]);
    scene.replace('merge', merged.document);
    expect(scene.read(annotations).annotations).toMatchObject([{ ...ON_FOOT, part: 1 }]);
    expect(coloursOf(await shop.baked())).toEqual({ Sofa: RED, Feet: RED });
  });
});

it('a flip removes a pinned poster, and says so', async () => {
  const shop = await workshop(sofa().document);
  shop.run(pin, { posterFile: shop.keep(Buffer.of(1), 'jpeg') });
  expect(await prepare(shop, FLIP)).toMatchObject([{ what: 'poster.lost' }]);
  expect(shop.scene.read(poster)).toEqual({ posterFile: null });
});

it('a replacement names the splits, flips and moves that it drops', async () => {
  const shop = await splitSofa();
  await prepare(shop, FLIP);
  shop.run(movePart, { part: 'Feet', offsetY: -0.1 });
  const losses = await shop.replace(sofa().document);
  expect(losses.map(({ what, name }) => `${what} ${name}`).toSorted()).toEqual([
    'details.lostMove Feet',
    'prepare.lostFlip Sofa',
    'prepare.lostSplit Feet',
  ]);
  expect(shop.scene.read(parts)).toEqual({ hiddenParts: [] });
});

describe('a part', () => {
  it('moves by real metres along the product’s axes, however that was sized and turned', async () => {
    const shop = await splitSofa();
    shop.run(resize, { width: 4 });
    shop.run(setTransform, { rotationY: 90 });
    const before = await shop.baked();
    shop.run(movePart, { part: 'feet', offsetX: 0.25 });
    const moved = await shop.baked();
    expect(boxOf(moved, 'Sofa')).toEqual(boxOf(before, 'Sofa'));
    expect(boxOf(moved, 'Feet')).toEqual(
      rounded(boxOf(before, 'Feet').map((value, at) => (at % 3 ? value : value + 0.25))),
    );
  });

  it('turns and scales about its own middle, and can be put back', async () => {
    const shop = await splitSofa();
    const { document } = shop.scene;
    shop.run(movePart, { part: 'Feet', rotationY: 90, scale: 0.5 });
    expect(boxOf(await shop.baked(), 'Feet')).toEqual([-0.185, 0.05, -0.46, 0.185, 0.15, 0.46]);
    shop.run(putBack, { part: 'Feet' });
    expect(shop.scene.document).toEqual(document);
  });

  it('moves with the others of its group, and in the variants that were alike', async () => {
    const shop = await workshop(await stool({ backdrop: false }));
    shop.run(movePart, { part: 'Legs', scaleX: 0.5 });
    for (const variant of [0, 1])
      expect(boxOf(await shop.baked(variant), 'Left leg')).toEqual([-0.125, 0, -0.15, -0.075, 0.3, 0.15]);
  });

  it('must be named where there are several', async () => {
    const shop = await splitSofa();
    expect(() => shop.run(movePart, { offsetX: 1 })).toThrow('Select a part first');
    expect(() => shop.run(movePart, { part: 'Arms', offsetX: 1 })).toThrow('Arms');
  });

  it('keeps its move through another unit and up axis', async () => {
    const shop = await splitSofa();
    const { scene } = shop;
    shop.run(movePart, { part: 'Feet', offsetY: -0.1, rotationY: 90, scaleX: 0.5 });
    const [left, bottom, back, right, top, front] = boxOf(await shop.baked(), 'Feet');

    const document = await shop.source();
    const root = document.createNode().setMatrix(compose([0, 0, 0], [-90, 0, 0], [2, 2, 2]));
    for (const node of sceneOf(document).listChildren()) root.addChild(node);
    sceneOf(document).addChild(root);
    const name = await shop.add(document);
    const from = { name: scene.source, facts: scene.facts, conversion: { metresPerUnit: 1, up: 'y' } };
    const to = { name, facts: scene.factsOf(name), conversion: { metresPerUnit: 2, up: 'z' } };
    const converted = reconvertSource(scene.document, scene.slices, from, to);
    scene.replace('convert', converted.document);
    expect(converted.losses).toEqual([]);
    expect(boxOf(await shop.baked(), 'Feet')).toEqual(
      rounded([left, back, -top, right, front, -bottom].map((value) => value * 2)),
    );
  });

  it.each([
    ['GPU instances', HARD_MODELS['GPU instances']],
    ['a mirrored part', HARD_MODELS['a mirrored part']],
    ['a skin', skinnedModel],
  ])('with %s moves too', async (_, make) => {
    const shop = await workshop(await make());
    const { min, max } = shop.scene.facts.bounds;
    shop.run(movePart, { offsetX: 1 });
    const moved = modelBounds(await shop.baked());
    expect(rounded([moved.min[0], moved.max[0]])).toEqual(rounded([min[0] + 1, max[0] + 1]));
  });

  it('is published where the editor measures it, after any edits', async () => {
    const angle = fc.integer({ min: -12, max: 12 }).map((steps) => steps * 15);
    const factor = fc.constantFrom(0.5, 1, 3);
    const part = fc.constantFrom('Seat', 'Legs', 'Left leg', ['Seat', 'Right leg']);
    const offset = fc.integer({ min: -5, max: 5 }).map((tenths) => tenths / 10);
    const edit = fc.oneof(
      fc.tuple(
        fc.constant('movePart'),
        fc.record({ part, offsetY: offset, rotationX: angle, rotationZ: angle, scaleX: factor }),
      ),
      fc.tuple(fc.constant('putBack'), fc.record({ part })),
      fc.tuple(fc.constant('setTransform'), fc.record({ rotationY: angle, scaleZ: factor })),
    );
    await fc.assert(
      fc.property(fc.array(edit, { minLength: 1, maxLength: 5 }), async (edits) => {
        const shop = await workshop(await stool({ backdrop: false, variants: false }));
        const { scene } = shop;
        for (const [command, args] of edits) shop.run({ movePart, putBack, setTransform }[command], args);
        checkDocument(scene.document, scene.slices);
        const measured = boundsOf(scene.facts, scene.read(parts), placementIn(scene));
        const published = modelBounds(await shop.baked());
        for (const end of ['min', 'max'])
          expect(Math.hypot(...vectorOf((axis) => measured[end][axis] - published[end][axis]))).toBeLessThan(1e-4);
      }),
      { ...SEEDED, numRuns: 30 },
    );
  });
});
