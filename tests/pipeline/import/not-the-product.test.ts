import { expect, it } from 'vitest';
import { factsOf } from '../../../src/pipeline/audit/facts';
import { boxGltf } from '../../support/models';
import { importFiles } from '../../support/pipeline';

const objOf = (names) => ({
  'a.obj': names.map((name, at) => `o ${name}\nv ${at} 0 0\nv ${at} 1 0\nv ${at} 0 1\nf -3 -2 -1\n`).join(''),
});
const partsOf = ({ document }) => factsOf(document).parts.map(({ name }) => name);

it.each([
  [['Sofa', 'UCX_Sofa_00', 'UBX_Sofa', 'rig:USP_Sofa', 'Sofa-convcolonly', 'Sofa_collider'], ['Sofa']],
  [['Sofa', 'SM_UCX_Sofa', 'default UCX_Sofa', 'Sofa_UCX', 'UCX-Sofa', 'Sofa-occonly'], ['Sofa']],
  [['Sofa', 'SofaCollider', 'Sofa_collider_Cube.001', 'Collision Mesh (1)', 'Sofa_ConvexHull'], ['Sofa']],
  [['SofaLOD0', 'SofaLOD1', 'SofaLod2', 'Sofa_LOD003'], ['SofaLOD0']],
  [['Sofa', 'Sofa (LOD1)'], ['Sofa']],
  [['rig:LOD0', 'rig:LOD1'], ['rig:LOD0']],
  [['Sofa_LOD0', 'Sofa_LOD1', 'Sofa_lod2'], ['Sofa_LOD0']],
  [['Sofa_LOD2', 'Sofa_LOD1'], ['Sofa_LOD1']],
  [['Sofa', 'Sofa_LOD1'], ['Sofa']],
  [
    ['Seat_LOD0', 'Legs_LOD0', 'Sofa_LOD1'],
    ['Seat_LOD0', 'Legs_LOD0'],
  ],
])('leaves the aids of game engines out of %j', async (names, kept) => {
  expect(partsOf(await importFiles(objOf(names)))).toEqual(kept);
});

it.each([
  [['Sofa_LOD1', 'Cushion']],
  [['UCX_Sofa']],
  [['Cot', 'Anti-collision', 'AntiCollision_01', 'Collision_Pad', 'Collision-strip']],
  [['Desk_LOD300', 'Chair_LOD350']],
  [['Melody1', 'Melody2', 'Lodge_1', 'Column', 'Collision course poster', 'Cusp_left']],
])('keeps all of %j', async (names) => {
  const imported = await importFiles(objOf(names));
  expect([partsOf(imported), imported.conversion.conventions]).toEqual([names, []]);
});

it('keeps a small part of another name, whatever its level', async () => {
  const pillow = 'o Pillow_LOD1\nv 0 0 0\nv 0.2 0 0\nv 0 0.2 0\nf -3 -2 -1\n';
  const imported = await importFiles({ 'a.obj': objOf(['Sofa_LOD0'])['a.obj'] + pillow });
  expect(partsOf(imported)).toEqual(['Sofa_LOD0', 'Pillow_LOD1']);
});

it('says what it left out, and brings it back when a convention is ignored', async () => {
  const files = objOf(['Sofa_LOD0', 'Sofa_LOD1', 'UCX_Sofa']);
  expect((await importFiles(files)).conversion.warnings).toEqual([
    'Collision shapes for game engines are left out: UCX_Sofa.',
    'Coarser copies of parts (levels of detail) are left out: Sofa_LOD1.',
  ]);
  const imported = await importFiles(files, { ignore: ['collisionHulls'] });
  expect(partsOf(imported)).toEqual(['Sofa_LOD0', 'UCX_Sofa']);
  expect(imported.conversion.conventions.map(({ name, note }) => [name, note?.code])).toEqual([
    ['collisionHulls', undefined],
    ['levelsOfDetail', 'convention.levelsOfDetail'],
  ]);
});

it('leaves out all that is in a group of a coarser level', async () => {
  const files = await boxGltf((json) => {
    json.nodes.push({ mesh: 0, name: 'Rough' }, { name: 'LOD_0', children: [0] }, { name: 'LOD_1', children: [1] });
    json.scenes[0].nodes = [2, 3];
  });
  expect(partsOf(await importFiles(files))).toEqual(['Body']);
});
