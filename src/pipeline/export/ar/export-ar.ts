import type { Document } from '@gltf-transform/core';

import type { ArOptions } from '../../../contracts/outputs';
import type { Message } from '../../../contracts/message';
import { SLOTS } from '../../images/look';
import { lookSideOf } from '../../images/look-side';
import { MAX_SIDE, type Pixels } from '../../images/pixels';
import type { TextureCache } from '../../optimise/texture-cache';
import { lossMessages } from '../messages';
import { copyrightOf } from '../private-data';
import { writeUsdz, type Usdz } from '../usdz/usdz';
import { writeAndroid } from './android';
import { ArImages, type ImageBudget } from './ar-images';
import { prepareAr, type ArScene } from './ar-scene';
import { Losses, type Platform } from './losses';

export interface ArFiles {
  android: Uint8Array;
  ios?: Usdz;
  /** Why there is no USDZ. */
  iosError?: string;
  losses: Record<Platform, Message[]>;
}

/** Scene Viewer advises 10 MB and 100,000 triangles, and refuses more than 15 MB. */
const ADVISED_BYTES = 10_000_000;
const MAX_BYTES = 15_000_000;
/** Quick Look fails near 200 MB of decoded data. This leaves room for the meshes. */
const MAX_TEXTURE_MEMORY = 170_000_000;

/** Tried in turn until the file fits. The first steps aim at the advised size, the later ones at the limit. */
const STEPS: (ImageBudget & { triangles: number; bytes: number })[] = [
  { triangles: 100_000, maxSide: 2048, quality: 88, bytes: ADVISED_BYTES },
  { triangles: 100_000, maxSide: 2048, quality: 76, bytes: MAX_BYTES },
  { triangles: 100_000, maxSide: 1024, quality: 84, bytes: MAX_BYTES },
  { triangles: 60_000, maxSide: 512, quality: 80, bytes: MAX_BYTES },
  { triangles: 30_000, maxSide: 256, quality: 76, bytes: MAX_BYTES },
  { triangles: 15_000, maxSide: 64, quality: 76, bytes: Infinity },
];

/** Bytes of GPU memory with mipmaps at `maxSide`. Each tint of a map is an image of its own, and so are roughness and metalness. */
function textureMemory({ parts }: ArScene, maxSide: number): number {
  const images = new Map<Pixels, Set<string>>();
  for (const { look } of parts) {
    const { colour, glow, emissive, normalScale, roughness, metalness, occlusionStrength } = look;
    const factors = {
      colour: [[colour, glow]],
      emissive: [emissive],
      normal: [normalScale],
      metalRough: [roughness, metalness],
      occlusion: [occlusionStrength],
    };
    for (const slot of SLOTS) {
      const pixels = look.maps[slot]?.pixels;
      if (pixels)
        images.set(
          pixels,
          new Set([...(images.get(pixels) ?? []), ...factors[slot].map((factor, at) => `${slot} ${at} ${factor}`)]),
        );
    }
  }
  const area = ({ width, height }: Pixels): number =>
    width * height * Math.min(1, maxSide / Math.max(width, height)) ** 2;
  return [...images].reduce((sum, [pixels, copies]) => sum + area(pixels) * copies.size, 0) * (16 / 3);
}

/** The files for Scene Viewer and Quick Look, which share one reduced scene and most of their textures. */
export async function exportAr(document: Document, options: ArOptions = {}, cache?: TextureCache): Promise<ArFiles> {
  const commonLosses = new Losses();
  const sceneWithin = await prepareAr(document, options, commonLosses);
  let prepared: { triangles: number; scene: ArScene; losses: Losses } | undefined;

  for (const step of STEPS) {
    if (prepared?.triangles !== step.triangles) {
      const losses = new Losses();
      prepared = { triangles: step.triangles, scene: await sceneWithin(step.triangles, losses), losses };
    }
    const { scene, losses } = prepared;
    if (step.bytes < Infinity && textureMemory(scene, step.maxSide) > MAX_TEXTURE_MEMORY) continue;
    const images = new ArImages(step, cache);
    const android = await writeAndroid(scene, images, copyrightOf(document));
    if (android.length > step.bytes) continue;

    const side = lookSideOf(document);
    if (side < MAX_SIDE || textureMemory(scene, step.maxSide) < textureMemory(scene, Infinity))
      losses.add(lossMessages.texturesReduced({ side: Math.min(side, step.maxSide) }));
    const ios = await writeUsdz(scene, images, losses).then(
      (usdz) => ({ ios: usdz }),
      (error: Error) => ({ iosError: error.message }),
    );

    return {
      android,
      ...ios,
      losses: {
        android: [...commonLosses.on('android'), ...losses.on('android')],
        ios: [...commonLosses.on('ios'), ...losses.on('ios')],
      },
    };
  }
  throw new Error('The last step takes any size');
}
