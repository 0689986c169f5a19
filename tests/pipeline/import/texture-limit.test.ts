import { expect, it, vi } from 'vitest';
import { openImage } from '../../../src/pipeline/images/open-image';
import { fbxBinary, fbxFile, meshRecords, properties } from '../../support/fbx';
import { box, boxGltf, pngOfSize } from '../../support/models';
import { importFiles } from '../../support/pipeline';

vi.mock('../../../src/pipeline/images/open-image', { spy: true });

const NAMES = Array.from({ length: 60 }, (_, at) => `map${at}.png`);

const obj = () => ({
  'a.obj': `mtllib a.mtl\nv 0 0 0\nv 1 0 0\nv 0 1 0\nvt 0 0\n${NAMES.map((name) => `usemtl ${name}\nf 1/1 2/1 3/1\n`).join('')}`,
  'a.mtl': NAMES.map((name) => `newmtl ${name}\nmap_Kd ${name}\n`).join(''),
});

function fbx() {
  const objects = [];
  const connections = [];
  for (const [at, name] of NAMES.entries()) {
    const [model, geometry, material, texture] = [1, 2, 3, 4].map((id) => BigInt(at * 4 + id));
    objects.push(
      ['Model', [model, 'Model::Part', 'Mesh'], [properties({})]],
      ['Geometry', [geometry, 'Geometry::', 'Mesh'], meshRecords(box())],
      ['Material', [material, `Material::${name}`, ''], [properties({})]],
      ['Texture', [texture, 'Texture::', ''], [['FileName', [name]]]],
    );
    connections.push([model, 0n], [geometry, model], [material, model], [texture, material, 'DiffuseColor']);
  }
  return { 'a.fbx': fbxBinary(fbxFile({ objects, connections })) };
}

const gltf = () => boxGltf((json) => (json.images = NAMES.map((uri) => ({ uri }))));

it.each([
  ['OBJ', obj],
  ['FBX', fbx],
  ['glTF', gltf],
])('refuses too many texture pixels in %s before any image is decoded', async (_, make) => {
  const png = await pngOfSize(2048, 2048);
  const files = { ...(await make()), ...Object.fromEntries(NAMES.map((name) => [name, png])) };
  vi.mocked(openImage).mockClear();
  await expect(importFiles(files)).rejects.toThrow(/250,000,000/);
  expect(openImage).not.toHaveBeenCalled();
});
