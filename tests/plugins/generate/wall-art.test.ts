import { describe, expect, it } from 'vitest';
import { parseSize } from '../../../src/plugins/generate/contract/dimensions';
import { generate } from '../../../src/plugins/generate/pipeline/generate';
import { apart, colourAt } from '../../../src/plugins/generate/pipeline/profiles';
import { boundsOf, sizeOf, surfacesOf } from '../../../src/pipeline/geometry/surfaces';
import { pixelsOf } from '../../../src/pipeline/images/pixels';
import { INKS } from '../../support/photos';
import { box, design, hung, svg } from '../../support/scenes';

const OAK = [198, 156, 109];
const FRAMED = { frame: `rgb(${OAK})`, mat: '#f4f0e6' };
const ON_WHITE = { margins: [100, 50], shadow: 3 };
const IN_A_ROOM = { margins: [200, 110], wall: '#d8d0c4', room: true };

async function make(image, sizes = ['50x70'], options = {}) {
  const photo = { name: 'photo.jpg', bytes: await image.flatten().jpeg({ quality: 90 }).toBuffer() };
  return generate(photo, { kind: 'wall-art', sizes: sizes.map((size) => parseSize(size, 'cm')), ...options }, 700);
}

const abouts = ({ notes }) => notes.map(({ about }) => about).filter((about) => about !== 'coarse');
const parts = ({ document }) => [...surfacesOf(document)];
const part = (made, ...names) => parts(made).find(({ material }) => names.includes(material.getName()));
const textureOf = ({ material }) => pixelsOf(material.getBaseColorTexture());

/** The front of the print, a row at a time, with square cells. */
async function front(made) {
  const print = part(made, 'Print', 'Canvas');
  const [width, height] = sizeOf(boundsOf([print]));
  const texture = await textureOf(print);
  // Its first four vertices are its face.
  const [[left, right], [top, bottom]] = [0, 1].map((axis) => {
    const values = [0, 1, 2, 3].map((vertex) => print.attributes.TEXCOORD_0[vertex * 2 + axis]);
    return [Math.min(...values), Math.max(...values)];
  });
  const across = 200;
  const down = Math.round((across * height) / width);
  return Array.from({ length: down }, (_, y) =>
    Array.from({ length: across }, (__, x) =>
      colourAt(texture, [
        (left + ((right - left) * (x + 0.5)) / across) * texture.width,
        (top + ((bottom - top) * (y + 0.5)) / down) * texture.height,
      ]),
    ),
  );
}

/** The width and height of the box around the cells that have one of `colours`. */
function extentOf(rows, colours) {
  const has = (cell) => colours.some((colour) => apart(cell, colour) < 22);
  const spanOf = (lines) => {
    const hits = lines.map((line) => line.filter(has).length > 1);
    return hits.lastIndexOf(true) - hits.indexOf(true) + 1;
  };
  return [spanOf(rows[0].map((_, x) => rows.map((row) => row[x]))), spanOf(rows)];
}
const ratioOf = ([width, height]) => width / height;
const DISC = [[16, 32, 48]];
const inkShare = (rows) => extentOf(rows, Object.values(INKS)).reduce((a, b) => a * b) / rows.length / rows[0].length;

describe('a photo of a framed print', () => {
  it.each([
    ['edge to edge', {}, []],
    ['on white', { margins: [100, 50] }, []],
    ['on white, with a shadow', ON_WHITE, []],
    ['in a room', IN_A_ROOM, ['cornersFound']],
  ])('%s keeps its own frame and mat', async (_, place, doubts) => {
    const [made] = await make(hung({ ...FRAMED, ...place, scale: 1.5 }));
    expect([abouts(made), made.found.style]).toEqual([[...doubts, 'framed'], 'framed']);
    // The drawing's units are 2 mm each.
    expect((0.5 - sizeOf(boundsOf([part(made, 'Mat')]))[0]) / 2).toBeCloseTo(0.024, 2);
    expect(sizeOf(boundsOf([part(made, 'Print')]))[0]).toBeCloseTo(0.305, 2);
    expect(inkShare(await front(made))).toBeGreaterThan(0.98);
    const frame = part(made, 'Frame');
    const texture = await textureOf(frame);
    const uvs = frame.attributes.TEXCOORD_0;
    const colours = Array.from({ length: uvs.length / 2 }, (__, at) =>
      colourAt(texture, [uvs[2 * at] * texture.width, uvs[2 * at + 1] * texture.height]),
    );
    expect(Math.max(...colours.map((colour) => apart(colour, OAK)))).toBeLessThan(30);
  });

  it('has one moulding in all sizes, and a mat that takes up the difference', async () => {
    const all = await make(hung({ ...FRAMED, ...ON_WHITE }), ['30x40', '50x70', '60x60']);
    expect(all.map(abouts)).toEqual([['framed'], ['framed'], ['framed', 'proportions']]);
    for (const made of all) {
      const [whole, within] = ['Frame', 'Mat'].map((name) => sizeOf(boundsOf([part(made, name)]))[0]);
      expect((whole - within) / 2).toBeCloseTo(0.024, 2);
      expect(ratioOf(sizeOf(boundsOf([part(made, 'Print')])))).toBeCloseTo(154 / 254, 1);
      expect(ratioOf(extentOf(await front(made), DISC))).toBeCloseTo(1, 1);
    }
  });

  it.each([{ frame: 'black' }, { style: 'canvas' }, { style: 'poster', turn: 90 }])(
    'gives only its picture to %j',
    async (options) => {
      const [made] = await make(hung({ ...FRAMED, ...ON_WHITE }), ['30x50'], options);
      expect(abouts(made)).toContain('framed');
      expect(inkShare(await front(made))).toBeGreaterThan(0.98);
      expect(made.found?.style).toBe(options.style ? undefined : 'framed');
    },
  );

  it('keeps the margin and the caption of the poster within it', async () => {
    const [made] = await make(hung({ frame: '#1a1a1a', mat: '#fff', caption: true, ...ON_WHITE }));
    expect([abouts(made), part(made, 'Mat')]).toEqual([['framed'], undefined]);
    expect(extentOf(await front(made), [[34, 34, 34]])[1]).toBeGreaterThan(5);
  });

  it('is the artwork itself when the background is kept', async () => {
    const [made] = await make(hung(FRAMED), ['50x70'], { background: 'keep' });
    expect([abouts(made), made.found]).toEqual([[], undefined]);
    expect(apart((await front(made))[100][2], OAK)).toBeLessThan(10);
  });
});

describe('artwork without a frame', () => {
  it.each([{ mat: '#fff', caption: true }, { mat: '#fff' }, { mat: '#f3ecdc', caption: true }])(
    'keeps its margin, %j, which widens for other proportions',
    async (poster) => {
      for (const made of await make(hung(poster), ['30x40', '50x70', 'A2', '60x90'], { style: 'poster' })) {
        const rows = await front(made);
        expect(abouts(made)).toEqual([]);
        expect(ratioOf(extentOf(rows, Object.values(INKS)))).toBeCloseTo(178 / 278, 1);
        expect(inkShare(rows)).toBeCloseTo(0.55, 1);
        expect(apart(rows[0][0], rows[12][12])).toBeLessThan(6);
      }
    },
  );

  it.each([
    ['on white, with a shadow', ON_WHITE, []],
    ['on white that pads it to a square', { margins: [100, 50] }, []],
    ['in a room', IN_A_ROOM, ['cornersFound']],
  ])('is cut out %s', async (_, place, doubts) => {
    const [made] = await make(hung(place));
    expect(abouts(made)).toEqual(doubts);
    expect(inkShare(await front(made))).toBeGreaterThan(0.98);
  });

  it('keeps a rectangle that is a part of its design, and doubts it, since a picture on a wall looks the same', async () => {
    const [made] = await make(
      svg(250, 350, box(0, 0, 250, 350, '#cde') + box(0, 300, 250, 50, '#865') + design(60, 70, 100, 140)),
    );
    expect([abouts(made), made.found]).toEqual([['backgroundKept'], undefined]);
  });

  it('is in doubt in a room, where what hangs there has other proportions than its size', async () => {
    const [made] = await make(hung(IN_A_ROOM), ['50x50']);
    expect([abouts(made), made.found]).toEqual([expect.arrayContaining(['backgroundKept']), undefined]);
  });

  it('is cropped and never stretched where it has no margin, with a doubt for a large change', async () => {
    const all = await make(hung(), ['30x40', '50x50']);
    expect(all.map(abouts)).toEqual([['cropped'], ['cropped', 'proportions']]);
    for (const made of all) expect(ratioOf(extentOf(await front(made), DISC))).toBeCloseTo(1, 1);
  });

  it('loses nothing behind a mat', async () => {
    const [made] = await make(hung(), ['50x50'], { frame: 'oak' });
    expect(ratioOf(sizeOf(boundsOf([part(made, 'Print')])))).toBeCloseTo(250 / 350, 3);
  });
});
