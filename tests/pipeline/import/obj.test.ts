import * as fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { factsOf } from '../../../src/pipeline/audit/facts';
import { triangulate } from '../../../src/pipeline/import/polygons';
import { SEEDED } from '../../support/files';
import { picture, quarters } from '../../support/models';
import { importFiles, measureSurface, rounded, surfaceOf, texelAt } from '../../support/pipeline';

const SQUARE = 'v 0 0 0\nv 1.5 0 0\nv 1.5 1 0\nv 0 1 0\nvt 0 0\nvt 1 0\nvt 1 1\nvt 0 1\n';
const OBJ = `mtllib side table.mtl\no Top\n${SQUARE}usemtl Oak Top\nf 1/1 2/2 3/3 4/4\n`;
const png = (colourAt) => picture(colourAt).png().toBuffer();
const materialOf = async (mtl, more = {}) =>
  (await importFiles({ 'a.obj': OBJ, 'side table.mtl': `newmtl Oak Top\n${mtl}`, ...more })).document
    .getRoot()
    .listMaterials()[0];

describe('an OBJ as people save it', () => {
  it.each([
    ['plainly', (text) => text],
    ['with a byte order mark and CRLF', (text) => `\uFEFF${text.replaceAll('\n', '\r\n')}`],
    ['with CR alone', (text) => text.replaceAll('\n', '\r')],
    ['as UTF-16', (text) => Buffer.from(`\uFEFF${text}`, 'utf16le')],
    ['with tabs, indents and comments', (text) => text.replace(/^(\w+) (.*)$/gm, '  $1\t$2 # note')],
    ['with a no-break space in a name', (text) => text.replace('newmtl Oak Top', 'newmtl Oak\u00A0Top')],
    ['with decimal commas', (text) => text.replace(/(\d)\.(\d)/g, '$1,$2')],
    ['with continued lines', (text) => text.replace('2/2 ', '2/2 \\\n')],
    ['with negative indices', (text) => text.replace(/(\d)\/\d/g, (_, index) => `${index - 5}/${index - 5}`)],
  ])('reads the same %s', async (_, save) => {
    const { document, conversion } = await importFiles({
      'Job/Side Table.OBJ': save(OBJ),
      'Job/Side Table.MTL': save('newmtl Oak Top\nKd 0.5 0.5 0.5\nmap_Kd -s 1 1 1 C:\\Work\\Textures\\Oak Top.PNG\n'),
      'Job/maps/oak top.png': await png(quarters),
    });
    expect(factsOf(document)).toMatchObject({
      size: [1.5, 1, 0],
      triangles: 2,
      textures: 1,
      materials: [{ name: 'Oak Top' }],
      parts: [{ name: 'Top' }],
    });
    expect(conversion.warnings).toEqual([]);
    // The corner at the origin shows the texture's bottom left.
    expect(document.getRoot().listMeshes()[0].listPrimitives()[0].getAttribute('TEXCOORD_0').getElement(0, [])).toEqual(
      [0, 1],
    );
  });

  it('keeps a mesh that has a loose edge, and says that the edge is left out', async () => {
    const { document, conversion } = await importFiles({ 'a.obj': `${SQUARE}f 1 2 3\nl 3 4\n` });
    expect([surfaceOf(document).area, conversion.warnings]).toEqual([
      0.75,
      ['Loose lines and points in the file are left out.'],
    ]);
  });

  it('keeps UVs that no texture uses yet, and vertex colours', async () => {
    const { document } = await importFiles({ 'a.obj': `${SQUARE.replace(/^(v .*)$/gm, '$1 255 0 0')}f 1/1 2/2 3/3\n` });
    const [primitive] = document.getRoot().listMeshes()[0].listPrimitives();
    expect([primitive.listSemantics().toSorted(), primitive.getAttribute('COLOR_0').getElement(0, [])]).toEqual([
      ['COLOR_0', 'NORMAL', 'POSITION', 'TEXCOORD_0'],
      [1, 0, 0, 1],
    ]);
  });

  it('keeps the colour of a material whose faces have no vertex colours', async () => {
    const obj = `mtllib a.mtl\n${SQUARE}v 0 0 1 1 0 0\nusemtl Scan\nf 1 2 5\nusemtl Paint\nf 1 2 3\n`;
    const { document } = await importFiles({ 'a.obj': obj, 'a.mtl': 'newmtl Scan\nKd 0 0 0\nnewmtl Paint\nKd 0 0 1' });
    expect(
      document
        .getRoot()
        .listMaterials()
        .map((material) => material.getBaseColorFactor()),
    ).toEqual([
      [1, 1, 1, 1],
      [0, 0, 1, 1],
    ]);
  });

  it.each([
    [`${SQUARE}f 1 2 9\n`, /line 9 names vertex 9, which does not exist/],
    ['v 0 0 0\nv 1 0\n', /line 2 \("v 1 0"\) needs 3 numbers/],
    ['Dear customer,', /not an OBJ model/],
    [SQUARE, /no surfaces/],
  ])('refuses a broken one by its cause (%#)', async (text, message) => {
    await expect(importFiles({ 'a.obj': text })).rejects.toThrow(message);
  });
});

describe("ZBrush's paint", () => {
  const THREE = 'v 0 0 0\nv 1 0 0\nv 0 1 0\n';
  const paintOf = async (text) => {
    const { document } = await importFiles({ 'a.obj': text });
    const [primitive] = document.getRoot().listMeshes()[0].listPrimitives();
    const colours = primitive.getAttribute('COLOR_0')?.getArray();
    return (
      colours && rounded(colours, 2).map((value, at) => value * primitive.getMaterial().getBaseColorFactor()[at % 4])
    );
  };
  const PAINT = [1, 0, 0, 1, 0, 0.22, 0, 1, 0, 0, 1, 1];

  it.each([
    ['on one line', `${THREE}#MRGB ffff0000ff008000ff0000ff\n`],
    [
      'on several lines, masked, in capitals',
      `${THREE}#MRGB 00FF000080008000\r\n#MRGB FF0000FF\r\n# End of MRGB block\n`,
    ],
    ['after each block of vertices', 'v 0 0 0\n#MRGB ffff0000\nv 1 0 0\nv 0 1 0\n#MRGB ff008000ff0000ff\n'],
    ['after a part that has none', `v 5 5 5\n${THREE}#MRGB ffff0000ff008000ff0000ff\n`],
  ])('colours the vertices, %s', async (_, vertices) => {
    expect(await paintOf(`${vertices}f -3 -2 -1\n`)).toEqual(PAINT);
  });

  it('is none where all is white', async () => {
    expect(await paintOf(`${THREE}#MRGB ${'f'.repeat(24)}\nf 1 2 3\n`)).toBeUndefined();
  });
});

describe('polygons', () => {
  it('keep their area and their facing, however concave', async () => {
    const radii = fc.array(fc.integer({ min: 1, max: 9 }), { minLength: 4, maxLength: 14 });
    const property = fc.property(radii, fc.nat(2), fc.boolean(), (lengths, axis, clockwise) => {
      const step = ((clockwise ? -2 : 2) * Math.PI) / lengths.length;
      const POSITION = Float32Array.from(
        lengths.flatMap((radius, at) =>
          [radius * Math.cos(at * step), radius * Math.sin(at * step)].toSpliced(axis, 0, 1),
        ),
      );
      const indices = Uint32Array.from(triangulate(POSITION, [...lengths.keys()]));
      const signed = lengths.reduce(
        (sum, radius, at) => sum + (radius * lengths[(at + 1) % lengths.length] * Math.sin(step)) / 2,
        0,
      );
      const { area, volume } = measureSurface([{ indices, attributes: { POSITION } }]);
      expect(area).toBeCloseTo(Math.abs(signed), 3);
      expect(volume * 3).toBeCloseTo(axis === 1 ? -signed : signed, 3);
    });
    await fc.assert(property, SEEDED);
  });
});

describe('MTL', () => {
  it.each([
    ['d 0.4', 0.4],
    ['Tr 0.25', 0.75],
    ['Tr 1', 1],
    ['d 0.9\nTr 0.9', 0.9],
  ])('reads %j as an opacity of %d', async (line, opacity) => {
    expect((await materialOf(line)).getAlpha()).toBe(opacity);
  });

  it('packs separate maps, and turns a height map into normals', async () => {
    const files = {
      'r.png': await png(() => [80, 80, 80]),
      'm.png': await png(() => [200, 200, 200]),
      'h.png': await png((u) => Array(3).fill(u * 255)),
      'o.png': await png((u) => Array(3).fill(u < 0.5 ? 0 : 255)),
    };
    const material = await materialOf('map_Pr r.png\nmap_Pm m.png\nbump -bm 100 h.png\nmap_d o.png', files);
    expect((await texelAt(material.getMetallicRoughnessTexture(), 0.5, 0.5)).slice(1, 3)).toEqual([80, 200]);
    const [red, green] = await texelAt(material.getNormalTexture(), 0.5, 0.5);
    expect([red < 100, green]).toEqual([true, 128]);
    expect([material.getAlphaMode(), (await texelAt(material.getBaseColorTexture(), 0.1, 0))[3]]).toEqual(['MASK', 0]);
  });

  it('keeps tiling, with v turned', async () => {
    const transform = (await materialOf('map_Kd -o 0.25 0.5 -s 2 3 a.png', { 'a.png': await png(quarters) }))
      .getBaseColorTextureInfo()
      .getExtension('KHR_texture_transform');
    expect([transform.getScale(), transform.getOffset()]).toEqual([
      [2, 3],
      [0.25, -2.5],
    ]);
  });

  it('names what is missing or unused', async () => {
    expect((await importFiles({ 'a.obj': OBJ })).conversion.missing).toEqual(['side table.mtl']);
    const { conversion } = await importFiles({
      'a.obj': OBJ,
      'side table.mtl': 'newmtl Oak Top\nmap_Kd maps\\oak.png\nmap_Ks shine.png',
    });
    expect(conversion.warnings).toEqual(['The texture oak.png is missing.', expect.stringContaining('shine.png')]);
  });
});

describe('units', () => {
  const sized = (width, header = '') => ({ 'a.obj': `${header}v 0 0 0\nv ${width} 0 0\nv 0 ${width / 2} 0\nf 1 2 3` });

  it.each([
    [1.8, 1],
    [180, 0.01],
    [1800, 0.001],
  ])('guesses that %d is a table', async (width, metresPerUnit) => {
    expect((await importFiles(sized(width))).conversion).toMatchObject({ metresPerUnit, unitFrom: 'guess' });
  });

  it("takes an exporter's comment over a guess, and the user's word over both", async () => {
    const file = sized(72, '# File units = inches\n');
    expect((await importFiles(file)).conversion).toMatchObject({ metresPerUnit: 0.0254, unitFrom: 'file' });
    expect(rounded(factsOf((await importFiles(file, { unit: 'cm', up: 'z' })).document).size)).toEqual([0.72, 0, 0.36]);
  });
});

it('says when a material file is empty', async () => {
  const { conversion } = await importFiles({ 'a.obj': OBJ, 'side table.mtl': '' });
  expect(conversion.warnings).toEqual(['The material file "side table.mtl" has no materials in it.']);
});
