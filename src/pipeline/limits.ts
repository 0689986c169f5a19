import { Refusal } from './refusal';

/** What one model may decode to. Each is checked against what a file declares, before the memory is spent. */
export const LIMITS = {
  triangles: { max: 5_000_000, of: 'triangles' },
  decodedBytes: { max: 500_000_000, of: 'bytes of data once unpacked' },
  nodes: { max: 100_000, of: 'parts and instances' },
  nodeDepth: { max: 200, of: 'levels of nested parts' },
  materials: { max: 2000, of: 'materials' },
  imagePixels: { max: 8192 * 8192, of: 'pixels' },
  // Each counts as it is kept in memory: at 2048 pixels a side at most.
  texturePixels: { max: 250_000_000, of: 'pixels in all its textures' },
  animationKeys: { max: 10_000_000, of: 'animation keys' },
  textures: { max: 250, of: 'textures' },
};

export function checkLimit(path: string, limit: keyof typeof LIMITS, amount: number): void {
  const { max, of } = LIMITS[limit];
  if (amount <= max) return;
  throw new Refusal(
    path,
    `it has ${Math.ceil(amount).toLocaleString('en')} ${of}, and the limit is ${max.toLocaleString('en')}. Export a lighter version.`,
  );
}
