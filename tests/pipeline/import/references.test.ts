import { buffer } from 'node:stream/consumers';
import { zipSync } from 'fflate';
import * as fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { ZipFile } from 'yazl';
import { modelsAmong } from '../../../src/contracts/files';
import { withZips } from '../../../src/pipeline/import/file-set';
import { decodeTga } from '../../../src/pipeline/import/images/tga';
import { findReference } from '../../../src/pipeline/import/references';
import { SEEDED } from '../../support/files';
import { boxGltf, picture, pngOfSize, QUARTERS, quarters } from '../../support/models';
import { fileSet, importFiles, texelAt } from '../../support/pipeline';
import { inCodePage } from '../../support/tables';

describe('a reference', () => {
  const files = fileSet(
    Object.fromEntries(
      [
        'chair/model.gltf',
        'chair/maps/Oak Top.png',
        'sofa/maps/Oak Top.png',
        'shared/cafe\u0301.jpg',
        'chair/100%.png',
        '__MACOSX/chair/._lost.png',
      ].map((path) => [path, '']),
    ),
  );

  it.each([
    ['maps/Oak%20Top.png', 'chair/maps/Oak Top.png'],
    ['.\\MAPS\\oak top.PNG', 'chair/maps/Oak Top.png'],
    ['C:\\Work\\Textures\\Oak Top.png', 'chair/maps/Oak Top.png'],
    ['file:///home/work/Oak%20Top.png', 'chair/maps/Oak Top.png'],
    ['../sofa/maps/Oak Top.png', 'sofa/maps/Oak Top.png'],
    ['Oak Top.tga', 'chair/maps/Oak Top.png'],
    ['caf%C3%A9.jpg', 'shared/cafe\u0301.jpg'],
    ['100%.png', 'chair/100%.png'],
    ['._lost.png', undefined],
    ['../../../etc/hostname', undefined],
  ])('%s leads to %s', async (reference, path) => {
    expect(await findReference(files, 'chair/model.gltf', reference)).toBe(path);
  });

  it('leads into another model’s folder only if it is exact', async () => {
    const two = fileSet({ 'chair/a.gltf': '', 'lamp/b.gltf': '', 'lamp/diffuse.png': '' });
    const found = ['diffuse.png', '../lamp/diffuse.png'].map((each) => findReference(two, 'chair/a.gltf', each));
    expect(await Promise.all(found)).toEqual([undefined, 'lamp/diffuse.png']);
  });

  it.each([
    ['windows-1252', 'Café €'],
    ['windows-1254', 'Köşe İğne'],
    ['windows-1256', 'سجادة'],
  ])('in %s finds its file', async (encoding, name) => {
    const { document, conversion } = await importFiles({
      'a.obj': inCodePage(
        `mtllib ${name}.mtl\nv 0 0 0\nv 1 0 0\nv 0 1 0\nvt 0 0\nusemtl ${name}\nf 1/1 2/1 3/1`,
        encoding,
      ),
      [`${name}.mtl`]: inCodePage(`newmtl ${name}\nmap_Kd ${name}.png`, encoding),
      [`${name}.png`]: await picture(quarters).png().toBuffer(),
    });
    expect([document.getRoot().listTextures().length, conversion.missing]).toEqual([1, []]);
  });
});

describe('a texture', () => {
  const rows = (order) => order.flatMap((at) => QUARTERS[at].toReversed());
  const tga = Buffer.from([0, 0, 2, 0, 0, 0, 0, 0, 0, 0, 0, 0, 2, 0, 2, 0, 24, 0, ...rows([2, 3, 0, 1])]);
  const bmp = Buffer.concat([
    Buffer.from('BM'),
    Buffer.from(Uint32Array.of(70, 0, 54, 40, 2, 2, 0x180001, 0, 16, 0, 0, 0, 0).buffer),
    Buffer.from([...rows([2, 3]), 0, 0, ...rows([0, 1]), 0, 0]),
  ]);
  const withTexture = async (content) => importFiles({ ...(await boxGltf()), 'paint.png': content });

  it.each([
    ['TGA', async () => tga],
    ['BMP', async () => bmp],
    ['TIFF', () => picture(quarters).tiff({ compression: 'lzw' }).toBuffer()],
    ['GIF', () => picture(quarters).gif().toBuffer()],
    ['a 16-bit PNG', () => picture(quarters).toColourspace('rgb16').png().toBuffer()],
    ['WebP', () => picture(quarters).webp({ lossless: true }).toBuffer()],
  ])('may be %s, whatever its name says', async (_, content) => {
    const [texture] = (await withTexture(await content())).document.getRoot().listTextures();
    expect([await texelAt(texture, 0.1, 0.1), await texelAt(texture, 0.9, 0.9)]).toEqual([
      [...QUARTERS[0], 255],
      [...QUARTERS[3], 255],
    ]);
  });

  it('in run-length TGA reads back as it was written', async () => {
    const runs = fc.array(
      fc.tuple(fc.boolean(), fc.array(fc.uint8Array({ minLength: 4, maxLength: 4 }), { minLength: 1, maxLength: 9 })),
      { minLength: 1, maxLength: 9 },
    );
    const property = fc.property(runs, (packets) => {
      const pixels = packets.flatMap(([repeated, own]) => own.map((pixel) => (repeated ? own[0] : pixel)));
      const body = packets.flatMap(([repeated, own]) => [
        (repeated ? 128 : 0) + own.length - 1,
        ...own.slice(0, repeated ? 1 : undefined).flatMap(([r, g, b, a]) => [b, g, r, a]),
      ]);
      const { data } = decodeTga(
        Uint8Array.from([0, 0, 10, 0, 0, 0, 0, 0, 0, 0, 0, 0, pixels.length, 0, 1, 0, 32, 8, ...body]),
      );
      expect([...data]).toEqual(pixels.flatMap((pixel) => [...pixel]));
    });
    await fc.assert(property, SEEDED);
  });

  it('is never an SVG, and a damaged one is a warning', async () => {
    expect(
      (await withTexture('<svg xmlns="http://www.w3.org/2000/svg" width="8" height="8"/>')).conversion.warnings,
    ).toEqual([expect.stringMatching(/paint\.png.*SVG is not a texture/)]);
    expect((await withTexture(tga.subarray(0, 22))).conversion.warnings).toEqual([
      expect.stringMatching(/paint\.png.*damaged/),
    ]);
  });

  it('that would decode to too many pixels is refused from its header', async () => {
    const png = await pngOfSize(30_000, 30_000);
    await expect(withTexture(png)).rejects.toThrow(
      /^model\.gltf: the texture paint\.png is 30,000 × 30,000 pixels \(900,000,000 pixels in all\)/,
    );
  });
});

describe('a zip', () => {
  const open = (entries, limit = 1000) =>
    withZips(
      fileSet({ 'chair.zip': entries instanceof Uint8Array ? entries : zipSync(entries) }),
      ['chair.zip'],
      limit,
    );

  it("is a folder, without Finder's litter", async () => {
    const files = await open({
      'Chair/': new Uint8Array(),
      'Chair\\chair.glb': Uint8Array.of(1),
      'Chair/chair.fbx': Uint8Array.of(2),
      '__MACOSX/Chair/._chair.glb': Uint8Array.of(3),
    });
    expect(modelsAmong(await files.list(), files.formats)).toEqual([
      { path: 'chair/Chair/chair.glb', spare: false },
      { path: 'chair/Chair/chair.fbx', spare: true },
    ]);
    expect([...(await files.read('chair/Chair/chair.glb'))]).toEqual([1]);
  });

  it('may be in the ZIP64 format', async () => {
    const zip = new ZipFile();
    zip.addBuffer(Buffer.of(1, 2), 'chair.glb', { forceZip64Format: true });
    zip.end({ forceZip64Format: true });
    expect([...(await (await open(await buffer(zip.outputStream))).read('chair/chair.glb'))]).toEqual([1, 2]);
  });

  it.each([
    ['UTF-8, as macOS writes them', Buffer.from('ü.glb'), 'chair/ü.glb'],
    ['code page 437, as Windows writes them', Buffer.from('\x81\x94.glb', 'latin1'), 'chair/üö.glb'],
  ])('may have unmarked names in %s', async (_, name, path) => {
    const zip = Buffer.from(zipSync({ 'XX.glb': Uint8Array.of(1) }));
    for (const at of [zip.indexOf('XX.glb'), zip.lastIndexOf('XX.glb')]) name.copy(zip, at);
    expect(await (await open(zip)).list()).toContain(path);
  });

  it('may hold a zip', async () => {
    expect(await (await open({ 'source/model.zip': zipSync({ 'chair.obj': Uint8Array.of(1) }) })).list()).toContain(
      'chair/source/model/chair.obj',
    );
  });

  it('is refused for its only model over the limit, for what it unpacks to, and when cut short', async () => {
    await expect(open({ 'big.glb': new Uint8Array(1001) })).rejects.toThrow(/^big\.glb: File is too big/);
    const lying = Buffer.from(
      zipSync(Object.fromEntries([...'abcdefghijk'].map((name) => [`${name}.bin`, Uint8Array.of(1)]))),
    );
    for (let at = 0; (at = lying.indexOf('PK\u0001\u0002', at + 1)) > 0;) lying.writeUInt32LE(50e6, at + 24);
    await expect(open(lying, 50e6)).rejects.toThrow(/^chair\.zip: it unpacks to more than 500,000,000 bytes/);
    await expect(open(lying.subarray(0, 50))).rejects.toThrow(/^chair\.zip: .*cut short/);
  });
});
