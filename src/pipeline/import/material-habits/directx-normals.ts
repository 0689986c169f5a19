// In a DirectX normal map green points down, and in glTF's up. No format says which a map is, but its name often does.
import type { Document, Material, Texture, TextureInfo } from '@gltf-transform/core';
import type { Clearcoat } from '@gltf-transform/extensions';
import { pixelsOf, type Pixels } from '../../images/pixels';
import { mappingOf } from '../../images/sampling';
import { tangentsAgainstUvs } from '../../images/tangent-convention';
import { pngOf } from '../images/prepare-image';
import { isDirectXName, openGlName, withGreenTurned } from '../material-maps';
import type { Source } from '../source';

const SAMPLED_ROWS = 256;
const SURE = 0.3;

/**
 * The slopes of a real surface agree: that along x changes with y as that along y changes with x.
 * So the pixels can show that a map was converted and kept its name.
 */
function isSurelyOpenGl({ data, width, height }: Pixels): boolean {
  let both = 0;
  let each = 0;
  for (let y = 1; y < height - 1; y += Math.ceil(height / SAMPLED_ROWS)) {
    for (let at = (y * width + 1) * 4; at < ((y + 1) * width - 1) * 4; at += 4) {
      const redUpwards = data[at - width * 4]! - data[at + width * 4]!;
      const greenRightwards = data[at + 5]! - data[at - 3]!;
      both += 2 * redUpwards * greenRightwards;
      each += redUpwards ** 2 + greenRightwards ** 2;
    }
  }
  return both > SURE * each;
}

function normalMapsOf(material: Material): { material: Material; texture: Texture; info: TextureInfo }[] {
  const coat = material.getExtension<Clearcoat>('KHR_materials_clearcoat');
  return [
    { texture: material.getNormalTexture(), info: material.getNormalTextureInfo() },
    { texture: coat?.getClearcoatNormalTexture(), info: coat?.getClearcoatNormalTextureInfo() },
  ].flatMap(({ texture, info }) => (texture && info ? { material, texture, info } : []));
}

export async function turnDirectXNormals(source: Source, document: Document): Promise<void> {
  const maps = document.getRoot().listMaterials().flatMap(normalMapsOf);
  const names = new Set(maps.map(({ texture }) => texture.getName().toLowerCase()));
  for (const [texture, uses] of Map.groupBy(maps, (map) => map.texture)) {
    const name = texture.getName();
    if (!isDirectXName(name)) continue;
    // In Italian, DX and SX are right and left.
    if (/dx/i.test(name) && names.has(name.toLowerCase().replaceAll('dx', 'sx'))) continue;
    // A glTF's own tangents may already make up for it.
    if (uses.some(({ material, info }) => tangentsAgainstUvs(material, mappingOf(info))[1])) continue;
    const pixels = await pixelsOf(texture);
    if (isSurelyOpenGl(pixels) || !source.follows('directXNormals', name)) continue;
    const { bytes, type } = await pngOf(withGreenTurned(pixels));
    texture.setImage(bytes).setMimeType(type).setName(openGlName(name));
  }
}
