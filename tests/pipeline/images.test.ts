import { crc32 } from 'node:zlib';
import * as fc from 'fast-check';
import sharp from 'sharp';
import { describe, expect, test } from 'vitest';
import { convert } from '../../src/pipeline/convert';
import { openImage } from '../../src/pipeline/images/open-image';
import { originalOf } from '../../src/pipeline/images/original';
import { strippedAvif, strippedJpeg, strippedPng, strippedWebp } from '../../src/pipeline/images/strip-metadata';
import { uploadedTexture } from '../../src/pipeline/import/images/prepare-image';
import { readGlb, writeGlb } from '../../src/pipeline/io';
import { posterOfImage } from '../../src/pipeline/poster/pictures';
import { readPhoto } from '../../src/plugins/generate/pipeline/photo';
import { changedBytes, fuzzing } from '../support/fuzz';
import { modelOf, noise, picture, sheet } from '../support/models';
import { importFiles, readUsdz } from '../support/pipeline';

const SECRET = 'Supplier cost 412';
const grain = (side = 128) =>
  picture((u, v) => [255 * noise(u, v), 255 * noise(v, u), 255 * noise(u + v, u)], side).removeAlpha();
const withSecret = (image) =>
  image.withExif({ IFD0: { Artist: SECRET } }).withXmp(`<x:xmpmeta xmlns:x="adobe:ns:meta/">${SECRET}</x:xmpmeta>`);
const spliced = (file, at, bytes, removed = 0) =>
  Buffer.concat([file.subarray(0, at), Buffer.from(bytes), file.subarray(at + removed)]);
const scanAt = (jpeg) => jpeg.lastIndexOf(Buffer.from([0xff, 0xda]));

async function importTextured(image, slot = 'BaseColor') {
  const { document, material } = modelOf(sheet());
  material
    .setMetallicFactor(1)
    [`set${slot}Texture`](document.createTexture('cloth').setImage(image).setMimeType('image/png'));
  return importFiles({ 'model.glb': await writeGlb(document) });
}

/** Whether each place that takes an image takes this one. */
async function acceptance(bytes) {
  const results = await Promise.allSettled([
    uploadedTexture('cloth.jpg', bytes),
    posterOfImage('cloth.jpg', bytes),
    readPhoto({ name: 'cloth.jpg', bytes }, 64),
    importTextured(bytes).then(({ conversion }) => conversion.warnings[0] && Promise.reject(conversion.warnings[0])),
  ]);
  return results.map((result) => (result.status === 'fulfilled' ? 'accepted' : String(result.reason)));
}

describe('a JPEG', async () => {
  const jpeg = await grain().withIccProfile('p3').withMetadata({ orientation: 6 }).jpeg().toBuffer();
  const strayBytes = (file) => spliced(file, scanAt(file), [1, 2]);
  const middle = (jpeg.length + scanAt(jpeg)) >> 1;

  test.for(
    Object.entries({
      'stray bytes between its headers': strayBytes(jpeg),
      'stray bytes before its end': spliced(jpeg, jpeg.length - 2, Array(20).fill(0)),
      'a careless scan header': spliced(jpeg, scanAt(jpeg) + 11, [0, 0, 0], 3),
    }),
  )('with %s is accepted everywhere', async ([, bytes]) => {
    expect(await acceptance(bytes)).toEqual(Array(4).fill('accepted'));
  });

  test.for(
    Object.entries({
      'is cut short': jpeg.subarray(0, middle),
      'has lost its middle': spliced(jpeg, middle, [], 2000),
      'has lost its middle, behind stray bytes': strayBytes(spliced(jpeg, middle, [], 2000)),
    }),
  )('that %s is named everywhere', async ([, bytes]) => {
    expect(await acceptance(bytes)).toEqual(Array(4).fill(expect.stringContaining('cloth')));
  });

  test('that is already sRGB is uploaded as it is', async () => {
    const bytes = await grain().withIccProfile('srgb').jpeg().toBuffer();
    expect((await uploadedTexture('cloth.jpg', bytes)).bytes).toBe(bytes);
  });
});

describe('an unchanged texture', async () => {
  const text = Buffer.from(`\0\0\0\0tEXtComment\0${SECRET}\0\0\0\0`);
  text.writeUInt32BE(text.length - 12);
  text.writeUInt32BE(crc32(text.subarray(4, -4)), text.length - 4);
  const speckles = picture((u, v) => (noise(u, v) < 0.5 ? [200, 0, 0] : [0, 90, 250]), 128).removeAlpha();
  const images = {
    jpeg: Buffer.concat([await withSecret(grain()).jpeg({ quality: 20 }).toBuffer(), Buffer.from(SECRET)]),
    png: spliced(await speckles.png({ colours: 2 }).toBuffer(), 33, text),
    webp: await withSecret(grain()).webp({ quality: 5 }).toBuffer(),
    avif: await withSecret(grain()).avif({ quality: 15, effort: 0 }).toBuffer(),
  };

  async function published(image, slot?) {
    const { files } = await convert(await importTextured(image, slot));
    const inGlb = async (name) => (await readGlb(files[name])).getRoot().listTextures()[0].getImage().length;
    const usdz = readUsdz(files['scene.usdz']);
    return {
      files,
      usdz,
      web: await inGlb('scene.glb'),
      android: await inGlb('scene.ar.glb'),
      ios: Object.values(usdz.files).at(-1)!.length,
    };
  }

  test.for(Object.entries(images))('in %s does not grow, and loses its metadata', async ([format, image]) => {
    expect(image.includes(SECRET)).toBe(true);
    const { content } = (await originalOf(image))!;
    expect(Buffer.from(content).includes(SECRET)).toBe(false);
    expect(await openImage(content).raw().toBuffer()).toEqual(await openImage(image).raw().toBuffer());

    const { files, usdz, web, android, ios } = await published(image);
    const holders = format === 'jpeg' || format === 'png' ? [web, android, ios] : [web];
    expect(Math.max(...holders)).toBeLessThanOrEqual(content.length);
    for (const file of Object.values(files)) expect(Buffer.from(file).includes(SECRET)).toBe(false);
    expect(usdz.value('/Product/Materials/Material0/Surface.inputs:opacity')).toBe(1);
  });

  test.for(['Normal', 'MetallicRoughness', 'Occlusion'])('does not grow as a %s map', async (slot) => {
    const image = await grain().greyscale().jpeg({ quality: 20 }).toBuffer();
    const { web, android, ios } = await published(image, slot);
    expect(Math.max(web, android, ios)).toBeLessThanOrEqual(image.length);
  });

  test('is still tinted for AR', async () => {
    const imported = await importTextured(images.jpeg);
    imported.document.getRoot().listMaterials()[0].setBaseColorFactor([1, 0, 0, 1]);
    const [material] = (await readGlb((await convert(imported)).files['scene.ar.glb'])).getRoot().listMaterials();
    const [red, green] = (await sharp(material.getBaseColorTexture().getImage()).stats()).channels;
    const factor = material.getBaseColorFactor();
    expect([red.mean * factor[0] > 100, green.mean * factor[1] < 10]).toEqual([true, true]);
  });

  test('is stripped or turned down, however its file is damaged', async () => {
    const strippers = {
      jpeg: strippedJpeg,
      png: strippedPng,
      webp: strippedWebp,
      avif: (file) => strippedAvif(file, []),
    };
    for (const [format, strip] of Object.entries(strippers))
      await fc.assert(
        fc.property(changedBytes(images[format], 700), (file) => {
          expect(strip(file)?.length ?? 0).toBeLessThanOrEqual(file.length + 18);
        }),
        fuzzing(500),
      );
  });
});
