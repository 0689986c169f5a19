// How a message names a texture that has no name: by the material and the slot that use it.
import type { Document, Texture } from '@gltf-transform/core';
import type { Message } from '../../contracts/message';
import { slotMessages } from '../messages';
import { usesOf } from '../optimise/texture-usage';
import { unnamedTextureMessages } from './messages';

const GLTF_SLOTS: Record<string, () => Message> = {
  baseColorTexture: slotMessages.colour,
  emissiveTexture: slotMessages.emissive,
  normalTexture: slotMessages.normal,
  metallicRoughnessTexture: slotMessages.roughness,
  occlusionTexture: slotMessages.occlusion,
};

/** `index` is the texture's place among the file's images. An extension's slot goes by its glTF name. */
export function labelByUse(document: Document, texture: Texture, index: number): Message {
  for (const [at, material] of document.getRoot().listMaterials().entries()) {
    const use = usesOf(material).find((each) => each.texture === texture);
    if (!use) continue;
    const slot = GLTF_SLOTS[use.slot]?.() ?? use.slot;
    return material.getName()
      ? unnamedTextureMessages.ofMaterial({ slot, material: material.getName() })
      : unnamedTextureMessages.ofUnnamedMaterial({ slot, number: at + 1 });
  }
  return unnamedTextureMessages.unused({ number: index + 1 });
}
