import type { Material } from '@gltf-transform/core';
import { pixelsOf, summarise } from '../images/pixels';

/**
 * How much of a mirror a material is, from 0 to 1. Polished metal shows nothing but reflections, which magnify every
 * error in its normals and its roughness.
 */
export async function polishOf(material: Material): Promise<number> {
  const map = material.getMetallicFactor() > 0 && material.getMetallicRoughnessTexture();
  const [, roughness, metalness] = map ? summarise(await pixelsOf(map), false, [1, 2]).mean : [1, 1, 1];
  return material.getMetallicFactor() * metalness * (1 - material.getRoughnessFactor() * roughness);
}
