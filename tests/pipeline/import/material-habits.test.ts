import * as fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { namedBy } from '../../../src/contracts/names/mentions';
import { tileNames, tileSetOf } from '../../../src/contracts/udim';
import { isDirectXName } from '../../../src/pipeline/import/material-maps';
import { writeGlb } from '../../../src/pipeline/io';
import { appearanceAt, BLUE, coloursAlong, GOLD, GREEN, linearOf, png, RED } from '../../support/appearance';
import { SEEDED } from '../../support/files';
import { addTexture, modelOf, sheet } from '../../support/models';
import { importFiles } from '../../support/pipeline';

/** Squares in a row, each on the square of UV space at its `[u, v]`. `tints` are their vertex colours. */
function panels(tiles = [[0, 0]], tints = []) {
  const faces = tiles.map(([u, v], at) => {
    const corners = [0, 1, 2, 3].map((corner) => [Number(corner === 1 || corner === 2), corner >> 1]);
    const lines = corners.map(([x, y]) => `v ${at + x} ${y} 0 ${tints[at] ?? ''}\nvt ${u + x} ${v + y}\n`);
    return `${lines.join('')}f -4/-4 -3/-3 -2/-2 -1/-1\n`;
  });
  return `mtllib a.mtl\nusemtl Finish\n${faces.join('')}`;
}

const read = (lines, files = {}, { header = '', obj = panels(), ignore } = {}) =>
  importFiles({ 'a.obj': obj, 'a.mtl': `# ${header}\nnewmtl Finish\n${lines}\n`, ...files }, { unit: 'm', ignore });
const appearanceOf = async (...given) => appearanceAt((await read(...given)).document, [0.3, 0.4]);
const notesOf = ({ conversion }) => conversion.conventions.map(({ name }) => name);

describe('an MTL file', () => {
  const blender = { header: 'Blender 4.2.0 MTL File' };
  const brass = `Kd ${linearOf(GOLD).join(' ')}\nNs 640\n`;

  it.each([
    ['Ka 1 1 1\nillum 3', blender, 1],
    ['Ka 0.5 0.5 0.5\nd 0.5\nillum 6', blender, 0.5],
    ['Ka 1 1 1\nillum 2', blender, 0],
    ['Ka 1 1 1\nillum 3\nPm 0.25', blender, 0.25],
    ['Ka 1 1 1\nillum 3', { ...blender, ignore: ['blenderMetal'] }, 0],
    ['Ka 1 1 1\nillum 3', {}, 0],
  ])('with %j and %j has a metalness of %d', async (lines, options, metalness) => {
    expect((await appearanceOf(brass + lines, {}, options)).metalness).toBe(metalness);
  });

  it.each([
    ['Kd 0 0 0\nKs 0.902 0.706 0.235', '', { colour: GOLD, metalness: 1 }],
    ['Kd 0 0 0\nKs 1 1 1', '', { colour: [0, 0, 0], metalness: 0 }],
    ['Kd 0 0 0\nd 0', 'Rhino', { colour: [255, 255, 255], opacity: 1, transmission: 1 }],
    ['d 0\nTr 1', '', { transmission: 1 }],
    ['d 0', '', { opacity: 1, transmission: 0 }],
    ['illum 4\nTf 0.4 0.4 0.4', '', { opacity: 0.4 }],
    ['illum 2\nTf 0.4 0.4 0.4', '', { opacity: 1 }],
  ])('with %j from %j is %j', async (lines, header, expected) => {
    expect(await appearanceOf(lines, {}, { header })).toMatchObject(expected);
  });

  it('keeps a small pane in an opacity map half clear', async () => {
    const files = { 'a.png': await png((u) => Array(3).fill(u > 0.28 && u < 0.33 ? 102 : 255)) };
    expect((await appearanceOf('map_d a.png', files)).opacity).toBe(0.4);
  });

  it.each(['map_Bump -bm 0.5 a.png', 'norm -bm 0.5 a.png', 'bump a.png -bm 0.5'])(
    'has a strength in %j',
    async (line) => {
      expect((await appearanceOf(line, { 'a.png': await png([128, 204, 230]) })).slope).toEqual([0, 0.3]);
    },
  );
});

describe('a DirectX normal map', () => {
  const upwards = [128, 204, 230];

  it('is known by its name', () => {
    const named = ['Oak_Normal_DirectX.png', 'oak_nor_dx_2k.jpg', 'Oak_NormalDX.png', 'oak_DX.png', 'oak_n_dx.tga'];
    const others = ['Oak_Normal.png', 'oak_nor_gl_2k.jpg', 'DX200_normal.png', 'sandx.png', 'chair_DX_oak_normal.png'];
    named.push('Oak_Normal (DX).png', 'OakDXNormal.png', 'T_Oak_DX_N.png');
    others.push('Anta_DX_Normal_OpenGL.png', 'Oak_NormalGL_dx.png');
    expect([...named, ...others].filter(isDirectXName)).toEqual(named);
  });

  it('has its green turned, unless the user says no', async () => {
    const files = { 'oak_dx.png': await png(upwards) };
    expect((await appearanceOf('norm oak_dx.png', files)).slope).toEqual([0, -0.6]);
    expect((await appearanceOf('norm oak_dx.png', files, { ignore: ['directXNormals'] })).slope).toEqual([0, 0.6]);
  });

  it('is not that of a right door beside a left one', async () => {
    const files = { 'anta_DX_normal.png': await png(upwards), 'anta_SX_normal.png': await png(upwards) };
    const lines = 'norm anta_DX_normal.png\nnewmtl Left\nnorm anta_SX_normal.png';
    const imported = await read(lines, files, { obj: `${panels()}usemtl Left\nf 1/1 2/2 3/3\n` });
    expect(notesOf(imported)).toEqual([]);
  });

  it('is turned in a glTF too, and only once', async () => {
    const { document, material } = modelOf(sheet());
    material.setNormalTexture((await addTexture(document, () => upwards)).setName('Oak_Normal_DirectX'));
    const first = await importFiles({ 'a.glb': await writeGlb(document) });
    const again = await importFiles({ 'a.glb': await writeGlb(first.document) });
    expect([notesOf(first), notesOf(again)]).toEqual([['directXNormals'], []]);
    expect((await appearanceAt(again.document, [0.3, 0.4])).slope).toEqual([0, -0.6]);
  });

  it.each([
    [1, []],
    [-1, ['directXNormals']],
  ])('is left alone if its pixels show that it was converted (%d)', async (green, notes) => {
    // The slopes of the saddle x·y, with y up.
    const saddle = await png((u, v) => [128 + 120 * (v - 0.5), 128 - green * 120 * (u - 0.5), 240]);
    expect(notesOf(await read('norm oak_dx.png', { 'oak_dx.png': saddle }))).toEqual(notes);
  });
});

describe("a colour map's alpha", () => {
  const withAlpha = async (alphaAt) => ({ 'cane.png': await png((u, v) => [...RED, alphaAt(u, v)], 64) });
  const holes = (u) => (u < 0.5 ? 0 : 255);

  it('cuts out, unless the user says no', async () => {
    const imported = await read('map_Kd cane.png', await withAlpha(holes));
    const opacities = [0.3, 0.7].map(async (x) => (await appearanceAt(imported.document, [x, 0.4])).opacity);
    expect([await Promise.all(opacities), notesOf(imported)]).toEqual([[0, 1], ['colourAlpha']]);
    expect((await appearanceOf('map_Kd cane.png', await withAlpha(holes), { ignore: ['colourAlpha'] })).opacity).toBe(
      1,
    );
  });

  it.each([
    ['clear all over', () => 0, ''],
    ['gloss', (u) => 40 + u * 180, ''],
    ['clear only where no triangle lies', (u) => (u > 0.6 ? 0 : 255), '-s 0.5 1 1'],
  ])('means nothing if it is %s', async (_, alphaAt, options) => {
    const imported = await read(`map_Kd ${options} cane.png`, await withAlpha(alphaAt));
    expect([imported.document.getRoot().listMaterials()[0].getAlphaMode(), notesOf(imported)]).toEqual(['OPAQUE', []]);
  });

  it('means nothing in a glTF that says so', async () => {
    const { document, material } = modelOf(sheet());
    material.setBaseColorTexture(await addTexture(document, (u) => [...RED, holes(u)]));
    const imported = await importFiles({ 'a.glb': await writeGlb(document) });
    expect((await appearanceAt(imported.document, [0.3, 0.4])).opacity).toBe(1);
  });
});

describe('UDIM tiles', () => {
  const obj = panels([
    [0, 0],
    [1, 0],
    [0, 1],
  ]);
  const XS = [0.5, 1.5, 2.5];
  const tiles = async (names) =>
    Object.fromEntries(await Promise.all(names.map(async (name, at) => [name, await png([RED, BLUE, GREEN][at])])));

  it.each([
    ['sofa.1001.png', ['sofa.1001.png', 'sofa.1002.png', 'sofa.1011.png']],
    ['sofa_1002_colour.png', ['sofa_1001_colour.png', 'sofa_1002_colour.png', 'sofa_1011_colour.png']],
    ['sofa.<UDIM>.png', ['sofa.1001.png', 'sofa.1002.png', 'sofa.1011.png']],
    ['sofa.%3CUDIM%3E.png', ['sofa.1001.png', 'sofa.1002.png', 'sofa.1011.png']],
    ['sofa.{UDIM}.png', ['sofa.1001.png', 'sofa.1002.png', 'sofa.1011.png']],
    ['sofa_1001_1024.png', ['sofa_1001_1024.png', 'sofa_1002_1024.png', 'sofa_1011_1024.png']],
    ['sofa_u1_v1.png', ['sofa_u1_v1.png', 'sofa_u2_v1.png', 'sofa_u1_v2.png']],
    ['sofa_u0_v0.png', ['sofa_u0_v0.png', 'sofa_u1_v0.png', 'sofa_u0_v1.png']],
  ])('each have their image, and are uploaded along, where the model names %s', async (reference, names) => {
    const imported = await read(`map_Kd ${reference}`, await tiles(names), { obj });
    expect(await coloursAlong(imported.document, XS)).toEqual([RED, BLUE, GREEN]);
    expect([notesOf(imported), imported.conversion.missing]).toEqual([['udimTiles'], []]);
    expect([...names, 'chair.1002.png'].filter(namedBy([`map_Kd ${reference}`]))).toEqual(names);
  });

  it('are one repeating image if the user says so', async () => {
    const files = await tiles(['sofa.1001.png', 'sofa.1002.png']);
    const { document } = await read('map_Kd sofa.1001.png', files, { obj, ignore: ['udimTiles'] });
    expect(await coloursAlong(document, XS)).toEqual([RED, RED, RED]);
  });

  it('are asked for when one is missing', async () => {
    const { conversion } = await read('map_Kd sofa.1001.png', await tiles(['sofa.1001.png', 'sofa.1002.png']), { obj });
    expect(conversion.missing).toEqual(['sofa.1011.png']);
  });

  it('are not taken from article numbers', async () => {
    const imported = await read('map_Kd oak_1004.png', await tiles(['oak_1004.png', 'oak_1002.png']), { obj });
    expect([await coloursAlong(imported.document, XS), imported.conversion.warnings]).toEqual([[RED, RED, RED], []]);
  });

  it('have names that lead back to them', async () => {
    const tile = fc.record({ u: fc.nat(9), v: fc.nat(9) });
    await fc.assert(
      fc.property(fc.stringMatching(/^[a-z/ ]{0,12}$/), tile, (stem, wanted) => {
        const name = tileNames(`${stem}.<UDIM>.png`).of(wanted);
        expect([tileNames(name).own, tileSetOf(name)]).toEqual([{ ...wanted }, tileSetOf(`${stem}.1001.jpg`)]);
      }),
      SEEDED,
    );
  });
});

describe('black vertex colours', () => {
  const gold = 'Kd 0.902 0.706 0.235';
  const isTinted = ({ document }) =>
    document.getRoot().listMeshes()[0].listPrimitives()[0].getAttribute('COLOR_0') !== null;

  it('are left out if nothing is painted, unless the user says no', async () => {
    const obj = panels([[0, 0]], ['0 0 0']);
    const imported = await read(gold, {}, { obj });
    expect([isTinted(imported), notesOf(imported)]).toEqual([false, ['blackVertexColours']]);
    expect(await coloursAlong(imported.document, [0.5])).toEqual([GOLD]);
    expect(isTinted(await read(gold, {}, { obj, ignore: ['blackVertexColours'] }))).toBe(true);
  });

  it('stay beside other paint', async () => {
    const tiles = [0, 1].map((u) => [u, 0]);
    expect(isTinted(await read(gold, {}, { obj: panels(tiles, ['0 0 0', '1 0 0']) }))).toBe(true);
  });
});
