import * as fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { factsOf } from '../../../src/pipeline/audit/facts';
import { playerOf } from '../../../src/pipeline/geometry/pose';
import { parseBinary } from '../../../src/pipeline/import/fbx/parse-binary';
import { parseText } from '../../../src/pipeline/import/fbx/parse-text';
import { textBytes } from '../../../src/pipeline/import/text-bytes';
import { Refusal } from '../../../src/pipeline/refusal';
import { fbxBinary, fbxFile, fbxText, meshRecords, properties } from '../../support/fbx';
import { SEEDED } from '../../support/files';
import { box, picture, quarters } from '../../support/models';
import { importFiles, rounded, surfaceOf, texelAt } from '../../support/pipeline';

const SECOND = 46_186_158_000n;
// Two ids that are one and the same double.
const MODEL = 2n ** 60n;
const GEOMETRY = 2n ** 60n + 1n;

function scene({ model = {}, settings, objects = [], connections = [], size = [1, 2, 3] } = {}) {
  return fbxFile({
    settings,
    objects: [
      ['Model', [MODEL, 'Model::Table', 'Mesh'], [properties(model)]],
      ['Geometry', [GEOMETRY, 'Geometry::', 'Mesh'], meshRecords(box(size))],
      ...objects,
    ],
    connections: [[GEOMETRY, MODEL], ...connections],
  });
}

const read = (records, more?) => importFiles({ 'table.fbx': fbxBinary(records), ...more });
const boundsOf = async (records) =>
  Object.values(factsOf((await read(records)).document).bounds).map((corner) => rounded(corner));
const grey = (level) =>
  picture(() => [level, level, level])
    .png()
    .toBuffer();

describe('units and axes', () => {
  it.each([
    ['text', fbxText],
    ['binary 7400', fbxBinary],
    ['binary 7700', (records) => fbxBinary(records, 7700)],
    ['text from Windows', (records) => `\uFEFF; FBX\r\n${fbxText(records).replaceAll('\n', '\r\n')}`],
  ])('applies centimetres in %s', async (_, write) => {
    const { document, conversion } = await importFiles({
      'table.FBX': write(scene({ settings: { UnitScaleFactor: 1 }, size: [100, 50, 25] })),
    });
    expect(rounded(factsOf(document).size)).toEqual([1, 0.5, 0.25]);
    expect(conversion).toMatchObject({ unitFrom: 'file', metresPerUnit: 0.01, warnings: [] });
    expect(surfaceOf(document).volume).toBeCloseTo(0.125);
  });

  it('turns a Z-up file in inches once, whether or not the user says so too', async () => {
    const file = {
      'table.fbx': fbxText(
        scene({ settings: { UnitScaleFactor: 2.54, UpAxis: 2, FrontAxis: 1, FrontAxisSign: -1 }, size: [10, 20, 30] }),
      ),
    };
    for (const options of [{}, { up: 'z' }])
      expect(rounded(factsOf((await importFiles(file, options)).document).bounds.min)).toEqual([
        -0.127, -0.381, -0.508,
      ]);
  });

  it('keeps a declared unit that gives an absurd size, and says so', async () => {
    const { document, conversion } = await read(scene({ size: [180, 75, 90] }));
    expect([factsOf(document).size[0], conversion.warnings]).toEqual([180, [expect.stringContaining('180 m')]]);
  });
});

describe('transforms', () => {
  it.each([
    [
      'a rotation pivot',
      { 'Lcl Rotation': [0, 0, 90], RotationPivot: [0, 2, 0] },
      [
        [0, 1.5, -1.5],
        [2, 2.5, 1.5],
      ],
    ],
    [
      'a scaling pivot',
      { 'Lcl Scaling': [1, 2, 1], ScalingPivot: [0, 2, 0] },
      [
        [-0.5, -2, -1.5],
        [0.5, 2, 1.5],
      ],
    ],
    [
      'pre- and post-rotation',
      { PreRotation: [90, 0, 0], PostRotation: [90, 0, 0] },
      [
        [-0.5, 0, -1.5],
        [0.5, 2, 1.5],
      ],
    ],
    [
      'X before Y',
      { 'Lcl Rotation': [90, 90, 0] },
      [
        [0, -1.5, -0.5],
        [2, 1.5, 0.5],
      ],
    ],
    [
      'Y before X',
      { 'Lcl Rotation': [90, 90, 0], RotationOrder: 3 },
      [
        [-1.5, -0.5, 0],
        [1.5, 0.5, 2],
      ],
    ],
    [
      'a geometric offset',
      { GeometricTranslation: [1, 0, 0], 'Lcl Scaling': [2, 1, 1] },
      [
        [1, 0, -1.5],
        [3, 2, 1.5],
      ],
    ],
  ])('follows %s', async (_, model, bounds) => {
    expect(await boundsOf(scene({ model }))).toEqual(bounds);
  });

  it.each([
    [
      0,
      [
        [-2, -1, -1.5],
        [0, 1, 1.5],
      ],
    ],
    [
      1,
      [
        [-4, -0.5, -1.5],
        [0, 0.5, 1.5],
      ],
    ],
    [
      2,
      [
        [-2, -0.5, -1.5],
        [0, 0.5, 1.5],
      ],
    ],
  ])("inherits a parent's scale by rule %d", async (InheritType, bounds) => {
    const parent = ['Model', [5n, 'Model::Parent', 'Null'], [properties({ 'Lcl Scaling': [2, 1, 1] })]];
    expect(
      await boundsOf(
        scene({ model: { InheritType, 'Lcl Rotation': [0, 0, 90] }, objects: [parent], connections: [[MODEL, 5n]] }),
      ),
    ).toEqual(bounds);
  });
});

describe('materials', () => {
  const texture = (id, name, content?) => [
    ['Texture', [id, 'Texture::', ''], [['FileName', [`C:\\Work\\${name}`]]]],
    ['Video', [id + 1n, 'Video::', 'Clip'], content ? [['Content', [content]]] : []],
  ];

  it.each([
    ['binary', fbxBinary],
    ['text', fbxText],
  ])("reads Max's physical material, with maps inside a %s file and beside it", async (_, write) => {
    const values = {
      '3dsMax|Parameters|base_color': [1, 0, 0, 1],
      '3dsMax|Parameters|metalness': 0.25,
      '3dsMax|Parameters|roughness_inv': 1,
    };
    const objects = [
      ['Material', [7n, 'Material::Oak', ''], [properties(values)]],
      ...texture(10n, 'oak.png', await picture(quarters).png().toBuffer()),
      ...texture(20n, 'Gloss.png'),
      ...texture(30n, 'lost.png'),
    ];
    const connections = [
      [7n, MODEL],
      [11n, 10n],
      [10n, 7n, '3dsMax|Parameters|base_color_map'],
      [20n, 7n, '3dsMax|Parameters|roughness_map'],
      [30n, 7n, '3dsMax|Parameters|bump_map'],
    ];
    const { document, conversion } = await importFiles({
      'table.fbx': write(scene({ objects, connections })),
      'maps/gloss.PNG': await grey(200),
    });
    const [material] = document.getRoot().listMaterials();
    expect([material.getName(), material.getMetallicFactor(), conversion.missing]).toEqual(['Oak', 0.25, ['lost.png']]);
    expect(await texelAt(material.getBaseColorTexture(), 0.1, 0.1)).toEqual([220, 30, 30, 255]);
    expect((await texelAt(material.getMetallicRoughnessTexture(), 0, 0))[1]).toBe(55);
  });

  it("reads Maya's PBR material", async () => {
    const values = {
      DiffuseColor: [1, 1, 1],
      'Maya|baseColor': [0.2, 0.4, 0.8],
      'Maya|base': 0.5,
      'Maya|specularRoughness': 0.3,
      'Maya|metalness': 1,
    };
    const [material] = (
      await read(
        scene({
          objects: [['Material', [7n, 'Material::Steel', ''], [properties(values)]]],
          connections: [[7n, MODEL]],
        }),
      )
    ).document
      .getRoot()
      .listMaterials();
    expect([material.getBaseColorFactor(), material.getRoughnessFactor(), material.getMetallicFactor()]).toEqual([
      [0.1, 0.2, 0.4, 1],
      0.3,
      1,
    ]);
  });
});

describe('motion', () => {
  const heightAt = (document, seconds) => {
    const [animation] = document.getRoot().listAnimations();
    return playerOf(animation)(seconds)(animation.listChannels()[0].getTargetNode())[13];
  };

  it('bakes a take, and binds a skin to its bone', async () => {
    const corners = Array.from({ length: 24 }, (_, at) => at);
    const objects = [
      ['Model', [5n, 'Model::Bone', 'LimbNode'], [properties({ 'Lcl Translation': [0, 1, 0] })]],
      ['Deformer', [6n, 'Deformer::', 'Skin'], []],
      [
        'Deformer',
        [7n, 'SubDeformer::', 'Cluster'],
        [
          ['Indexes', [Int32Array.from(corners)]],
          ['Weights', [Float64Array.from(corners, () => 0.5)]],
          ['Transform', [Float64Array.of(1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 4, -1, 0, 1)]],
        ],
      ],
      ['AnimationStack', [8n, 'AnimStack::Lift', ''], []],
      ['AnimationLayer', [9n, 'AnimLayer::', ''], []],
      ['AnimationCurveNode', [10n, 'AnimCurveNode::T', ''], []],
      [
        'AnimationCurve',
        [11n, 'AnimCurve::', ''],
        [
          ['KeyTime', [BigInt64Array.of(0n, 2n * SECOND)]],
          ['KeyValueFloat', [Float32Array.of(1, 5)]],
          ['Pre-Extrapolation', [], []],
        ],
      ],
    ];
    const connections = [
      [6n, GEOMETRY],
      [7n, 6n],
      [5n, 7n],
      [9n, 8n],
      [10n, 9n],
      [10n, 5n, 'Lcl Translation'],
      [11n, 10n, 'd|Y'],
    ];
    for (const write of [fbxBinary, fbxText]) {
      const { document } = await importFiles({ 'table.fbx': write(scene({ objects, connections })) });
      expect(factsOf(document)).toMatchObject({
        bounds: { min: [3.5, 0, -1.5] },
        animations: [{ name: 'Lift', seconds: 2 }],
      });
      expect(heightAt(document, 0.5)).toBeCloseTo(2);
    }
  });

  it.each([
    ['text', fbxText],
    ['binary', (records) => fbxBinary(records, 6100)],
  ])('reads version 6100 in %s, with its textures and takes', async (_, write) => {
    const layer = [
      'LayerElementTexture',
      [0],
      [
        ['MappingInformationType', ['AllSame']],
        ['TextureId', [0]],
      ],
    ];
    const keys = ['Key', [0n, 0, 76, SECOND, 4, 76]];
    const take = [
      'Take',
      ['Lift'],
      [['Model', ['Model::Table'], [['Channel', ['Transform'], [['Channel', ['T'], [['Channel', ['Y'], [keys]]]]]]]]],
    ];
    const records = fbxFile({
      version: 6100,
      objects: [
        [
          'Model',
          ['Model::Table', 'Mesh'],
          [properties({ 'Lcl Scaling': [2, 1, 1] }, 6100), ...meshRecords(box([1, 2, 3]), 6100), layer],
        ],
        ['Texture', ['Texture::Oak', 'TextureVideoClip'], [['FileName', ['oak.png']]]],
      ],
      connections: [['Texture::Oak', 'Model::Table']],
      more: [['Takes', [], [take]]],
    });
    const { document } = await importFiles({ 'table.fbx': write(records), 'oak.png': await grey(90) });
    expect(factsOf(document)).toMatchObject({ size: [2, 2, 3], textures: 1 });
    expect(heightAt(document, 0.25)).toBeCloseTo(1);
  });
});

describe('the parsers', () => {
  const value = fc.oneof(fc.integer(), fc.stringMatching(/^[\w ;{},]*$/));
  const { record } = fc.letrec((tie) => ({
    record: fc.tuple(
      fc.stringMatching(/^[A-Z]\w{0,8}$/),
      fc.array(value, { maxLength: 4 }),
      fc.oneof({ maxDepth: 3 }, fc.constant([]), fc.array(tie('record'), { maxLength: 3 })),
    ),
  }));
  const plain = ({ name, values, children }) => [name, values, children.map(plain)];

  it('read back any tree from either form', async () => {
    const property = fc.property(
      fc.array(record, { maxLength: 4 }),
      fc.constantFrom(7400, 7500),
      (records, version) => {
        expect(parseBinary('', fbxBinary(records, version)).children.map(plain)).toEqual(records);
        expect(parseText('', textBytes(Buffer.from(fbxText(records)))).children.map(plain)).toEqual(records);
      },
    );
    await fc.assert(property, SEEDED);
  });

  it('refuse a file that is cut short anywhere', async () => {
    for (const whole of [fbxBinary(scene()), Buffer.from(fbxText(scene()))]) {
      for (let length = 40; length < whole.length - 20; length += 37)
        await expect(importFiles({ 'table.fbx': whole.subarray(0, length) })).rejects.toThrow(
          /^table\.fbx: .*(cut short|older than)/,
        );
    }
  });

  it('either read or refuse a file with any byte changed', async () => {
    const whole = fbxBinary(scene());
    const property = fc.property(fc.nat(whole.length - 1), fc.nat(255), async (at, byte) => {
      const outcome = await importFiles({ 'table.fbx': Buffer.from(whole).fill(byte, at, at + 1) }).catch(
        (error) => error,
      );
      expect(outcome instanceof Refusal || factsOf(outcome.document).size.every(Number.isFinite)).toBe(true);
    });
    await fc.assert(property, SEEDED);
  });

  it('refuse an array that would unpack past the limit, without unpacking it', async () => {
    const bytes = fbxBinary(scene());
    bytes.writeUInt32LE(400_000_000, bytes.indexOf('UVd') + 3);
    await expect(importFiles({ 'table.fbx': bytes })).rejects.toThrow(/3,200,000,000 bytes of data once unpacked/);
  });
});
