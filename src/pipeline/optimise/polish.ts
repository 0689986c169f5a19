import type { Material } from '@gltf-transform/core';
import { meanOf } from '../images/pixels';

/**
 * How much of a mirror a material is, from 0 to 1. Polished metal shows nothing but reflections, which magnify every
 * error in its normals and its roughness.
 */
export async function polishOf(material: Material): Promise<number> {
  const map = material.getMetallicFactor() > 0 ? material.getMetallicRoughnessTexture() : null;
  const [, roughness, metalness] = await meanOf(map, false);
  return material.getMetallicFactor() * metalness * (1 - material.getRoughnessFactor() * roughness);
}
