import type { Document, Material, Node } from '@gltf-transform/core';
import type { Matrix } from '../contracts/affine';
import type { Facts } from '../contracts/facts';
import type { Fields, Slice } from '../core';

export interface BakeContext {
  facts: Facts;
  /** The source's nodes and materials by their keys. Earlier bakes do not change these lists. */
  nodes: readonly Node[];
  materials: readonly Material[];
  /** From the source's space to where the product stands. */
  placement: Matrix;
  /** Reports where the product really stands, if a bake put it elsewhere than its slice's `place` says. */
  place(placement: Matrix): void;
  /** Another baked slice's value. Files are not made again when any other kind of slice changes. */
  read<T extends Fields>(slice: Slice<T>): T;
  /** Reads a file that an action uploaded for this model. */
  readFile(file: string): Promise<Uint8Array>;
}

/** Writes a baked slice into the source glTF before it is exported. */
export interface Bake<T extends Fields = Fields> {
  slice: Slice<T>;
  /** Without this, it runs only when the slice was edited. */
  always?: boolean;
  /** Lower runs first. */
  order?: number;
  /** Whether the value puts a texture on anything. */
  textured?(value: T): boolean;
  apply(document: Document, value: T, context: BakeContext): void | Promise<void>;
}

export function defineBake<T extends Fields>(bake: Bake<T>): Bake<T> {
  return bake;
}
