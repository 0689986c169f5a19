// A material's textures as images, for the panel's thumbnails and for download.
import type { GLTF } from '@gltf-transform/core';
import { extensionOf } from '../../contracts/files';
import type { Slot } from '../../contracts/material';
import { WORKSPACE, type Resolve } from '../../core';
import { API } from '../../services';
import type { Model } from '../../stage';
import { VIEWPORT } from '../viewport/api';
import { materials, type ShownMaterial } from './model';
import { restyle } from './restyle';

/** The channel of each data map in a packed image. */
const CHANNELS: Partial<Record<Slot, number>> = { occlusion: 0, roughness: 1, metalness: 2 };

async function imageInSource({ parser }: Model, key: number, slot: Slot): Promise<Blob | undefined> {
  const { materials: all = [], textures = [], images = [] } = parser.json as GLTF.IGLTF;
  const { pbrMetallicRoughness: surface, normalTexture, occlusionTexture, emissiveTexture } = all[key]!;
  const packed = surface?.metallicRoughnessTexture;
  const info = {
    baseColor: surface?.baseColorTexture,
    normal: normalTexture,
    roughness: packed,
    metalness: packed,
    occlusion: occlusionTexture,
    emissive: emissiveTexture,
  }[slot];
  const texture = textures[info?.index ?? -1];
  const image =
    images[
      texture?.source ?? (Object.values(texture?.extensions ?? {})[0] as { source?: number } | undefined)?.source ?? -1
    ];
  return (
    image &&
    new Blob([(await parser.getDependency('bufferView', image.bufferView!)) as ArrayBuffer], { type: image.mimeType })
  );
}

/** A PNG of an image, or of one of its channels in grey. */
async function redrawn(image: Blob, channel: number | undefined, side?: number): Promise<Blob> {
  const bitmap = await createImageBitmap(image, {
    colorSpaceConversion: 'none',
    resizeWidth: side,
    resizeHeight: side,
    resizeQuality: 'medium',
  });
  const canvas = new OffscreenCanvas(bitmap.width, bitmap.height);
  const context = canvas.getContext('2d', { willReadFrequently: true })!;
  context.drawImage(bitmap, 0, 0);
  bitmap.close();
  if (channel !== undefined) {
    const pixels = context.getImageData(0, 0, canvas.width, canvas.height);
    const { data } = pixels;
    for (let at = 0; at < data.length; at += 4) {
      data[at] = data[at + 1] = data[at + 2] = data[at + channel]!;
      data[at + 3] = 255;
    }
    context.putImageData(pixels, 0, 0);
  }
  return canvas.convertToBlob();
}

/** Without `side`, returns the original file, unless the map has to be extracted from a packed image. */
export async function textureImage(
  get: Resolve,
  shown: ShownMaterial,
  slot: Slot,
  side?: number,
): Promise<Blob | undefined> {
  const { stage } = get(VIEWPORT);
  const map = restyle(shown, get(WORKSPACE).scene?.read(materials).materialEdits[shown.id] ?? {}, 1).maps[slot];
  if (!map || !stage?.model) return undefined;
  const { file } = map;
  const image = file
    ? new Blob([await get(API).request<Blob>({ url: await stage.fileUrl(file), responseType: 'blob' })], {
        type: `image/${extensionOf(file)}`,
      })
    : await imageInSource(stage.model, shown.source.key, slot);
  return image && (side || (!file && slot in CHANNELS)) ? redrawn(image, CHANNELS[slot], side) : image;
}
