import type { Document } from '@gltf-transform/core';
import type { Facts } from '../contracts/facts';
import type { Fields, Slice } from '../core';

export interface BakeContext {
  facts: Facts;
  /** Reads a file that an action uploaded for this model. */
  readFile(file: string): Promise<Uint8Array>;
}

/** Writes a baked slice into the source glTF before it is exported. It runs only when the slice was edited. */
export interface Bake<T extends Fields = Fields> {
  slice: Slice<T>;
  /** Lower runs first. */
  order?: number;
  apply(document: Document, value: T, context: BakeContext): void | Promise<void>;
}

export function defineBake<T extends Fields>(bake: Bake<T>): Bake<T> {
  return bake;
}
