import { createHash } from 'node:crypto';

/** Returns the cached result for `inputs`, or encodes and caches it. */
export type TextureCache = <F extends string>(
  inputs: unknown,
  encode: () => Promise<{ content: Uint8Array; format: F }>,
) => Promise<{ content: Uint8Array; format: F }>;

export const NO_CACHE: TextureCache = (_, encode) => encode();

/** A cache that lasts as long as it is held. */
export function memoryCache(): TextureCache {
  const results = new Map<string, unknown>();
  return (inputs, encode) => {
    const key = JSON.stringify(inputs);
    if (!results.has(key)) results.set(key, encode());
    return results.get(key) as ReturnType<typeof encode>;
  };
}

const hashes = new WeakMap<Uint8Array, string>();

export function hashOf(content: Uint8Array): string {
  if (!hashes.has(content)) hashes.set(content, createHash('sha256').update(content).digest('hex').slice(0, 24));
  return hashes.get(content)!;
}
