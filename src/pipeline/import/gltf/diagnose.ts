// Finds out why glTF-Transform could not read a file, since its own errors do not say.
import type { GLTF } from '@gltf-transform/core';
import type { Message } from '../../../contracts/message';
import { damageMessages } from '../messages';

type List = 'nodes' | 'textures' | 'samplers' | 'bufferViews';
type Reference = [from: string, list: List, index: number | undefined];

/** The `index` of each texture slot in a material and its extensions. */
function textureIndices(fields: unknown): number[] {
  if (typeof fields !== 'object' || fields === null) return [];
  return Object.entries(fields).flatMap(([name, value]) =>
    name.endsWith('Texture') ? ((value as GLTF.ITextureInfo | null)?.index ?? []) : textureIndices(value),
  );
}

/** The references that the reader follows without checking them. */
function* referencesIn({
  scenes = [],
  nodes = [],
  materials = [],
  textures = [],
  images = [],
}: GLTF.IGLTF): Generator<Reference> {
  for (const [at, scene] of scenes.entries())
    for (const node of scene.nodes ?? []) yield [`scenes[${at}]`, 'nodes', node];
  for (const [at, node] of nodes.entries())
    for (const child of node.children ?? []) yield [`nodes[${at}]`, 'nodes', child];
  for (const [at, material] of materials.entries())
    for (const texture of textureIndices(material)) yield [`materials[${at}]`, 'textures', texture];
  for (const [at, { sampler }] of textures.entries()) yield [`textures[${at}]`, 'samplers', sampler];
  for (const [at, { bufferView }] of images.entries()) yield [`images[${at}]`, 'bufferViews', bufferView];
}

export function diagnose(json: GLTF.IGLTF, error: unknown): Message | undefined {
  for (const [from, list, index] of referencesIn(json)) {
    if (index !== undefined && !json[list]?.[index])
      return damageMessages.brokenReference({ from, to: `${list}[${index}]` });
  }
  const emptyImage = (json.images ?? []).findIndex(({ uri, bufferView }) => !uri && bufferView === undefined);
  if (emptyImage >= 0) return damageMessages.emptyItem({ item: `images[${emptyImage}]` });
  // The errors of the Draco and meshopt decoders.
  return /draco|Malformed buffer data/i.test(String(error)) ? damageMessages.compressedMesh() : undefined;
}
