// glTF-Transform reads these faults without an error, and the model then lacks a part, a colour or its width.
import type { GLTF } from '@gltf-transform/core';
import { damagedFile } from '../../refusal';
import { damageMessages } from '../messages';

const LENGTHS = { translation: 3, rotation: 4, scale: 3, matrix: 16 } as const;

type List = 'scenes' | 'meshes' | 'skins' | 'accessors' | 'materials' | 'images';
type Reference = [from: string, list: List, index: number | undefined];

function* referencesIn({ scene, nodes = [], meshes = [], textures = [] }: GLTF.IGLTF): Generator<Reference> {
  yield ['scene', 'scenes', scene || undefined];
  for (const [at, { mesh, skin }] of nodes.entries()) {
    yield [`nodes[${at}]`, 'meshes', mesh];
    yield [`nodes[${at}]`, 'skins', skin];
  }
  for (const [at, { primitives }] of meshes.entries()) {
    for (const { attributes, indices, material } of primitives) {
      for (const accessor of [indices, ...Object.values(attributes)]) yield [`meshes[${at}]`, 'accessors', accessor];
      yield [`meshes[${at}]`, 'materials', material];
    }
  }
  for (const [at, { source }] of textures.entries()) yield [`textures[${at}]`, 'images', source];
}

export function checkParts(path: string, json: GLTF.IGLTF): void {
  for (const [at, node] of (json.nodes ?? []).entries()) {
    for (const [field, length] of Object.entries(LENGTHS)) {
      // JSON has no NaN, so exporters write null for it.
      const numbers: unknown = node[field as keyof typeof LENGTHS];
      if (numbers === undefined) continue;
      if (!Array.isArray(numbers) || numbers.length !== length || !numbers.every(Number.isFinite))
        throw damagedFile(path, damageMessages.placement({ part: node.name || `nodes[${at}]` }));
    }
  }
  // Some exporters write -1 or null for none.
  for (const [from, list, index] of referencesIn(json))
    if (typeof index === 'number' && index >= 0 && !json[list]?.[index])
      throw damagedFile(path, damageMessages.brokenReference({ from, to: `${list}[${index}]` }));
}
