import { zipSync } from 'fflate';
import { expect, it } from 'vitest';
import { surfacesOf } from '../../../src/pipeline/geometry/surfaces';
import { codesOf, coloursAlong, metresOf, partNames, refusalOf } from '../../support/imported';
import { picture, quarters } from '../../support/models';
import { importFiles, rounded } from '../../support/pipeline';
import { BASE_MATERIALS, COLOURS, modelPart, movedBy, panel, TEXTURE, threeMfFile } from '../../support/three-mf';

const read = (model, others?) => importFiles({ 'a.3mf': threeMfFile(model, others) });

it.each([
  ['', [0.2, 0.1, 0]],
  ['unit="inch"', [5.08, 2.54, 0]],
])('stands up a model with the attribute %j', async (unit, size) => {
  const { document, conversion } = await read(modelPart(panel(1), undefined, unit));
  expect(metresOf(document)).toEqual(size);
  expect(conversion).toMatchObject({ format: '3mf', unitFrom: 'file', upFrom: 'file', warnings: [] });
});

it('stores an object of another part once for all its uses', async () => {
  const uses = [0, 300].map((x) => `<component objectid="1" p:path="/3D/Door.model" ${movedBy(x)}/>`);
  const { document } = await read(modelPart(`<object id="1"><components>${uses.join('')}</components></object>`), {
    '3D/door.model': modelPart(panel(1, 'name="Door &amp; frame"'), ''),
  });
  expect([metresOf(document), partNames(document)]).toEqual([
    [0.5, 0.1, 0],
    ['Door & frame', 'Door & frame'],
  ]);
  expect(document.getRoot().listMeshes()).toHaveLength(1);
});

it('gives a triangle its own material, or its object’s', async () => {
  const { document } = await read(modelPart(BASE_MATERIALS + panel(1, 'pid="5" pindex="0"', '', 'p1="1"')));
  expect([coloursAlong(document, [0.19, 0.01]), coloursAlong(document, [0.01, 0.09])]).toEqual([
    ['ff0000'],
    ['0000ff'],
  ]);
  const materials = document.getRoot().listMaterials();
  expect(materials.map((each) => [each.getName(), ...rounded([each.getAlpha()], 2)])).toEqual([
    ['Red', 1],
    ['Glass', 0.5],
  ]);
});

it('blends the colours of a triangle’s corners', async () => {
  const [{ attributes }] = surfacesOf(
    (await read(modelPart(COLOURS + panel(1, '', 'pid="8" p1="0" p2="1" p3="1"')))).document,
  );
  expect([...attributes.COLOR_0.subarray(0, 8)]).toEqual([1, 0, 0, 1, 0, 1, 0, 1]);
});

it('takes a texture from the package, and names one that is missing', async () => {
  const model = modelPart(TEXTURE + panel(1, '', 'pid="7" p1="0" p2="1" p3="2"'));
  const [{ attributes, material }] = surfacesOf(
    (await read(model, { '3D/a.png': await picture(quarters, 4).png().toBuffer() })).document,
  );
  expect([material.getBaseColorTexture().getSize(), [...attributes.TEXCOORD_0.subarray(0, 6)]]).toEqual([
    [4, 4],
    [0, 1, 1, 1, 1, 0],
  ]);
  expect((await read(model)).conversion.missing).toEqual(['a.png']);
});

it('takes a slicer’s filament colours, and leaves out its modifiers and supports', async () => {
  const whole = '<object id="1"><components><component objectid="2"/><component objectid="3"/></components></object>';
  const { document, conversion } = await read(
    modelPart(panel(2) + panel(3) + panel(4, 'type="support"') + whole, '<item objectid="1"/><item objectid="4"/>'),
    {
      'Metadata/project_settings.config': '{"filament_colour": ["#FF0000", "#00FF00"]}',
      'Metadata/model_settings.config': `<config><object id="1"><metadata key="extruder" value="2"/>
<part id="2" subtype="normal_part"><metadata key="name" value="Vase"/></part><part id="3" subtype="modifier_part"/></object></config>`,
    },
  );
  expect([partNames(document), coloursAlong(document, [0.19, 0.01]), codesOf(conversion)]).toEqual([
    ['Vase'],
    ['00ff00'],
    ['threeMf.printAids'],
  ]);
});

it('warns of a sliced object', async () => {
  expect(codesOf((await read(modelPart(panel(1, 's:slicestackid="9"')))).conversion)).toEqual(['threeMf.slices']);
});

it('keeps the shape of a mesh far from the origin', async () => {
  const far = panel(1).replace(/x="(\d+)"/g, (_, x) => `x="${Number(x) + 5e9}"`);
  expect(metresOf((await read(modelPart(far))).document)).toEqual([0.2, 0.1, 0]);
});

const GOOD = modelPart(panel(1));
const LATTICE = 'requiredextensions="b" xmlns:b="http://schemas.microsoft.com/3dmanufacturing/beamlattice/2017/02"';

it.each([
  ['cut short', threeMfFile(GOOD).subarray(0, -100), /cut short/],
  ['a model part that is cut short', threeMfFile(GOOD.slice(0, GOOD.indexOf('<triangle v1="0" v2="2"'))), /cut short/],
  ['another zip', zipSync({ 'a.txt': Buffer.from('a') }), /not a 3MF model/],
  ['only G-code', threeMfFile(modelPart('', ''), { 'Metadata/plate_1.gcode': 'G1' }), /instructions for a printer/],
  [
    'a lost object',
    threeMfFile(modelPart(panel(1), '<item objectid="1"/><item objectid="2"/>')),
    /object 2, which does not exist/,
  ],
  ['a face without its vertex', threeMfFile(GOOD.replace('v3="3"', 'v3="4"')), /names a vertex/],
  [
    'an object inside itself',
    threeMfFile(modelPart('<object id="1"><components><component objectid="1"/></components></object>')),
    /contains itself/,
  ],
  ['only points', threeMfFile(GOOD.replace(/<triangles>.*<\/triangles>/, '')), /point cloud/],
  ['a lattice', threeMfFile(modelPart(panel(1), undefined, LATTICE)), /needs the extension beamlattice/],
])('refuses a file that is or has %s', async (_, content, cause) => {
  expect(await refusalOf({ 'a.3mf': content })).toMatch(cause);
});
