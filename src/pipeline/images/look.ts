// A glTF material reduced to what every renderer can draw. Posters and both AR files start from it.
import type { Material, Texture, TextureInfo } from '@gltf-transform/core';
import type { Clearcoat, EmissiveStrength, Sheen } from '@gltf-transform/extensions';
import { coatingOf } from './coating';
import { mix, times, type Rgb, type Rgba } from './colour';
import { withGlass } from './glass';
import { lookPixelsOf } from './look-side';
import { meanOf, summarise, type Pixels } from './pixels';
import { mappingOf, type Mapping } from './sampling';
import { withSpecularAsMetal } from './specular-to-metal';
import { forUvTangents } from './tangent-convention';

/** The most visible first. */
export const SLOTS = ['colour', 'emissive', 'normal', 'metalRough', 'occlusion'] as const;
export type Slot = (typeof SLOTS)[number];

export interface TextureMap {
  pixels: Pixels;
  mapping: Mapping;
  /** From 0 to 1, in linear light for colours. */
  mean: Rgba;
}

export interface Look {
  name: string;
  /** The colour drawn is `colour` times the map, plus `glow`. */
  colour: Rgba;
  glow: Rgb;
  emissive: Rgb;
  metalness: number;
  roughness: number;
  normalScale: number;
  occlusionStrength: number;
  clearcoat: number;
  clearcoatRoughness: number;
  alphaMode: 'OPAQUE' | 'MASK' | 'BLEND';
  alphaCutoff: number;
  doubleSided: boolean;
  unlit: boolean;
  maps: Partial<Record<Slot, TextureMap>>;
  /** Extensions that the material uses, by their last word, such as `sheen`. */
  effects: string[];
}

/** How much of a sheen's colour shows, averaged over a rounded surface. */
const SHEEN_SHARE = 0.2;

const PLAIN: Look = {
  name: '',
  colour: [1, 1, 1, 1],
  glow: [0, 0, 0],
  emissive: [0, 0, 0],
  metalness: 1,
  roughness: 1,
  normalScale: 1,
  occlusionStrength: 1,
  clearcoat: 0,
  clearcoatRoughness: 0,
  alphaMode: 'OPAQUE',
  alphaCutoff: 0.5,
  doubleSided: false,
  unlit: false,
  maps: {},
  effects: [],
};

/** Replaces one of the look's maps with its mean. */
export function withoutMap(look: Look, slot: Slot): Look {
  const { [slot]: map, ...maps } = look.maps;
  if (!map) return look;
  const scaled = <T extends number[]>(factors: T): T => factors.map((factor, at) => factor * map.mean[at]!) as T;
  if (slot === 'colour') return { ...look, maps, colour: scaled(look.colour) };
  if (slot === 'emissive') return { ...look, maps, emissive: scaled(look.emissive) };
  if (slot === 'metalRough')
    return { ...look, maps, roughness: look.roughness * map.mean[1], metalness: look.metalness * map.mean[2] };
  return { ...look, maps };
}

async function sheenOf(material: Material): Promise<Rgb> {
  const sheen = material.getExtension<Sheen>('KHR_materials_sheen');
  const [red, green, blue] = await meanOf(sheen?.getSheenColorTexture(), true);
  return times(times(sheen?.getSheenColorFactor() ?? [0, 0, 0], [red, green, blue]), SHEEN_SHARE);
}

async function withLayers(plain: Look, material: Material): Promise<Look> {
  const sheen = await sheenOf(material);
  const coating = await coatingOf(plain, material);
  const { look, opacity } = await withGlass(plain, material);
  // A reflection on glass is as bright as on a solid, and must make up for the opacity.
  const reflected = sheen.map((value, at) => value + coating.glow[at]!) as Rgb;
  const glow = times(reflected, 1 / Math.max(opacity, ...reflected));
  const [red, green, blue, alpha] = look.colour;
  // A metal's own reflection is already in the coating's tint.
  const kept = 1 - Math.max(...mix(glow, sheen, look.metalness * (look.maps.metalRough?.mean[2] ?? 1)));
  return { ...look, glow, colour: [...times(times<Rgb>([red, green, blue], coating.tint), kept), alpha] };
}

async function readLook(material: Material): Promise<Look> {
  const alphaMode = material.getAlphaMode();
  const [red, green, blue, alpha] = material.getBaseColorFactor();
  const strength =
    material.getExtension<EmissiveStrength>('KHR_materials_emissive_strength')?.getEmissiveStrength() ?? 1;
  const coat = material.getExtension<Clearcoat>('KHR_materials_clearcoat');
  let look: Look = {
    ...PLAIN,
    name: material.getName(),
    colour: [red, green, blue, alphaMode === 'OPAQUE' ? 1 : alpha],
    emissive: material.getEmissiveFactor().map((value) => value * strength) as Rgb,
    metalness: material.getMetallicFactor(),
    roughness: material.getRoughnessFactor(),
    normalScale: material.getNormalScale(),
    occlusionStrength: material.getOcclusionStrength(),
    clearcoat: coat?.getClearcoatFactor() ?? 0,
    clearcoatRoughness: coat?.getClearcoatRoughnessFactor() ?? 0,
    alphaMode,
    alphaCutoff: material.getAlphaCutoff(),
    doubleSided: material.getDoubleSided(),
    unlit: Boolean(material.getExtension('KHR_materials_unlit')),
    effects: material.listExtensions().map(({ extensionName }) => extensionName.replace('KHR_materials_', '')),
  };

  const sources: Record<Slot, [Texture | null, TextureInfo | null, number[]]> = {
    colour: [
      material.getBaseColorTexture(),
      material.getBaseColorTextureInfo(),
      alphaMode === 'OPAQUE' ? [0, 1, 2] : [0, 1, 2, 3],
    ],
    emissive: [
      look.emissive.some(Boolean) ? material.getEmissiveTexture() : null,
      material.getEmissiveTextureInfo(),
      [0, 1, 2],
    ],
    normal: [material.getNormalTexture(), material.getNormalTextureInfo(), [0, 1]],
    metalRough: [material.getMetallicRoughnessTexture(), material.getMetallicRoughnessTextureInfo(), [1, 2]],
    occlusion: [material.getOcclusionTexture(), material.getOcclusionTextureInfo(), [0]],
  };
  // Started together, so that they decode side by side.
  await Promise.all(Object.values(sources).map(([texture]) => texture && lookPixelsOf(texture)));
  for (const slot of SLOTS) {
    const [texture, info, channels] = sources[slot];
    if (!texture || !info) continue;
    const mapping = mappingOf(info);
    const pixels =
      slot === 'normal' ? forUvTangents(material, await lookPixelsOf(texture), mapping) : await lookPixelsOf(texture);
    const { mean, varies } = summarise(pixels, slot === 'colour' || slot === 'emissive', channels);
    look = { ...look, maps: { ...look.maps, [slot]: { pixels, mean, mapping } } };
    if (!varies) look = withoutMap(look, slot);
  }
  return withLayers(await withSpecularAsMetal(look, material, lookPixelsOf), material);
}

/** The looks of some materials. `null` is glTF's default material. */
export async function looksOf(materials: Iterable<Material | null>): Promise<Map<Material | null, Look>> {
  return new Map(
    await Promise.all(
      [...new Set(materials)].map(async (material) => [material, material ? await readLook(material) : PLAIN] as const),
    ),
  );
}
