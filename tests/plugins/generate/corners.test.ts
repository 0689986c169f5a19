import { existsSync, readFileSync } from 'node:fs';
import * as fc from 'fast-check';
import sharp from 'sharp';
import { describe, expect, it } from 'vitest';
import { cornersSchema, formatCorners, parseCorners } from '../../../src/plugins/generate/contract/corners';
import { parseSize } from '../../../src/plugins/generate/contract/dimensions';
import { findCorners } from '../../../src/plugins/generate/pipeline/find-corners';
import { generate } from '../../../src/plugins/generate/pipeline/generate';
import { proportionsOf } from '../../../src/plugins/generate/contract/perspective';
import { readPhoto } from '../../../src/plugins/generate/pipeline/photo';
import { apart, colourAt, NO_INSETS, rowOf } from '../../../src/plugins/generate/pipeline/profiles';
import { straighten } from '../../../src/plugins/generate/pipeline/straighten';
import { INKS, photo } from '../../support/photos';
import { BORDER, box, cornersOnFloor, design, hung, onFloor, svg } from '../../support/scenes';

const fileOf = async (image) => ({ name: 'photo.png', bytes: await image.png().toBuffer() });
const cornersIn = async (image) => findCorners(await readPhoto(await fileOf(image), 2048));
const furthest = (found, wanted) => Math.max(...found.flat().map((share, at) => Math.abs(share - wanted.flat()[at])));
const CUT = { proportions: [160 / 230], trim: 0.003, slack: 0.1 };

describe('corners that are given', () => {
  it.each([
    ['0.1,0.1 0.9,0.1 0.1,0.9 0.9,0.9', /cross/],
    ['0.1,0.1 0.1,0.9 0.9,0.9 0.9,0.1', /anticlockwise/],
    ['0.5,0.5 0.51,0.5 0.51,0.51 0.5,0.51', /too close/],
    ['0.1,0.1 0.9,0.1 0.3,0.3 0.1,0.9', /between the others/],
    ['0.1,0.1 0.5,0.1 0.9,0.1 0.5,0.9', /between the others/],
    ['10,10 90,10 90,90 10,90', /outside the photo/],
  ])('are refused as %s', (text, cause) => {
    expect(cornersSchema.safeParse(parseCorners(text)).error.issues[0].message).toMatch(cause);
  });

  it.each(['', '0,0 1,0 1,1', '0,0 1,0 1,1 0,', '0,0 1,0 1,1 a,b', '0,0,0 1,0 1,1 0,1'])(
    'cannot be read from "%s"',
    (text) => {
      expect(parseCorners(text)).toBeUndefined();
    },
  );

  it('are read as they are written, and give a rectangle its proportions from any camera', async () => {
    const between = (min, max) => fc.integer({ min: min * 100, max: max * 100 }).map((each) => each / 100);
    const camera = fc.record({
      tilt: between(25, 55),
      spin: between(20, 70),
      focal: between(0.6, 1),
      width: between(1, 2),
    });
    await fc.assert(
      fc.property(camera, ({ width, ...view }) => {
        const corners = cornersOnFloor({ ...view, sides: [width, 1.5], distance: 4.5 });
        const read = cornersSchema.parse(parseCorners(formatCorners(corners)));
        expect(furthest(read, corners)).toBeLessThan(1e-4);
        const quad = corners.map(([x, y]) => [x * 400, y * 300]);
        expect(Math.abs(proportionsOf(quad, [400, 300], [], 0) / (width / 1.5) - 1)).toBeLessThan(0.01);
      }),
      { seed: 1 },
    );
  });

  it.each([
    ['upright', [1.6, 2.3]],
    ['across', [2.3, 1.6]],
  ])('set a trapezoid straight that lies %s, and leave no floor', async (_, sides) => {
    const { image, corners } = onFloor({ sides, tilt: 55, focal: 0.65 });
    const cut = await straighten(await fileOf(image), { ...CUT, corners }, 512);
    expect(cut.width / cut.height).toBeCloseTo(sides[0] / sides[1], 1);
    // The quarters meet in the middle only if the far half is drawn out.
    const quarters = [0.45, 0.55].flatMap((v) =>
      [0.45, 0.55].map((u) => colourAt(cut, [u * cut.width, v * cut.height])),
    );
    expect(Math.max(...Object.values(INKS).map((ink, at) => apart(ink, quarters[at])))).toBeLessThan(10);
    const rim = [0, 1, 2, 3].flatMap((side) => rowOf(cut, side, 0, NO_INSETS));
    expect(Math.max(...rim.map((colour) => apart(colour, BORDER)))).toBeLessThan(20);
  });

  it('leave no floor around a round rug', async () => {
    const { image, corners } = onFloor({ sides: [2, 2], round: true });
    const cut = await straighten(await fileOf(image), { ...CUT, corners, proportions: [1], round: true }, 128);
    const rim = [0, 1, 2, 3].flatMap((side) => rowOf(cut, side, 0, NO_INSETS));
    expect(Math.max(...rim.map((colour) => apart(colour, BORDER)))).toBeLessThan(20);
  });

  it('fill the texture from a small part of a large photo, which is upright by its EXIF', async () => {
    const scene = await svg(1600, 1200, box(0, 0, 1600, 1200, '#888') + design(160, 120, 320, 240))
      .png()
      .toBuffer();
    const bytes = await sharp(scene).rotate(270).withMetadata({ orientation: 6 }).jpeg().toBuffer();
    const corners = parseCorners('0.1,0.1 0.3,0.1 0.3,0.3 0.1,0.3');
    const cut = await straighten({ name: 'photo.jpg', bytes }, { ...CUT, corners, proportions: [] }, 256);
    expect([cut.width, cut.height]).toEqual([256, 192]);
    expect(
      [apart(colourAt(cut, [9, 9]), INKS.red), apart(colourAt(cut, [247, 9]), INKS.green)].every((off) => off < 10),
    ).toBe(true);
  });
});

describe('corners that are found', () => {
  it.each([
    { floor: 'boards', tilt: 50, spin: 12 },
    { floor: 'tiles', tilt: 30, spin: 25 },
    { floor: 'boards', tilt: 0, spin: 0, sides: [2.3, 1.5] },
  ])('are the outer ones of a rug on %j', async (scene) => {
    const { image, corners } = onFloor(scene);
    expect(furthest(await cornersIn(image), corners)).toBeLessThan(0.01);
  });

  it.each([
    ['a bordered rug that fills its photo', () => photo({ design: 'medallion', width: 320, height: 460 })],
    ['a poster with a margin', () => hung({ mat: '#fff', caption: true })],
    ['a round rug', () => onFloor({ sides: [2, 2], round: true }).image],
    ['a floor alone', () => onFloor({ floor: 'tiles', spin: 20, sides: [0, 0] }).image],
    ['a rug that the photo cuts off', () => onFloor({ distance: 2.6, spin: 35 }).image],
  ])('are none for %s', async (_, draw) => {
    expect(await cornersIn(draw())).toBeUndefined();
  });

  it.each(['boards', 'plain'])('cut out a rug that was shot at a slant on a %s floor, with a doubt', async (floor) => {
    const { image, corners } = onFloor({ floor, spin: 10 });
    const file = await fileOf(image);
    const make = async (options) =>
      (await generate(file, { kind: 'rug', sizes: [parseSize('160x230 cm')], ...options }, 256))[0];
    const hasDoubt = ({ notes }) => notes.some(({ about }) => about === 'cornersFound');
    // They are of the photo as it is, whichever way the rug is then turned.
    const found = await make({ turn: 90 });
    expect(furthest(found.found.corners, corners)).toBeLessThan(0.01);
    expect([found, await make({ corners }), await make({ background: 'keep' })].map(hasDoubt)).toEqual([
      true,
      false,
      false,
    ]);
  });

  const ROOM = '../shared/photos/in-a-room.jpg';
  it.skipIf(!existsSync(ROOM))('are those of the shared room', async () => {
    const found = await findCorners(await readPhoto({ name: ROOM, bytes: readFileSync(ROOM) }, 2048));
    expect(furthest(found, parseCorners('0.3,0.22 0.7,0.22 0.92,0.93 0.08,0.93'))).toBeLessThan(0.005);
  });
});
