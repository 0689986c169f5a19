// The poster, AR and the editor hold all of a model's textures at once, so they take many large ones at a smaller size.
import { Document, type Material, type Texture } from '@gltf-transform/core';
import { usesOf } from '../optimise/texture-usage';
import { MAX_SIDE, pixelsOf, pixelsWithin, type Pixels } from './pixels';
import { isSpecularGlossy } from './specular-to-metal';

/** Twice what AR can show. */
const MAX_PIXELS = 16 * MAX_SIDE ** 2;

/** The look of glass has a colour map of its own, and that of a specular-glossiness material has two new maps. */
function madeFor(material: Material): Texture[] {
  const count = isSpecularGlossy(material) ? 2 : material.getExtension('KHR_materials_transmission') ? 1 : 0;
  const lead = count ? (material.getBaseColorTexture() ?? usesOf(material).at(-1)?.texture) : undefined;
  return lead ? Array<Texture>(count).fill(lead) : [];
}

export function lookSideOf(document: Document): number {
  const root = document.getRoot();
  const textures = [...root.listTextures(), ...root.listMaterials().flatMap(madeFor)];
  let side = MAX_SIDE;
  while (pixelsWithin(textures, side) > MAX_PIXELS) side /= 2;
  return side;
}

export const lookPixelsOf = (texture: Texture): Promise<Pixels> =>
  pixelsOf(texture, lookSideOf(Document.fromGraph(texture.getGraph())!));
