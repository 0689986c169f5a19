import { describe, expect, it } from 'vitest';
import { appearanceAt, BLUE, coloursAlong, GOLD, GREEN, linearOf, png, RED } from '../../support/appearance';
import { fbxBinary, fbxFile, fbxText, meshRecords, properties } from '../../support/fbx';
import { sheet } from '../../support/models';
import { importFiles } from '../../support/pipeline';

const MATERIAL = 3n;
const IMAGES = {
  'green.png': await png(GREEN),
  'dim.png': await png([51, 51, 51]),
  'slope.png': await png([128, 204, 230]),
  'stripes.png': await png((u) => (u < 0.5 ? RED : BLUE)),
};

const shares = (bytes) => bytes.map((byte) => byte / 255);
const under = (prefix, values) =>
  Object.fromEntries(Object.entries(values).map(([name, value]) => [`3dsMax|${prefix}|${name}`, value]));

describe.each([
  ['text', fbxText],
  ['binary', fbxBinary],
])('a material in a %s FBX', (_, write) => {
  /** Each map is a file's name, or a node: `{ file, values, maps }`. */
  function imported(values, maps = {}, creator = '') {
    const objects = [
      ['Model', [1n, 'Model::Panel', 'Mesh'], []],
      ['Geometry', [2n, 'Geometry::', 'Mesh'], meshRecords(sheet())],
      ['Material', [MATERIAL, 'Material::Finish', ''], [properties(values)]],
    ];
    const connections = [
      [2n, 1n],
      [MATERIAL, 1n],
    ];
    const connect = (inputs, target) => {
      for (const [property, map] of Object.entries(inputs)) {
        const node = typeof map === 'string' ? { file: map } : map;
        const id = BigInt(objects.length + 1);
        const records = [['RelativeFilename', [node.file ?? '']], properties(node.values ?? {})];
        objects.push(['Texture', [id, 'Texture::Map', ''], records]);
        connections.push([id, target, property]);
        connect(node.maps ?? {}, id);
      }
    };
    connect(maps, MATERIAL);
    const records = fbxFile({ objects, connections, more: [['Creator', [creator]]] });
    return importFiles({ 'panel.fbx': write(records), ...IMAGES });
  }
  const appearanceOf = async (...given) => appearanceAt((await imported(...given)).document, [0.5, 0.4]);

  it.each([0, 1])("of Max's glTF kind is glass only if that is switched on (%d)", async (on) => {
    const values = {
      ...under('main', { baseColor: linearOf(RED), metalness: 0, roughness: 0.3 }),
      ...under('extension', { enableTransmission: on, transmission: 1 }),
    };
    expect(await appearanceOf(values)).toMatchObject({ colour: RED, opacity: 1, roughness: 0.3, transmission: on });
  });

  it.each([
    [
      'V-Ray',
      under('basic', { diffuse: [0.5, 0.5, 0.5] }),
      'maps',
      'texmap_diffuse',
      'texmap_reflectionGlossiness',
      0.8,
    ],
    [
      'Corona',
      under('CoronaMtlPb', { colorDiffuse: [1, 1, 1] }),
      'CoronaMtlPb',
      'texmapDiffuse',
      'texmapReflectGlossiness',
      0.8,
    ],
    ["Corona's physical kind", {}, 'CoronaPhysicalMtlPb', 'baseTexmap', 'baseRoughnessTexmap', 0.2],
  ])('of %s has its maps', async (_name, values, group, colour, finish, roughness) => {
    const maps = under(group, { [colour]: 'green.png', [finish]: 'dim.png' });
    expect(await appearanceOf(values, maps)).toMatchObject({ colour: GREEN, roughness });
  });

  it('of V-Ray heeds the switch and the share of a map', async () => {
    const colourWith = async (settings) => {
      const values = { ...under('basic', { diffuse: [0, 0, 0] }), ...under('maps', settings) };
      return (await appearanceOf(values, under('maps', { texmap_diffuse: 'green.png' }))).colour;
    };
    expect(await colourWith({ texmap_diffuse_on: 0 })).toEqual([0, 0, 0]);
    expect(await colourWith({ texmap_diffuse_multiplier: 50 })).toEqual([35, 124, 47]);
  });

  it.each([
    ['metal', { reflection: linearOf(GOLD), reflection_fresnel: 0 }, { colour: GOLD, metalness: 1 }],
    ['lacquer', { reflection: [1, 1, 1], reflection_fresnel: 1 }, { colour: [0, 0, 0], metalness: 0 }],
    ['glass', { refraction: [1, 1, 1], refraction_fogColor: linearOf(BLUE) }, { colour: BLUE, transmission: 1 }],
  ])('of V-Ray, black in itself, may be %s', async (_name, values, expected) => {
    expect(await appearanceOf(under('basic', { diffuse: [0, 0, 0], ...values }))).toMatchObject(expected);
  });

  it('shows the image under a colour correction, and says that it is not corrected', async () => {
    const correction = { maps: under('parameters', { map: 'green.png' }) };
    const { document, conversion } = await imported({}, under('maps', { texmap_diffuse: correction }));
    expect(await coloursAlong(document, [0.5])).toEqual([GREEN]);
    expect(conversion.warnings).toEqual([expect.stringMatching(/"Finish" mixes, adjusts/)]);
  });

  it('takes the colour of its coat', async () => {
    const values = under('Parameters', { base_color: [1, 1, 1], coating: 1, coat_color: linearOf(RED) });
    expect((await appearanceOf(values)).colour).toEqual(RED);
  });

  it('glows by a map that replaces a weight of zero', async () => {
    const values = under('Parameters', { base_color: [1, 1, 1], emission: 0 });
    const { document } = await imported(values, under('Parameters', { emission_map: 'dim.png' }));
    expect(document.getRoot().listMaterials()[0].getEmissiveTexture().getName()).toBe('dim.png');
  });

  it.each([
    [{ TransparencyFactor: 0.6 }, 0.4, 0],
    [{ TransparencyFactor: 0.6, TransparentColor: [0, 0, 0] }, 0.4, 0],
    [{ TransparencyFactor: 1, TransparentColor: [0.6, 0.6, 0.6] }, 0.4, 0],
    [{ TransparencyFactor: 1, TransparentColor: [0, 0, 0] }, 1, 0],
    [{ TransparencyFactor: 1 }, 1, 0],
    [{ TransparencyFactor: 1, TransparentColor: [1, 1, 1], Opacity: 0 }, 1, 1],
  ])('with %j has an opacity of %d and a transmission of %d', async (values, opacity, transmission) => {
    expect(await appearanceOf(values)).toMatchObject({ opacity, transmission });
  });

  it('is metal if it is black with a coloured highlight', async () => {
    const black = { DiffuseColor: [0, 0, 0] };
    expect(await appearanceOf({ ...black, SpecularColor: shares(GOLD) })).toMatchObject({ colour: GOLD, metalness: 1 });
    expect(await appearanceOf({ ...black, SpecularColor: [1, 1, 1] })).toMatchObject({
      colour: [0, 0, 0],
      metalness: 0,
    });
  });

  const normalNode = (values) => ({ values: under('node', values), maps: under('node', { normal_map: 'slope.png' }) });

  it.each([
    ['BumpFactor', { BumpFactor: 0.5 }, { NormalMap: 'slope.png' }, 0.3],
    [
      "Max's amount",
      under('main', { baseColor: [1, 1, 1], bump_map_amt: 0.5 }),
      under('main', { norm_map: 'slope.png' }),
      0.3,
    ],
    [
      "V-Ray's multipliers",
      under('maps', { texmap_bump_multiplier: 25 }),
      under('maps', { texmap_bump: normalNode({ normal_map_multiplier: 2 }) }),
      0.3,
    ],
    ["Corona's switch for green", {}, under('CoronaMtlPb', { texmapBump: normalNode({ flipGreen: 1 }) }), -0.6],
  ])('applies %s to its normal map', async (_name, values, maps, upwards) => {
    expect((await appearanceOf(values, maps)).slope).toEqual([0, upwards]);
  });

  it.each([
    ['Autodesk', { Scaling: [2, 1, 1] }, [RED, BLUE, RED]],
    ['Blender', { Scaling: [0.5, 1, 1] }, [RED, BLUE, RED]],
    ['Autodesk', { Rotation: [0, 0, 180] }, [BLUE, BLUE, RED]],
    ['Blender', { Rotation: [0, 0, -Math.PI] }, [BLUE, BLUE, RED]],
  ])('from %s places a texture by %j', async (creator, values, colours) => {
    const { document } = await imported({}, { DiffuseColor: { file: 'stripes.png', values } }, creator);
    expect(await coloursAlong(document, [0.1, 0.4, 0.6])).toEqual(colours);
  });
});
