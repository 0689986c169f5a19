import { crc32 } from 'node:zlib';
import * as fc from 'fast-check';
import sharp from 'sharp';
import { describe, expect, it } from 'vitest';
import { parseSize } from '../../../src/plugins/generate/contract/dimensions';
import { exportAr } from '../../../src/pipeline/export/ar/export-ar';
import { exportWeb } from '../../../src/pipeline/export/web';
import { scaledTo } from '../../../src/plugins/generate/pipeline/furniture';
import { generate } from '../../../src/plugins/generate/pipeline/generate';
import { readPhoto } from '../../../src/plugins/generate/pipeline/photo';
import { boundsOf, modelBounds, sizeOf, surfacesOf } from '../../../src/pipeline/geometry/surfaces';
import { pixelsOf } from '../../../src/pipeline/images/pixels';
import { uvArea } from '../../../src/pipeline/images/sampling';
import { readGlb } from '../../../src/pipeline/io';
import { render } from '../../../src/pipeline/poster/render';
import { boxGlb } from '../../support/models';
import { INKS, photo } from '../../support/photos';
import { measureSurface, readUsdz, rounded, surfaceOf } from '../../support/pipeline';

const inkOf = (pixel) => {
  const distance = ([, ink]) => Math.hypot(...ink.map((value, at) => value - pixel[at]));
  return Object.entries({ ...INKS, none: [255, 255, 255] }).toSorted((a, b) => distance(a) - distance(b))[0][0];
};
const pixelAt = ({ data, width, height }, u, v) => [
  ...data.subarray((Math.floor(v * height) * width + Math.floor(u * width)) * 4).subarray(0, 3),
];
const quartersOf = (pixels, from = 0.25) =>
  [from, 1 - from].flatMap((v) => [from, 1 - from].map((u) => pixelAt(pixels, u, v)));
const UPRIGHT = Object.keys(INKS);

async function make(image, kind, size, options = {}) {
  const bytes = await (image.options.formatOut === 'input' ? image.png() : image).toBuffer();
  const sizes = [typeof size === 'string' ? parseSize(size) : { size }];
  return (await generate({ name: 'photo', bytes }, { kind, sizes, ...options }))[0];
}

/** The inks of its four quarters, as seen from above or from the front. */
async function seen({ document }, direction = [0, 1, 0.001]) {
  return quartersOf(await render(document, { side: 48, direction, shadowOpacity: 0 }), 0.36).map(inkOf);
}

const surfaceNamed = ({ document }, name) =>
  [...surfacesOf(document)].find(({ material }) => material.getName() === name);
const pictureOf = (made, name = 'Pile') => pixelsOf(surfaceNamed(made, name).material.getBaseColorTexture());
const abouts = ({ notes }) => notes.map(({ about }) => about).filter((about) => about !== 'coarse');

/** The picture's pixels for each metre, along each side of a face's first triangle. */
async function densities(made, name) {
  const { indices, attributes } = surfaceNamed(made, name);
  const { width, height } = await pictureOf(made, name);
  return [
    [0, 1],
    [1, 2],
    [2, 0],
  ].map((pair) => {
    const span = (values, scales) =>
      Math.hypot(
        ...scales.map(
          (scale, at) =>
            scale * (values[indices[pair[0]] * scales.length + at] - values[indices[pair[1]] * scales.length + at]),
        ),
      );
    return span(attributes.TEXCOORD_0, [width, height]) / span(attributes.POSITION, [1, 1, 1]);
  });
}

describe('a photo', () => {
  const wide = () => photo({ width: 48, height: 32 }).removeAlpha();
  const again = async (image) => sharp(await image.png().toBuffer());
  /** The P3 numbers of the inks, with no profile. */
  const p3Numbers = async () => sharp(await wide().withIccProfile('p3').png().toBuffer(), { ignoreIcc: true });
  async function withCicp() {
    const png = await (await p3Numbers()).png().toBuffer();
    const chunk = Buffer.from('\0\0\0\x04cICP\x0c\x0d\0\x01\0\0\0\0', 'latin1');
    chunk.writeUInt32BE(crc32(chunk.subarray(4, 12)), 12);
    return Buffer.concat([png.subarray(0, 33), chunk, png.subarray(33)]);
  }

  it.each([
    ['PNG', () => wide().png().toBuffer()],
    ['WebP', () => wide().webp({ quality: 95 }).toBuffer()],
    ['AVIF', () => wide().avif({ quality: 90, effort: 0 }).toBuffer()],
    ['EXIF rotation', async () => (await again(wide().rotate(270))).withMetadata({ orientation: 6 }).jpeg().toBuffer()],
    ['an EXIF mirror', async () => (await again(wide().flop())).withMetadata({ orientation: 2 }).webp().toBuffer()],
    ['Display P3', () => wide().withIccProfile('p3').jpeg({ quality: 95 }).toBuffer()],
    ['Display P3 in AVIF', () => wide().withIccProfile('p3').avif({ quality: 90, effort: 0 }).toBuffer()],
    ['Display P3 named by its code', withCicp],
    ['16 bits', () => wide().toColourspace('rgb16').png().toBuffer()],
    ['16-bit Display P3', () => wide().toColourspace('rgb16').withIccProfile('p3').png().toBuffer()],
  ])('with %s comes out upright and in its colours', async (_, save) => {
    const pixels = await readPhoto({ name: 'a', bytes: await save() }, 100);
    expect([pixels.width, pixels.height, quartersOf(pixels).map(inkOf)]).toEqual([48, 32, UPRIGHT]);
    const errors = quartersOf(pixels)
      .flat()
      .map((value, at) => Math.abs(value - Object.values(INKS).flat()[at]));
    expect(Math.max(...errors)).toBeLessThanOrEqual(5);
  });

  it('in CMYK has the colours that inks can print', async () => {
    const muted = await again(wide().linear(0.5, 70));
    const bytes = await muted.clone().withIccProfile('cmyk').toColourspace('cmyk').jpeg({ quality: 95 }).toBuffer();
    expect((await sharp(bytes).metadata()).space).toBe('cmyk');
    const found = quartersOf(await readPhoto({ name: 'a', bytes }, 100)).flat();
    const errors = Object.values(INKS)
      .flat()
      .map((value, at) => Math.abs(value / 2 + 70 - found[at]));
    // The way into CMYK and back moves them this much.
    expect(Math.max(...errors)).toBeLessThanOrEqual(16);
  });

  it.each([
    ['', /a.jpg: the file is empty/],
    ['<svg xmlns="http://www.w3.org/2000/svg" width="99" height="99"/>', /not a photo/],
    ['\0\0\0\x18ftypheic', /HEIC/],
    ['\xff\xd8\xff\xe0', /damaged/],
  ])('%j is refused', (text, cause) =>
    expect(readPhoto({ name: 'a.jpg', bytes: Buffer.from(text, 'latin1') }, 100)).rejects.toThrow(cause),
  );

  it('is refused by its header when it is too large', async () => {
    const bytes = await wide().png().toBuffer();
    for (const at of [16, 20]) bytes.writeUInt32BE(20_000, at);
    bytes.writeUInt32BE(crc32(bytes.subarray(12, 29)), 29);
    await expect(readPhoto({ name: 'a.png', bytes }, 100)).rejects.toThrow(/20000 × 20000 pixels/);
  });
});

describe('a rug', () => {
  const QUARTER_PI = Math.PI / 4;
  const backingShare = (made) => {
    const [width, , length] = sizeOf(modelBounds(made.document));
    return measureSurface([surfaceNamed(made, 'Backing')]).area / (width * length);
  };

  it.each([
    ['fills its photo', {}, 1],
    ['lies on white', { margin: 30 }, 1],
    ['lies askew on grey, with a shadow', { margin: 30, background: '#ddd', lean: 4, shadow: true }, 1],
    ['lies on black', { margin: 30, background: '#000' }, 1],
    ['lies on a colour', { margin: 30, background: '#f0c0e0' }, 1],
    ['is cut out', { margin: 30, background: 'none', shadow: true }, 1],
    ['is oval', { margin: 30, outline: 'ellipse', shadow: true }, QUARTER_PI],
    ['is oval and touches the edges', { outline: 'ellipse' }, QUARTER_PI],
  ])('that %s keeps its outline, and none of the background', async (_, scene, share) => {
    const size = { width: 320, height: 460, ...scene };
    const made = await make(
      scene.background === 'none' ? photo(size) : photo(size).jpeg({ quality: 85 }),
      'rug',
      '160x230',
      scene.margin || scene.outline ? {} : { background: 'keep' },
    );
    expect(Math.abs(backingShare(made) - share)).toBeLessThan(0.012);
    expect([await seen(made), abouts(made)]).toEqual([UPRIGHT, []]);
    const picture = await pictureOf(made);
    expect(Math.abs(picture.width - 318)).toBeLessThan(6);
    const rim = [0.004, 0.3, 0.7, 0.996].flatMap((u, _at, all) => all.map((v) => pixelAt(picture, u, v)));
    const isInk = (pixel) => pixel.some((value) => value < 110) && pixel.some((value) => value > 50);
    expect(rim.filter((pixel) => !isInk(pixel))).toEqual([]);
  });

  it.each([
    ['cream on white', { design: 'cream', margin: 30 }, 318],
    ['striped in the background’s white', { design: 'stripes', margin: 30 }, 318],
    ['bordered in a plain colour up to the photo’s edge', { design: 'medallion' }, 320],
  ])('that is %s stays whole', async (_, scene, width) => {
    const made = await make(photo({ width: 320, height: 460, ...scene }).jpeg({ quality: 90 }), 'rug', '160x230');
    expect([backingShare(made) > 0.99, abouts(made)]).toEqual([true, scene.margin ? [] : ['backgroundKept']]);
    expect(Math.abs((await pictureOf(made)).width - width)).toBeLessThan(4);
  });

  it('follows an irregular outline, also when it is turned', async () => {
    const image = () => photo({ margin: 20, outline: 'corner', background: 'none' });
    const upright = await make(image(), 'rug', '160x230');
    const turned = await make(image(), 'rug', '230x160');
    expect(backingShare(upright)).toBeCloseTo(0.745, 1);
    expect(await seen(upright)).toEqual(['red', 'none', 'blue', 'yellow']);
    expect(await seen(turned)).toEqual(['blue', 'red', 'yellow', 'none']);
  });

  it('is turned to suit its size', async () => {
    const landscape = () => photo({ width: 230, height: 160 });
    expect(await seen(await make(landscape(), 'rug', '160x230'))).toEqual(['blue', 'red', 'yellow', 'green']);
    expect(await seen(await make(landscape(), 'rug', '230x160', { turn: 180 }))).toEqual(UPRIGHT.toReversed());
  });

  it('takes the outline that its size or the user names', async () => {
    expect(backingShare(await make(photo(), 'rug', 'Ø 120 cm'))).toBeCloseTo(QUARTER_PI, 1);
    expect(backingShare(await make(photo(), 'rug', '160x230', { shape: 'oval' }))).toBeCloseTo(QUARTER_PI, 1);
    const kept = await make(photo({ margin: 20, outline: 'ellipse' }), 'rug', '200x270', { background: 'keep' });
    expect((await pictureOf(kept)).width).toBe(200);
  });

  it('is a closed solid with a pile, a binding and a backing', async () => {
    const made = await make(photo(), 'rug', '160 x 230 x 2 cm');
    expect(rounded(sizeOf(modelBounds(made.document)))).toEqual([1.6, 0.02, 2.3]);
    expect(surfaceOf(made.document).volume).toBeCloseTo(1.6 * 2.3 * 0.02 * 0.86, 3);
    const { indices, attributes, material } = surfaceNamed(made, 'Pile');
    expect([material.getNormalTexture().getName(), uvArea(indices, attributes.TEXCOORD_0, 0) < 0]).toEqual([
      'Pile',
      true,
    ]);
    await expect(make(photo(), 'rug', '160 x 230 x 75 cm')).rejects.toThrow(/too thick for a rug/);
  });
});

describe('wall art', () => {
  const FRONT = [0, 0, 1];

  it.each([
    [{ style: 'canvas' }, 'Canvas', ['Canvas', 'Stretcher', 'Back']],
    [{ frame: 'oak' }, 'Print', ['Print', 'Frame', 'Mat', 'Mat bevel', 'Back']],
    [{ style: 'framed', mat: false }, 'Print', ['Print', 'Frame', 'Back']],
    [{ style: 'poster' }, 'Print', ['Print', 'Paper']],
  ])('%j shows the whole picture, upright and unstretched', async (options, front, parts) => {
    const made = await make(photo({ width: 100, height: 140 }), 'wall-art', '50x70 cm', options);
    expect(
      made.document
        .getRoot()
        .listNodes()
        .map((node) => node.getName()),
    ).toEqual(parts);
    expect([await seen(made, FRONT), abouts(made)]).toEqual([UPRIGHT, []]);
    const [first, ...others] = await densities(made, front);
    for (const density of others) expect(density).toBeCloseTo(first, 1);
    expect(surfaceOf(made.document).volume).toBeGreaterThan(0);
  });

  it('hangs as the photo shows it, unless the size is to decide', async () => {
    const landscape = () => photo({ width: 140, height: 100 });
    const swapped = await make(landscape(), 'wall-art', '50x70 cm');
    const kept = await make(landscape(), 'wall-art', '50x70 cm', { orientation: 'size' });
    const facts = async (made) => [rounded(sizeOf(modelBounds(made.document))), abouts(made), await seen(made, FRONT)];
    expect(await facts(swapped)).toEqual([[0.7, 0.5, 0.03], ['hungSideways'], UPRIGHT]);
    expect(await facts(kept)).toEqual([[0.5, 0.7, 0.03], ['cropped'], UPRIGHT]);
  });
});

it('measures within a millimetre in all three files, whatever its size and shape', async () => {
  const side = (min, max) => fc.integer({ min, max }).map((millimetres) => millimetres / 1000);
  const rugs = ['rectangle', 'ellipse', 'hide'].map((outline) =>
    fc
      .record({ width: side(400, 5000), length: side(400, 8000) })
      .map((size) => ['rug', size, { outline, margin: 20 }]),
  );
  const art = ['canvas', 'framed', 'poster'].map((style) =>
    fc
      .record({ width: side(100, 2000), length: side(100, 3000) })
      .map((size) => ['wall-art', size, {}, { style, orientation: 'size' }]),
  );
  const samples = await Promise.all([...rugs, ...art].map((each) => fc.sample(each, { seed: 7, numRuns: 2 })));
  for (const [kind, size, scene, options] of samples.flat()) {
    const { document } = await make(photo(scene), kind, size, options);
    const wall = kind === 'wall-art';
    const web = await exportWeb(document);
    const { android, ios } = await exportAr(document, { wall });
    const boxes = [
      modelBounds(await readGlb(web.glb)),
      modelBounds(await readGlb(android)),
      boundsOf(readUsdz(ios.usdz).meshes),
    ];
    const wanted = wall ? [size.width, size.length, sizeOf(modelBounds(document))[2]] : [size.width, 0.01, size.length];
    const errors = boxes.flatMap((box) => sizeOf(box).map((measured, axis) => Math.abs(measured - wanted[axis])));
    expect(Math.max(...errors)).toBeLessThan(0.001);
    // On a wall, the back lies in the plane that the phones put against it.
    expect(boxes[1].min[2]).toBeCloseTo(wall ? 0 : -size.length / 2, 4);
  }
});

it('scales furniture to its size, whichever of width and depth comes first, and says when that distorts it', async () => {
  const box = await readGlb(await boxGlb());
  const scaled = (text) => {
    const { document, notes } = scaledTo(box, parseSize(text).size);
    const { min, max } = modelBounds(document);
    return [rounded(min), rounded(max), notes.map(({ percent }) => percent)];
  };
  expect(scaled('200 x 50 x 100 cm')).toEqual([[-1, 0, -0.25], [1, 1, 0.25], []]);
  expect(scaled('50 x 200 x 100 cm')).toEqual(scaled('200 x 50 x 100 cm'));
  expect(scaled('200 x 50 x 150 cm')).toEqual([[-1, 0, -0.25], [1, 1.5, 0.25], [50]]);
});
