import { describe, expect, it } from 'vitest';
import { factsOf } from '../../../src/pipeline/audit/facts';
import { FBX_FORMS, fbxFile, fbxObject, layerRecord, meshRecords, properties } from '../../support/fbx';
import { box, sheet } from '../../support/models';
import { importFiles, surfaceOf } from '../../support/pipeline';

const MAX = ['SceneInfo', [], [properties({ 'Original|ApplicationName': '3ds Max' })]];
const BLENDER = ['Creator', ['Blender (stable FBX IO)']];

/** Each entry has a name, and may have a parent `in`, a layer `on`, a `kind`, a `mesh` and properties. */
function sceneWith(entries, header?) {
  const idOf = (name) => entries.findIndex((entry) => entry.name === name) + 1;
  const objects = [];
  const connections = [];
  for (const { name, in: parent, on, kind = 'Mesh', attribute, mesh = box(), records = [], ...values } of entries) {
    const id = idOf(name);
    objects.push(fbxObject(kind === 'DisplayLayer' ? 'CollectionExclusive' : 'Model', id, name, kind, values));
    if (kind === 'Mesh')
      objects.push(fbxObject('Geometry', id + 100, '', 'Mesh', {}, [...meshRecords(mesh), ...records]));
    if (attribute) objects.push(fbxObject('NodeAttribute', id + 100, '', attribute));
    connections.push([id + 100, id], ...[parent, on].filter(Boolean).map((other) => [id, idOf(other)]));
  }
  const file = fbxFile({ objects, connections });
  if (header) file[0][2].push(header);
  return file;
}

const partsOf = ({ document }) => factsOf(document).parts.map(({ name }) => name);

describe.each(FBX_FORMS)('in a %s FBX', (_form, write) => {
  const read = (entries, header?, options?) => importFiles({ 'a.fbx': write(sceneWith(entries, header)) }, options);
  const SOFA = { name: 'Sofa' };
  const group = (values) => ({ name: 'Group', kind: 'Null', ...values });
  const layer = (Show) => ({ name: 'Layer', kind: 'DisplayLayer', Show });

  it.each([
    ['its visibility', [{ name: 'Rig', Visibility: 0 }]],
    ['Show', [{ name: 'Rig', Show: 0 }]],
    [
      'a group above',
      [group({ Visibility: 0 }), { name: 'Inner', kind: 'Null', in: 'Group' }, { name: 'Rig', in: 'Inner' }],
    ],
    ['its layer', [layer(0), { name: 'Rig', on: 'Layer' }]],
    ["its group's layer", [layer(0), group({ on: 'Layer' }), { name: 'Rig', in: 'Group' }]],
  ])('a part hidden by %s is left out, until the user wants it', async (_, entries) => {
    const imported = await read([SOFA, ...entries]);
    expect([partsOf(imported), imported.conversion.warnings]).toEqual([
      ['Sofa'],
      ['Objects that the file hides are left out: Rig.'],
    ]);
    expect(partsOf(await read([SOFA, ...entries], undefined, { ignore: ['hidden'] }))).toEqual(['Sofa', 'Rig']);
  });

  it.each([
    ['on a layer that shows', [layer(1), group({ on: 'Layer' })]],
    ['under a helper that is not shown', [group({ Show: 0 })]],
    ['under a helper on a hidden layer of 3ds Max', [layer(0), group({ on: 'Layer' })], MAX],
    ['under a hidden object of Blender', [group({ Visibility: 0 })], BLENDER],
    ['that does not inherit visibility', [group({ Visibility: 0 })], undefined, { 'Visibility Inheritance': 0 }],
  ])('a part %s stays', async (_, entries, header?, values?) => {
    const imported = await read([SOFA, ...entries, { name: 'Leg', in: 'Group', ...values }], header);
    expect([partsOf(imported), imported.conversion.warnings]).toEqual([['Sofa', 'Leg'], []]);
  });

  it('a model that is hidden whole is the product', async () => {
    expect(partsOf(await read([group({ Visibility: 0 }), { ...SOFA, in: 'Group' }]))).toEqual(['Sofa']);
  });

  const fine = { name: 'Fine', in: 'Group', mesh: sheet(4, () => 0) };
  const coarse = { name: 'Coarse', in: 'Group' };
  const levels = group({ kind: 'LodGroup' });

  it.each([
    ['in order', [levels, fine, coarse]],
    ['out of order', [levels, coarse, fine]],
    ['of one size', [levels, { ...fine, mesh: box() }, coarse]],
    ['known by its attribute', [group({ attribute: 'LodGroup' }), fine, coarse]],
    ['saved while the coarse one showed', [levels, { ...fine, Visibility: 0 }, coarse]],
    ['that are groups', [levels, { name: 'Near', kind: 'Null', in: 'Group' }, { ...fine, in: 'Near' }, coarse]],
  ])('only the finest of levels %s is drawn, until the user wants all', async (_, entries) => {
    const imported = await read([SOFA, ...entries]);
    expect([partsOf(imported), imported.conversion.warnings]).toEqual([
      ['Sofa', 'Fine'],
      ['Coarser copies of parts (levels of detail) are left out: Coarse.'],
    ]);
    expect(partsOf(await read(entries, undefined, { ignore: ['levelsOfDetail'] })).toSorted()).toEqual([
      'Coarse',
      'Fine',
    ]);
  });

  it('a hidden LOD group has no level drawn', async () => {
    expect(partsOf(await read([SOFA, { ...levels, Visibility: 0 }, fine, coarse]))).toEqual(['Sofa']);
  });

  it('faces that are marked as holes are not drawn', async () => {
    // The first two triangles are the side of 2 by 3.
    const holes = layerRecord('Hole', 'ByPolygon', [1, 1, ...Array(10).fill(0)]);
    const { document } = await read([{ ...SOFA, mesh: box([1, 2, 3]), records: [holes] }]);
    expect([factsOf(document).triangles, surfaceOf(document).area]).toEqual([10, 16]);
  });
});
