import { describe, expect, it } from 'vitest';
import { surfacesOf } from '../../../src/pipeline/geometry/surfaces';
import {
  animation,
  colladaFile,
  components,
  diffuse,
  FRAME,
  FRONT,
  geometry,
  instance,
  material,
  node,
  RICH_COLLADA,
  skin,
  SQUARE,
  TEXTURED,
  triangles,
  UVS,
  VERTEX,
} from '../../support/collada';
import { codesOf, coloursAlong, hexOf, metresOf, partNames, refusalOf } from '../../support/imported';
import { picture, quarters } from '../../support/models';
import { importFiles, rounded, surfaceOf } from '../../support/pipeline';
import { seenAlong } from '../../support/rays';

const PNG = await picture(quarters, 4).png().toBuffer();
const RED = material('red', diffuse('1 0 0 1'));
const BLUE = material('blue', diffuse('0 0 1 1'));
const PANEL = node('Panel', instance('panel', { front: 'paint' }));

const movedBy = (x) => [1, 0, 0, x, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1];
const read = (libraries, nodes, settings?, others = {}) =>
  importFiles({ 'a.dae': colladaFile(libraries, nodes, settings), ...others });
const shapeOf = (shape, settings?) => read([shape], [node('Panel', instance(/id="(\w+)"/.exec(shape)[1]))], settings);

async function painted(inputs, { tool = undefined, files = {}, ...options } = {}) {
  const libraries = [geometry('panel', FRONT, SQUARE, [UVS]), material('paint', inputs, options)];
  const { document, conversion } = await read(libraries, [PANEL], { tool }, files);
  return { paint: document.getRoot().listMaterials()[0], conversion };
}

it.each([
  ['<unit meter="0.0254" name="inch"/><up_axis>Z_UP</up_axis>', [0.0254, 0, 0.0508], 'file'],
  ['<unit meter="0,01"/><up_axis>X_UP</up_axis>', [0.02, 0.01, 0], 'file'],
  ['', [1, 2, 0], 'guess'],
])('takes the unit and the up axis of %j', async (asset, size, from) => {
  const { document, conversion } = await shapeOf(geometry('panel', FRONT, [0, 0, 0, 1, 0, 0, 1, 2, 0, 0, 2, 0]), {
    asset,
  });
  expect(metresOf(document)).toEqual(size);
  expect(conversion).toMatchObject({ format: 'dae', unitFrom: from, upFrom: from });
});

describe('faces', () => {
  it.each([
    ['polylist', '<vcount>4</vcount><p>0 1 2 3</p>'],
    ['polygons', '<p>0 1 2</p><p>0 2 3</p>'],
    ['tristrips', '<p>0 1 3 2</p>'],
    ['trifans', '<p>0 1 2 3</p>'],
  ])('of a <%s> cover the square and face the front', async (kind, lists) => {
    const { document } = await shapeOf(geometry('panel', `<${kind}>${VERTEX}${lists}</${kind}>`));
    expect(surfaceOf(document).area).toBeCloseTo(1);
    for (const point of [
      [0.1, 0.2],
      [0.9, 0.8],
    ])
      expect(seenAlong(document, point)[0].normal).toEqual([0, 0, 1]);
  });

  it('are read whole from a list of any length', async () => {
    const rows = Array.from({ length: 30_000 }, (_, at) => [0.123456, at, 0.7654321].join('\n'));
    const { document } = await shapeOf(
      geometry('panel', triangles([0, 15_000, 29_999]), [1, 1, 1]).replace('1 1 1', rows.join('\n')),
    );
    expect(metresOf(document)).toEqual([0, 29_999, 0]);
  });

  it('keep their holes', async () => {
    const { document } = await shapeOf(FRAME);
    expect(surfaceOf(document).area).toBeCloseTo(8);
    expect(seenAlong(document, [1.4, 1.5])).toEqual([]);
  });

  it('are turned to match their normals', async () => {
    const normals = ['NORMAL', SQUARE.map((_, at) => -Number(at % 3 === 2)), 3];
    const { conversion } = await shapeOf(geometry('panel', FRONT, SQUARE, [normals]));
    expect(codesOf(conversion)).toEqual(['convention.inwardFaces']);
  });

  it('keep their shape far from the origin', async () => {
    const { document } = await shapeOf(
      geometry(
        'panel',
        FRONT,
        SQUARE.map((value) => value * 0.123 + 5_000_000),
      ),
    );
    expect(metresOf(document)).toEqual([0.123, 0.123, 0]);
  });

  it('take the colours of their vertices', async () => {
    const { document } = await shapeOf(geometry('panel', FRONT, SQUARE, [['COLOR', SQUARE.map(() => 0.5), 3]]));
    const [{ attributes, material: paint }] = surfacesOf(document);
    expect([hexOf(paint), ...rounded(attributes.COLOR_0.subarray(0, 4), 3)]).toEqual([
      'ffffff',
      0.214,
      0.214,
      0.214,
      1,
    ]);
  });

  it('of a skin follow its joints', async () => {
    const bone = node('Bone', '<translate>0 -2 0</translate>');
    const { document } = await read(
      [geometry('panel'), skin('panel')],
      [node('Cloth', instance('skin', {}, 'controller')), bone],
    );
    expect(metresOf(document)).toEqual([1, 3, 0]);
  });
});

describe('as SketchUp writes it', () => {
  const BACK = triangles([2, 1, 0, 3, 2, 0], 'back');
  const use = (at, matrix) =>
    `<node name="instance_${at}"><matrix>${matrix}</matrix><instance_node url="#Door"/></node>`;

  it('a component is stored once, has its name, and shows each side’s paint even when mirrored', async () => {
    const door = node('Door', instance('panel', { front: 'red', back: 'blue' }));
    const { document } = await read(
      [geometry('panel', FRONT + BACK), RED, BLUE, components(door)],
      [node('SketchUp', use(0, '1 0 0 0 0 1 0 0 0 0 1 0 0 0 0 1'), use(1, '-1 0 0 3 0 1 0 0 0 0 1 0 0 0 0 1'))],
    );
    expect([partNames(document), document.getRoot().listMeshes().length]).toEqual([['Door', 'Door'], 1]);
    for (const x of [0.3, 2.3])
      expect(['front', 'back'].map((from) => coloursAlong(document, [x, 0.4], from))).toEqual([['ff0000'], ['0000ff']]);
  });

  it('a pane with two sides is looked through once', async () => {
    const glass = material('glass', diffuse('0 0 1 0.5'));
    const { document } = await read(
      [geometry('panel', FRONT + BACK), glass],
      [node('Pane', instance('panel', { front: 'glass', back: 'glass' }))],
    );
    expect(['front', 'back'].map((from) => seenAlong(document, [0.3, 0.4], from).length)).toEqual([1, 1]);
  });

  it('a group’s geometries are one part, without its edges', async () => {
    const edges = geometry(
      'edges',
      `<lines count="1">${VERTEX}<p>0 2</p></lines>`,
      SQUARE.map((value) => value * 9),
    );
    const side = geometry(
      'side',
      FRONT,
      SQUARE.map((value) => value + 1),
    );
    const group = node('Box', ...['panel', 'side', 'edges'].map((id) => instance(id, { front: 'red' })));
    const { document, conversion } = await read([geometry('panel'), side, edges, RED], [group]);
    expect([...surfacesOf(document)]).toHaveLength(1);
    expect([metresOf(document), codesOf(conversion)]).toEqual([[2, 2, 1], ['leftOut.linesAndPoints']]);
  });

  it('a matrix may scale by its last number', async () => {
    const { document } = await read(
      [geometry('panel'), components(node('Door', instance('panel')))],
      [use(0, '1 0 0 0 0 1 0 0 0 0 1 0 0 0 0 0.5')],
    );
    expect(metresOf(document)).toEqual([2, 2, 0]);
  });
});

describe('a material', () => {
  const clear = (mode, colour, factor) =>
    `<transparent${mode && ` opaque="${mode}"`}><color>${colour}</color></transparent><transparency><float>${factor}</float></transparency>`;

  it.each([
    ['SketchUp 23.1', clear('RGB_ZERO', '0.7 0.7 0.7 0.7', 1), 0.3],
    ['SketchUp 8.0', clear('A_ONE', '1 1 1 0.3', 1), 0.3],
    ['Google SketchUp 6.0.515', clear('', '1 1 1 1', 0.7), 0.3],
    ['Google SketchUp 6.0.515', clear('', '1 1 1 1', 0), 1],
    ['FBX COLLADA exporter', clear('', '1 1 1 1', 0.7), 0.3],
    ['OpenCOLLADA for 3ds Max', clear('A_ONE', '1 1 1 1', 0.3), 0.3],
    ['OpenCOLLADA2011 x64', clear('RGB_ZERO', '0 0 0 1', 1), 1],
    ['Maya 7.0 | ColladaMaya v2.01', clear('', '0 0 0 1', 0), 1],
    ['Blender 2.79.0', '<transparency><float>0.3</float></transparency>', 0.3],
    ['Blender 3.4.1', '<transparent opaque="A_ONE"><color>0 0 0 0.3</color></transparent>', 0.3],
  ])('of %s with %s has the opacity %d', async (tool, inputs, opacity) => {
    const { paint } = await painted(diffuse('1 0 0 1') + inputs, { tool });
    expect([paint.getAlphaMode(), ...rounded([paint.getAlpha()])]).toEqual([opacity < 1 ? 'BLEND' : 'OPAQUE', opacity]);
  });

  it.each([
    ['SketchUp 23.1', '808080'],
    ['Blender 3.4.1', 'bc'.repeat(3)],
  ])('of %s has its colour as that program shows it', async (tool, hex) => {
    expect(hexOf((await painted(diffuse('0.502 0.502 0.502 1'), { tool })).paint)).toBe(hex);
  });

  it('of SketchUp with no opacity is glass', async () => {
    const { paint } = await painted(diffuse('0 0 0 1') + clear('A_ONE', '1 1 1 0', 1));
    expect([hexOf(paint), paint.getExtension('KHR_materials_transmission').getTransmissionFactor()]).toEqual([
      'ffffff',
      1,
    ]);
  });

  it('of Blender is metal by its reflectivity, and that of others is not', async () => {
    const inputs = '<reflectivity><float>1</float></reflectivity>';
    const results = await Promise.all(
      ['Blender 3.4.1', 'Blender 2.79.0', 'Maya'].map((tool) => painted(inputs, { tool })),
    );
    expect(results.map(({ paint }) => paint.getMetallicFactor())).toEqual([1, 0, 0]);
  });

  it.each([
    '<init_from>a/oak%20veneer.png</init_from>',
    '<init_from>file:///C:/Users/Ada/a/oak veneer.png</init_from>',
    '<init_from><ref>./a/oak veneer.png</ref></init_from>',
    `<init_from><hex format="PNG">${PNG.toString('hex')}</hex></init_from>`,
  ])('finds its image (%#)', async (image) => {
    const { paint, conversion } = await painted(TEXTURED, {
      image,
      files: image.includes('hex') ? {} : { 'a/oak veneer.png': PNG },
    });
    expect([paint.getBaseColorTexture().getSize(), conversion.warnings]).toEqual([[4, 4], []]);
  });

  it('names an image that is missing', async () => {
    const { conversion } = await painted(TEXTURED, { image: '<init_from>a/oak.png</init_from>' });
    expect(conversion.missing).toEqual(['oak.png']);
  });

  it('repeats a texture as Maya and Max do, and takes their bump map', async () => {
    const texture =
      '<texture texture="sampler"><extra><technique profile="MAYA"><repeatU>3</repeatU><repeatV>2</repeatV></technique></extra></texture>';
    const { paint } = await painted(`<diffuse>${texture}</diffuse>`, {
      image: '<init_from>a.png</init_from>',
      extra: `<extra><technique profile="FCOLLADA"><bump>${texture}</bump></technique></extra>`,
      files: { 'a.png': PNG },
    });
    expect(paint.getBaseColorTextureInfo().getExtension('KHR_texture_transform').getScale()).toEqual([3, 2]);
    expect(paint.getNormalTexture()).not.toBeNull();
  });

  it('cuts out the clear pixels of its texture', async () => {
    const leaf = await picture((u) => [0, 255, 0, u < 0.5 ? 0 : 255], 8)
      .png()
      .toBuffer();
    const inputs = `${TEXTURED}<transparent opaque="A_ONE"><texture texture="sampler"/></transparent>`;
    const { paint } = await painted(inputs, { image: '<init_from>a.png</init_from>', files: { 'a.png': leaf } });
    expect(paint.getAlphaMode()).toBe('MASK');
  });
});

it('leaves out a hidden node with what is under it, unless the user wants it', async () => {
  const hidden = '<extra><technique profile="FCOLLADA"><visibility>0.000000</visibility></technique></extra>';
  const files = {
    'a.dae': colladaFile(
      [geometry('panel')],
      [node('Seat', instance('panel')), node('Studio', node('Floor', instance('panel')), hidden)],
    ),
  };
  expect(partNames((await importFiles(files)).document)).toEqual(['Seat']);
  expect(partNames((await importFiles(files, { ignore: ['hidden'] })).document)).toEqual(['Seat', 'Floor']);
});

it.each([
  ['an angle', '<rotate sid="turn">0 0 1 0</rotate>', 'Door/turn.ANGLE', [0, 360], 'rotation', [0, 0, 1, 0]],
  [
    'a matrix',
    `<matrix sid="place">${movedBy(0).join(' ')}</matrix>`,
    'Door/place',
    [0, 4].flatMap(movedBy),
    'translation',
    [4, 0, 0],
  ],
])('animates %s', async (_, transform, target, values, path, middle) => {
  const { document, conversion } = await read(
    [geometry('panel'), animation(target, [1, 2], values)],
    [node('Door', transform, instance('panel'))],
  );
  const [channel, ...others] = document.getRoot().listAnimations()[0].listChannels();
  const times = channel.getSampler().getInput().getArray();
  expect([channel.getTargetPath(), times[0], times.at(-1), others, conversion.warnings]).toEqual([path, 0, 1, [], []]);
  expect(
    rounded(
      channel
        .getSampler()
        .getOutput()
        .getElement(times.length >> 1, []),
    ).map(Math.abs),
  ).toEqual(middle);
});

it('says what it cannot show', async () => {
  const { conversion } = await read(
    [geometry('panel'), animation('paint/diffuse', [0, 1], [0, 1])],
    [PANEL, node('Leg', '<instance_node url="legs.dae#leg"/>')],
  );
  expect(codesOf(conversion).toSorted()).toEqual([
    'collada.animation',
    'collada.materialMissing',
    'collada.partMissing',
  ]);
});

const withFaces = (faces, positions?) => colladaFile([geometry('panel', faces, positions)], [PANEL]);
const doubling = Array.from({ length: 40 }, (_, at) => node(`n${at}`, `<instance_node url="#n${at + 1}"/>`.repeat(2)));

it.each([
  ['cut short', RICH_COLLADA.slice(0, RICH_COLLADA.indexOf('<node id="Bone"')), /cut short/],
  ['other XML', '<?xml version="1.0"?><Error>Access denied</Error>', /not a COLLADA model/],
  ['only points', withFaces(''), /point cloud/],
  ['fewer faces than it says', withFaces(FRONT.replace('"2"', '"3"')), /shorter than it says/],
  ['a face without its vertex', withFaces(triangles([0, 1, 4])), /names a vertex that does not exist/],
  ['a word among numbers', withFaces(FRONT, SQUARE.with(4, 'oak')), /"oak" in place of a number/],
  ['a component inside itself', colladaFile([], [node('Box', '<instance_node url="#Box"/>')]), /contains itself/],
  [
    'a trillion components',
    colladaFile([components(...doubling)], ['<node><instance_node url="#n0"/></node>']),
    /100,000/,
  ],
])('refuses a file that is or has %s', async (_, text, cause) => {
  expect(await refusalOf({ 'a.dae': text })).toMatch(cause);
});
