import { expect, it } from 'vitest';
import { surfacesOf } from '../../../../src/pipeline/geometry/surfaces';
import { mappedUvs, mappingOf } from '../../../../src/pipeline/images/sampling';
import { picture, quarters } from '../../../support/models';
import { rounded, texelAt } from '../../../support/pipeline';
import { seenAlong } from '../../../support/rays';
import {
  boundTo,
  inBothFormats,
  layer,
  material,
  prim,
  primvar,
  shader,
  square,
  texture,
  twoSquares,
} from '../../../support/usd';

const png = (colourAt) => picture(colourAt).png().toBuffer();
const fed = (input, output, type = 'float') => `${type} inputs:${input}.connect = </M/Image.outputs:${output}>\n`;
const COLOUR = fed('diffuseColor', 'rgb', 'color3f');
const NORMAL = fed('normal', 'rgb', 'normal3f');
const painted = (path, colour) => material(path, `color3f inputs:diffuseColor = (${colour})`);
const materialsAt = ({ document }) => [0.4, 1.4].map((x) => seenAlong(document, [x, 0.5])[0].material);

inBothFormats((read) => {
  async function materialOf(inputs, colourAt = quarters, settings = '', shaders = '') {
    const text = layer(
      square('A', boundTo('/M')) + material('/M', inputs, texture('Image', 'a.png', settings) + shaders),
    );
    const { document, conversion } = await read({ 'a.usd': text, 'a.png': await png(colourAt) });
    const [surface] = surfacesOf(document);
    return { surface, made: surface.material, warnings: conversion.warnings };
  }

  it('reads the values of a preview surface, whose colours are linear', async () => {
    const { made, warnings } = await materialOf(`color3f inputs:diffuseColor = (0.5, 0.25, 0)
      color3f inputs:emissiveColor = (0, 0, 0.5)
      float inputs:roughness = 0.25
      float inputs:metallic = 1
      float inputs:clearcoat = 0.5
      float inputs:opacity = 0.75`);
    expect([made.getBaseColorFactor(), made.getEmissiveFactor()]).toEqual([
      [0.5, 0.25, 0, 0.75],
      [0, 0, 0.5],
    ]);
    expect([made.getRoughnessFactor(), made.getMetallicFactor(), made.getAlphaMode(), warnings]).toEqual([
      0.25,
      1,
      'BLEND',
      [],
    ]);
    expect(made.getExtension('KHR_materials_clearcoat').getClearcoatFactor()).toBe(0.5);
  });

  it('tints, moves, turns and wraps a texture', async () => {
    const place = shader(
      'Place',
      'UsdTransform2d',
      'float inputs:rotation = 90\nfloat2 inputs:scale = (2, 3)\nfloat2 inputs:translation = (0.5, 0)',
    );
    const settings =
      'float2 inputs:st.connect = </M/Place.outputs:result>\nfloat4 inputs:scale = (1, 0.5, 1, 1)\ntoken inputs:wrapS = "mirror"';
    const { surface, made } = await materialOf(COLOUR, quarters, settings, place);
    const info = made.getBaseColorTextureInfo();
    // The corner (1, 1) goes to (2, 3), then (-3, 2), then (-2.5, 2). glTF counts v from the top.
    const corner = surface.indices[2] * 2;
    expect(rounded(mappedUvs(surface, mappingOf(info)).subarray(corner, corner + 2))).toEqual([-2.5, -1]);
    expect([made.getBaseColorFactor(), info.getWrapS(), info.getWrapT()]).toEqual([[1, 0.5, 1, 1], 33_648, 10_497]);
  });

  it('takes each value from its own channel, with its scale and bias', async () => {
    const inputs = fed('roughness', 'r') + fed('metallic', 'g') + fed('occlusion', 'b');
    const settings = 'float4 inputs:scale = (-1, 0.5, 1, 1)\nfloat4 inputs:bias = (1, 0.2, 0, 0)';
    const { made } = await materialOf(inputs, () => [55, 100, 30], settings);
    expect((await texelAt(made.getMetallicRoughnessTexture(), 0.5, 0.5)).slice(1, 3)).toEqual([200, 101]);
    expect((await texelAt(made.getOcclusionTexture(), 0.5, 0.5))[0]).toBe(30);
  });

  it.each([
    ['is not connected', '', 'OPAQUE', 0.5],
    ['is the opacity', fed('opacity', 'a'), 'BLEND', 0.5],
    ['has a threshold', `${fed('opacity', 'a')}float inputs:opacityThreshold = 0.25`, 'MASK', 0.25],
  ])("follows a colour map's alpha that %s", async (_, inputs, mode, cutoff) => {
    const { made } = await materialOf(COLOUR + inputs, (u) => [200, 0, 0, u < 0.5 ? 0 : 255]);
    expect([made.getAlphaMode(), made.getAlphaCutoff()]).toEqual([mode, cutoff]);
  });

  it.each([
    ['2, 2, 2, 1', 1, [200, 100]],
    ['0.5, 0.5, 2, 1', 0.25, [200, 100]],
    ['2, -2, 2, 1', 1, [200, 155]],
    ['-2, 2, 2, 1', 1, [55, 100]],
  ])('reads the normal scale %s', async (scale, strength, texel) => {
    const { made } = await materialOf(NORMAL, () => [200, 100, 230], `float4 inputs:scale = (${scale})`);
    expect([made.getNormalScale(), (await texelAt(made.getNormalTexture(), 0.5, 0.5)).slice(0, 2)]).toEqual([
      strength,
      texel,
    ]);
  });

  it('takes a grey image in the slot for normals as heights, as Blender writes them', async () => {
    const { made } = await materialOf(NORMAL, () => [90, 90, 90]);
    expect(await texelAt(made.getNormalTexture(), 0.5, 0.5)).toEqual([128, 128, 255, 255]);
  });

  it.each(['fallback', 'default'])('takes the %s of a texture that names no file, by its channels', async (name) => {
    const image = shader('Image', 'UsdUVTexture', `float4 inputs:${name} = (0, 0.25, 0.5, 1)`);
    const inputs = COLOUR + fed('opacity', 'a') + fed('roughness', 'g');
    const [made] = materialsAt(await read(layer(twoSquares('A', boundTo('/M')) + material('/M', inputs, image))));
    expect([made.getBaseColorFactor(), made.getRoughnessFactor()]).toEqual([[0, 0.25, 0.5, 1], 0.25]);
  });

  it('gives each UDIM tile its image, on both sides', async () => {
    const mesh = twoSquares('A', `${boundTo('/M')}uniform bool doubleSided = 1`);
    const tiles = materialsAt(
      await read({
        'a.usd': layer(mesh + material('/M', COLOUR, texture('Image', 'maps/a.<UDIM>.png'))),
        'maps/a.1001.png': await png(() => [255, 0, 0]),
        'maps/a.1002.png': await png(() => [0, 0, 255]),
      }),
    );
    expect(await Promise.all(tiles.map((each) => texelAt(each.getBaseColorTexture(), 0.5, 0.5)))).toEqual([
      [255, 0, 0, 255],
      [0, 0, 255, 255],
    ]);
    expect(tiles.map((each) => each.getDoubleSided())).toEqual([true, true]);
  });

  it("gives a subset its material, and the other faces their group's", async () => {
    const mesh = twoSquares('A', prim('GeomSubset', 'Door', `int[] indices = [1]\n${boundTo('/Blue')}`));
    const model = await read(
      layer(prim('Xform', 'G', boundTo('/Red') + mesh) + painted('/Red', '1, 0, 0') + painted('/Blue', '0, 0, 1')),
    );
    expect(materialsAt(model).map((each) => each.getName())).toEqual(['Red', 'Blue']);
  });

  it.each([
    ['', 'Blue'],
    ['rel material:binding = </Red> (\nbindMaterialAs = "strongerThanDescendants"\n)', 'Red'],
    ['rel material:binding:preview = </Red>', 'Red'],
    [
      'rel collection:seats:includes = </G/A>\nrel material:binding:collection:seats = [</G.collection:seats>, </Red>] (\nbindMaterialAs = "strongerThanDescendants"\n)',
      'Red',
    ],
  ])("weighs a group's binding %j against a mesh's", async (binding, name) => {
    const group = prim('Xform', 'G', `${binding}\n${twoSquares('A', boundTo('/Blue'))}`);
    expect(
      materialsAt(await read(layer(group + painted('/Red', '1, 0, 0') + painted('/Blue', '0, 0, 1'))))[0].getName(),
    ).toBe(name);
  });

  const displayed = (colours, interpolation, more = '') =>
    twoSquares('A', primvar('color3f', 'displayColor', colours, interpolation) + more);
  const firstSurface = ({ document }) => [...surfacesOf(document)][0];

  it('shows display colours and opacity where there is no material', async () => {
    const plain = firstSurface(
      await read(layer(displayed('(0, 0.5, 0)', 'constant', primvar('float', 'displayOpacity', '0.5', 'constant')))),
    );
    expect(plain.material.getBaseColorFactor()).toEqual([0, 0.5, 0, 0.5]);
    const { material: white, attributes } = firstSurface(
      await read(layer(displayed('(1, 0, 0), (0, 0, 2)', 'uniform'))),
    );
    expect(white.getBaseColorFactor()).toEqual([1, 1, 1, 1]);
    expect([...attributes.COLOR_0.subarray(0, 4), ...attributes.COLOR_0.subarray(-4)]).toEqual([
      1, 0, 0, 1, 0, 0, 1, 1,
    ]);
  });

  it('lets black display colours blacken neither a material nor a bare mesh', async () => {
    const black = (more?) => displayed('(0, 0, 0), (0, 0, 0)', 'uniform', more);
    const bound = firstSurface(await read(layer(black(boundTo('/Red')) + painted('/Red', '1, 0, 0'))));
    expect([bound.material.getBaseColorFactor(), bound.attributes.COLOR_0]).toEqual([[1, 0, 0, 1], undefined]);
    const bare = firstSurface(await read(layer(black())));
    expect([bare.material.getBaseColorFactor(), bare.attributes.COLOR_0]).toEqual([[0.6, 0.6, 0.6, 1], undefined]);
    expect(firstSurface(await read(layer(black()), { ignore: ['blackVertexColours'] })).attributes.COLOR_0[0]).toBe(0);
  });

  it("approximates another renderer's surface, and says so", async () => {
    const surface = shader(
      'S',
      'ND_standard_surface_surfaceshader',
      'color3f inputs:base_color = (0, 1, 0)\nfloat inputs:metalness = 1',
    );
    const model = await read(
      layer(
        square('A', boundTo('/M')) +
          prim('Material', 'M', `token outputs:mtlx:surface.connect = </M/S.outputs:out>\n${surface}`),
      ),
    );
    const made = firstSurface(model).material;
    expect([made.getBaseColorFactor(), made.getMetallicFactor()]).toEqual([[0, 1, 0, 1], 1]);
    expect(model.conversion.warnings).toEqual([expect.stringContaining('"M" is made for another renderer')]);
  });

  it('names a missing texture or material', async () => {
    const { conversion } = await read(
      layer(
        square('A', boundTo('/M')) +
          square('B', boundTo('/Gone')) +
          material('/M', COLOUR, texture('Image', 'maps/oak.png')),
      ),
    );
    expect(conversion.missing).toEqual(['oak.png']);
    expect(conversion.warnings).toEqual([expect.stringContaining('oak.png'), expect.stringContaining('"Gone"')]);
  });
});
