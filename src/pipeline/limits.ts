import { baseName } from '../contracts/files';
import type { Message } from '../contracts/message';
import { limitMessages } from './messages';
import { Refusal } from './refusal';

/** What one model may decode to. Each is checked against what a file declares, before the memory is spent. */
const LIMITS = {
  triangles: 5_000_000,
  decodedBytes: 500_000_000,
  // An FBX file's arrays are doubles, which are unpacked and freed one mesh at a time.
  arrayBytes: 2_000_000_000,
  nodes: 100_000,
  nodeDepth: 200,
  materials: 2000,
  libraryMaterials: 20_000,
  // Each texture counts at its size in memory, which is at most 2048 pixels a side.
  texturePixels: 250_000_000,
  animationKeys: 10_000_000,
  textures: 250,
  // A record of a few bytes in the file takes hundreds of bytes once parsed.
  records: 1_500_000,
  pieces: 300_000,
  references: 2000,
  referredBytes: 750_000_000,
  lineLength: 2_000_000,
};

/** One image may have as many pixels as a square of this side, in any shape. */
const MAX_IMAGE_SIDE = 8192;
export const MAX_IMAGE_PIXELS = MAX_IMAGE_SIDE ** 2;

export function checkLimit(path: string, name: keyof typeof LIMITS, amount: number): void {
  const limit = LIMITS[name];
  if (amount <= limit) return;
  throw new Refusal(limitMessages[name]({ file: baseName(path), amount: Math.ceil(amount), limit }));
}

/** Refuses an image with too many pixels. `describe` adds the image's name to the figures. */
export function checkImageSize(
  { width, height }: { width: number; height: number },
  describe: (figures: Record<'width' | 'height' | 'pixels' | 'limit' | 'side', number>) => Message,
): void {
  const pixels = width * height;
  if (pixels > MAX_IMAGE_PIXELS)
    throw new Refusal(describe({ width, height, pixels, limit: MAX_IMAGE_PIXELS, side: MAX_IMAGE_SIDE }));
}
