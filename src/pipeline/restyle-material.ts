// Writes the editor's values and textures into a glTF material.
import { TextureInfo, type Document, type Material, type Texture } from '@gltf-transform/core';
import {
  EXTTextureAVIF,
  EXTTextureWebP,
  KHRMaterialsClearcoat,
  KHRMaterialsEmissiveStrength,
  KHRMaterialsSheen,
  KHRMaterialsTransmission,
  KHRTextureTransform,
  type Clearcoat,
  type Sheen,
  type Transmission,
} from '@gltf-transform/extensions';
import { SLOTS, type Slot, type Surface, type TextureMapping } from '../contracts/material';
import { linearOfHex, type Rgb } from './images/colour';
import { decodedOnce, resized } from './images/pixels';
import { pngOf } from './import/images/prepare-image';
import { infoIn, setTexture, textureIn } from './material-slots';

/** The layers are copied before they change, since a copied material shares them with its original. */
function setLayers(document: Document, material: Material, changes: Partial<Surface>): void {
  const {
    sheen,
    sheenColor = '',
    sheenRoughness = 0,
    clearcoat,
    clearcoatRoughness,
    transmission,
    emissiveIntensity,
  } = changes;
  if (sheen !== undefined) {
    const layer =
      material.getExtension<Sheen>('KHR_materials_sheen')?.clone() ??
      document.createExtension(KHRMaterialsSheen).createSheen();
    layer
      .setSheenColorFactor(linearOfHex(sheenColor).map((value) => value * sheen) as Rgb)
      .setSheenRoughnessFactor(sheenRoughness);
    material.setExtension('KHR_materials_sheen', sheen ? layer : null);
  }
  if (clearcoat !== undefined || clearcoatRoughness !== undefined) {
    const layer =
      material.getExtension<Clearcoat>('KHR_materials_clearcoat')?.clone() ??
      document.createExtension(KHRMaterialsClearcoat).createClearcoat();
    layer
      .setClearcoatFactor(clearcoat ?? layer.getClearcoatFactor())
      .setClearcoatRoughnessFactor(clearcoatRoughness ?? layer.getClearcoatRoughnessFactor());
    material.setExtension('KHR_materials_clearcoat', layer.getClearcoatFactor() ? layer : null);
  }
  if (transmission !== undefined) {
    const layer =
      material.getExtension<Transmission>('KHR_materials_transmission')?.clone() ??
      document.createExtension(KHRMaterialsTransmission).createTransmission();
    material.setExtension(
      'KHR_materials_transmission',
      transmission ? layer.setTransmissionFactor(transmission) : null,
    );
    if (!transmission)
      material.setExtension('KHR_materials_volume', null).setExtension('KHR_materials_dispersion', null);
  }
  if (emissiveIntensity !== undefined) {
    const layer = document.createExtension(KHRMaterialsEmissiveStrength).createEmissiveStrength();
    material.setExtension(
      'KHR_materials_emissive_strength',
      emissiveIntensity === 1 ? null : layer.setEmissiveStrength(emissiveIntensity),
    );
  }
}

export function setSurface(document: Document, material: Material, changes: Partial<Surface>): void {
  const { color, opacity, metalness, roughness, alphaMode, alphaCutoff, doubleSided, emissive, normalScale } = changes;
  if (color !== undefined) material.setBaseColorFactor([...linearOfHex(color), material.getAlpha()]);
  if (opacity !== undefined) material.setAlpha(opacity);
  if (metalness !== undefined) material.setMetallicFactor(metalness);
  if (roughness !== undefined) material.setRoughnessFactor(roughness);
  if (alphaMode !== undefined) material.setAlphaMode(alphaMode).setAlphaCutoff(alphaCutoff ?? 0.5);
  if (doubleSided !== undefined) material.setDoubleSided(doubleSided);
  if (emissive !== undefined) material.setEmissiveFactor(linearOfHex(emissive));
  if (normalScale !== undefined) material.setNormalScale(normalScale);
  setLayers(document, material, changes);
}

export function createTexture(document: Document, image: Uint8Array, format: string): Texture {
  if (format === 'webp') document.createExtension(EXTTextureWebP);
  if (format === 'avif') document.createExtension(EXTTextureAVIF);
  return document.createTexture().setImage(image).setMimeType(`image/${format}`);
}

/** Packs the green of `roughness` and the blue of `metalness`. A missing one is white, so only its factor applies. */
async function packed(document: Document, roughness?: Texture, metalness?: Texture): Promise<Texture | undefined> {
  if (roughness === metalness) return roughness;
  const images = await Promise.all(
    [roughness, metalness].map(async (texture) => texture && decodedOnce(texture.getImage()!)),
  );
  const [width, height] = (['width', 'height'] as const).map((side) =>
    Math.max(...images.map((image) => image?.[side] ?? 1)),
  ) as [number, number];
  const data = new Uint8Array(width * height * 4).fill(255);
  for (const [at, image] of images.entries()) {
    const from = image && (await resized(image, width, height)).data;
    if (from) for (let byte = at + 1; byte < data.length; byte += 4) data[byte] = from[byte]!;
  }
  return createTexture(document, (await pngOf({ data, width, height })).bytes, 'png');
}

export type Maps = Partial<Record<Slot, { texture: Texture; mapping: TextureMapping }>>;

export async function setMaps(document: Document, material: Material, maps: Maps): Promise<void> {
  const both = await packed(document, maps.roughness?.texture, maps.metalness?.texture);
  for (const slot of SLOTS.filter((each) => each !== 'metalness')) {
    const [texture, mapping] =
      slot === 'roughness'
        ? [both, (maps.roughness ?? maps.metalness)?.mapping]
        : [maps[slot]?.texture, maps[slot]?.mapping];
    const replaced = texture !== textureIn(material, slot);
    setTexture(material, slot, texture ?? null);
    const info = infoIn(material, slot);
    if (!info || !mapping) continue;
    const { set, scale, offset, rotation } = mapping;
    const moved = rotation !== 0 || String([scale, offset]) !== '1,1,0,0';
    const transform =
      moved &&
      document
        .createExtension(KHRTextureTransform)
        .createTransform()
        .setScale(scale)
        .setOffset(offset)
        .setRotation(rotation);
    info.setTexCoord(set).setExtension('KHR_texture_transform', transform || null);
    if (replaced || moved) info.setWrapS(repeating(info.getWrapS())).setWrapT(repeating(info.getWrapT()));
  }
}

const repeating = (mode: ReturnType<TextureInfo['getWrapS']>): typeof mode =>
  mode === TextureInfo.WrapMode.CLAMP_TO_EDGE ? TextureInfo.WrapMode.REPEAT! : mode;
