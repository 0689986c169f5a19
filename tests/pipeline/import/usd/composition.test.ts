import { zipSync } from 'fflate';
import { expect, it } from 'vitest';
import { packUsdz } from '../../../../src/pipeline/export/usdz/package';
import { modelBounds, sizeOf, surfacesOf } from '../../../../src/pipeline/geometry/surfaces';
import { picture, quarters } from '../../../support/models';
import { importFiles, rounded } from '../../../support/pipeline';
import { seenAlong } from '../../../support/rays';
import { boundTo, inBothFormats, layer, material, moved, prim, square, texture } from '../../../support/usd';

const PNG = await picture(quarters, 4).png().toBuffer();
const widthOf = ({ document }) => rounded(sizeOf(modelBounds(document)))[0];
const drawn = ({ document }) =>
  document
    .getRoot()
    .listNodes()
    .flatMap((node) => (node.getMesh() ? node.getName() : []));
const cube = (name, size, metadata = '') => prim('Cube', name, size ? `double size = ${size}` : '', metadata);
const withDefault = (body, name) => layer(body, `defaultPrim = "${name}"`);

const STOOL = withDefault(
  prim(
    'Xform',
    'Stool',
    square('Seat', boundTo('/Stool/Oak')) +
      material(
        '/Stool/Oak',
        'color3f inputs:diffuseColor.connect = </Stool/Oak/Image.outputs:rgb>',
        texture('Image', './oak.png'),
      ),
  ),
  'Stool',
);

inBothFormats((read) => {
  it.each(['references', 'payload'])(
    'follows %s into a folder, and shares what instances have in common',
    async (arc) => {
      const stools = [0, 2, 4].map((x) =>
        prim('Xform', `S${x}`, moved(x), `instanceable = true\n${arc} = @parts/stool.usd@`),
      );
      const model = await read({
        'a.usd': layer(stools.join('')),
        'oak.png': 'not this',
        'parts/stool.usd': STOOL,
        'parts/oak.png': PNG,
      });
      const root = model.document.getRoot();
      expect([widthOf(model), drawn(model).length, model.conversion.warnings]).toEqual([5, 3, []]);
      expect([root.listMeshes(), root.listMaterials(), root.listTextures()].map(({ length }) => length)).toEqual([
        1, 1, 1,
      ]);
    },
  );

  it('lets one use of a part have a colour of its own', async () => {
    const painted = prim(
      'Xform',
      'Part',
      square('Seat', boundTo('/Part/Paint')) + material('/Part/Paint', 'color3f inputs:diffuseColor = (1, 0, 0)'),
    );
    const blue = 'over "Paint" {\nover "Surface" {\ncolor3f inputs:diffuseColor = (0, 0, 1)\n}\n}';
    const uses = [
      prim('Xform', 'A', '', 'references = @b.usd@</Part>'),
      prim('Xform', 'B', moved(1) + blue, 'references = @b.usd@</Part>'),
    ];
    const { document } = await read({ 'a.usd': layer(uses.join('')), 'b.usd': layer(painted) });
    expect([0.4, 1.4].map((x) => seenAlong(document, [x, 0.5])[0].material.getBaseColorFactor())).toEqual([
      [1, 0, 0, 1],
      [0, 0, 1, 1],
    ]);
  });

  const ARCS = [
    'inherits = </Class>',
    'variants = {\nstring size = "large"\n}\nvariantSets = "size"',
    'references = </Reference>',
    'payload = </Payload>',
    'specializes = </Special>',
  ];
  it.each(['inherits', 'variants', 'references', 'payload', 'specializes'].map((name, at) => [name, at]))(
    'ranks %s above the arcs after it',
    async (_, at) => {
      const sized = (size) => `{\ndouble size = ${size}\n}\n`;
      const sources = `class "Class" ${sized(1)}over "Reference" ${sized(3)}over "Payload" ${sized(4)}class "Special" ${sized(5)}`;
      const variants = at < 2 ? `variantSet "size" = {\n"large" ${sized(2)}"small" ${sized(0.5)}}` : '';
      expect(widthOf(await read(layer(sources + prim('Cube', 'A', variants, ARCS.slice(at).join('\n')))))).toBe(at + 1);
    },
  );

  it('takes the variant that the referring file chooses, and says so', async () => {
    const variants = `variantSet "legs" = {\n"long" {\n${cube('Long', 2)}}\n"short" {\n${cube('Short', 1)}}\n}`;
    const choice = (name) => `variants = {\nstring legs = "${name}"\n}`;
    const model = await read({
      'a.usd': layer(prim('Xform', 'A', '', `references = @b.usd@\n${choice('short')}`)),
      'b.usd': withDefault(prim('Xform', 'B', variants, `${choice('long')}\nvariantSets = "legs"`), 'B'),
    });
    expect([drawn(model), model.conversion.warnings]).toEqual([
      ['Short'],
      ['Only the chosen variant of "legs" is used: short.'],
    ]);
  });

  it('lets a layer change, switch off and unlink what its sublayers define', async () => {
    const changes =
      'over "A" {\ndouble size = 3\n}\nover "B" (\nactive = false\n) {\n}\nover "C" (\ndelete references = @c.usd@\n) {\n}';
    const model = await read({
      'a.usd': layer(changes, 'metersPerUnit = 1\nsubLayers = [@b.usd@]'),
      'b.usd': layer(cube('A', 1) + cube('B', 9) + prim('Xform', 'C', '', 'prepend references = @c.usd@')),
      'c.usd': withDefault(prim('Xform', 'C', cube('D', 9)), 'C'),
    });
    expect([drawn(model), widthOf(model)]).toEqual([['A'], 3]);
  });

  const instancer = (body, metadata = '') =>
    layer(
      prim(
        'PointInstancer',
        'Legs',
        `rel prototypes = [</Legs/A>, </Legs/B>]\n${square('A')}${square('B', moved(0, 1))}${body}`,
        metadata,
      ),
    );
  it('names what it leaves out of a point instancer', async () => {
    const model = await read(
      instancer(`int[] protoIndices = [0]
        point3f[] positions = [(2, 0, 0)]
        color3f[] primvars:displayColor = [(1, 0, 0)] (interpolation = "vertex")
        double xformOp:rotateY.spline = { 1: 0, 24: 90, }`),
    );
    expect(model.conversion.warnings.join()).toMatch(/splines.*single copies in "Legs"/);
  });

  it("places a point instancer's copies, and not its prototypes", async () => {
    const model = await read(
      instancer(
        `int[] protoIndices = [0, 1, 0, 0]
        point3f[] positions = [(2, 0, 0), (6, 0, 0), (8, 0, 0), (9, 0, 0)]
        quath[] orientations = [(1, 0, 0, 0), (0, 0, 0, 1), (1, 0, 0, 0), (1, 0, 0, 0)]
        float3[] scales = [(1, 2, 1), (1, 1, 1), (1, 1, 1), (1, 1, 1)]
        int64[] invisibleIds = [2]`,
        'append inactiveIds = [3]',
      ),
    );
    const { min, max } = modelBounds(model.document);
    expect([[...surfacesOf(model.document)].length, ...rounded([...min, ...max])]).toEqual([2, 2, -2, 0, 6, 2, 0]);
  });

  it.each(['[0, 2]', '[0, 1, 1]'])('refuses the copies %s of two shapes at two positions', async (picks) => {
    const text = instancer(`int[] protoIndices = ${picks}\npoint3f[] positions = [(0, 0, 0), (2, 0, 0)]`);
    await expect(read(text)).rejects.toThrow('the copies in "Legs" do not match');
  });

  const HIDINGS = [
    'token visibility = "invisible"',
    'uniform token purpose = "guide"',
    'uniform token purpose = "proxy"',
  ];
  it.each(HIDINGS)('leaves out a group with %s, unless asked or it is all there is', async (hiding) => {
    const group = prim('Xform', 'Studio', `${hiding}\n${square('Backdrop')}`);
    const text = layer(square('Chair', 'uniform token purpose = "render"') + group);
    const model = await read(text);
    expect([drawn(model), model.conversion.warnings]).toEqual([['Chair'], [expect.stringMatching(/hides.*Studio/)]]);
    expect(drawn(await read(text, { ignore: ['hidden'] }))).toEqual(['Chair', 'Backdrop']);
    expect(drawn(await read(layer(group)))).toEqual(['Backdrop']);
  });

  it('names a layer or a prim that is missing', async () => {
    const uses = prim('Xform', 'B', '', 'references = @legs.usd@') + prim('Xform', 'C', '', 'references = </Gone>');
    const { conversion } = await read(layer(square('A') + uses));
    expect(conversion.missing).toEqual(['legs.usd']);
    expect(conversion.warnings).toEqual([
      expect.stringContaining('legs.usd, which holds a part'),
      expect.stringContaining('/Gone'),
    ]);
  });

  it.each([
    ['a reference', (other) => withDefault(prim('Xform', 'A', prim('Xform', 'B', '', `references = @${other}@`)), 'A')],
    ['a sublayer', (other) => layer(square('A'), `subLayers = [@${other}@]`)],
  ])('refuses %s that leads back', async (_, textOf) => {
    await expect(read({ 'a.usd': textOf('b.usd'), 'b.usd': textOf('a.usd') })).rejects.toThrow(
      'a part contains itself',
    );
  });
});

it.each(['../../stool.usda', '/stool.usda', 'file:///stool.usda', 'C:\\stool.usda'])(
  'looks for %s among the files of the upload alone',
  async (path) => {
    const text = layer(square('A') + prim('Xform', 'B', '', `references = @${path}@`));
    expect((await importFiles({ 'a.usda': text })).conversion.missing).toEqual(['stool.usda']);
    expect(drawn(await importFiles({ 'a.usda': text, 'stool.usda': STOOL, 'oak.png': PNG }))).toEqual(['A', 'Seat']);
  },
);

const usdz = (files) => packUsdz(Object.entries(files).map(([name, content]) => [name, Buffer.from(content)]));

it("starts from a USDZ's first layer, and opens the packages that it refers to", async () => {
  const inner = usdz({ 'parts/stool.usda': STOOL, 'parts/oak.png': PNG });
  const root = layer(
    prim('Xform', 'A', '', 'references = @inner.usdz@') +
      prim('Xform', 'B', moved(2), 'references = @inner.usdz[parts/stool.usda]@'),
  );
  const model = await importFiles({
    'a.usdz': usdz({ 'z.usda': root, 'a.usda': layer(cube('Other', 9)), 'inner.usdz': inner }),
  });
  expect([widthOf(model), model.document.getRoot().listTextures().length, model.conversion.warnings]).toEqual([
    3,
    1,
    [],
  ]);
});

it('reads a USDZ that was zipped by hand', async () => {
  const zip = zipSync({ '__MACOSX/._stool.usda': Buffer.from('x'), 'oak.png': PNG, 'stool.usda': Buffer.from(STOOL) });
  expect(drawn(await importFiles({ 'a.usdz': zip }))).toEqual(['Seat']);
});

it('refuses a few lines that ask for a billion parts', async () => {
  const levels = Array.from({ length: 30 }, (_, at) => {
    const halves = ['A', 'B'].map((name) => prim('Xform', name, '', `references = </L${at + 1}>`));
    return `${at ? 'over' : 'def'} "L${at}" {\n${halves.join('')}}\n`;
  });
  await expect(importFiles({ 'a.usda': layer(`${levels.join('')}over "L30" {\n${square('Leaf')}}`) })).rejects.toThrow(
    /limit/,
  );
});

it('counts the triangles of every instance before it builds any', async () => {
  const copies = (item) => Array(5000).fill(item).join();
  const body = `rel prototypes = </A/Ball>\nint[] protoIndices = [${copies(0)}]\npoint3f[] positions = [${copies('(0, 0, 0)')}]\n${prim('Sphere', 'Ball')}`;
  await expect(importFiles({ 'a.usda': layer(prim('PointInstancer', 'A', body)) })).rejects.toThrow(
    /triangles.*5,000,000/,
  );
});
