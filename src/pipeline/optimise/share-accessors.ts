import { hash } from 'node:crypto';
import {
  PropertyType,
  type Accessor,
  type AnimationSampler,
  type Document,
  type Primitive,
} from '@gltf-transform/core';

/** Merges equal accessors by a hash. glTF-Transform's `dedup` compares each pair, which takes minutes for many parts. */
export function shareAccessors(document: Document): void {
  const root = document.getRoot();
  const firsts = new Map<string, Accessor>();
  const hashes = new Map<Accessor, string>();
  const describe = (accessor: Accessor): string =>
    [
      accessor.getType(),
      accessor.getComponentType(),
      accessor.getNormalized(),
      accessor.getSparse(),
      hash('sha256', accessor.getArray() as Uint8Array, 'base64'),
    ].join();
  // An accessor may serve one purpose only.
  const first = (purpose: string, accessor: Accessor): Accessor =>
    firsts.getOrInsert(purpose + hashes.getOrInsertComputed(accessor, describe), accessor);
  const share = (owner: Primitive | AnimationSampler, purpose: string, accessor: Accessor | null): void => {
    if (!accessor || first(purpose, accessor) === accessor) return;
    owner.swap(accessor, first(purpose, accessor));
  };

  for (const primitive of root.listMeshes().flatMap((mesh) => mesh.listPrimitives())) {
    share(primitive, 'indices', primitive.getIndices());
    for (const attribute of primitive.listAttributes()) share(primitive, 'attribute', attribute);
  }
  for (const sampler of root.listAnimations().flatMap((animation) => animation.listSamplers())) {
    share(sampler, 'input', sampler.getInput());
    share(sampler, 'output', sampler.getOutput());
  }
  for (const accessor of hashes.keys())
    if (accessor.listParents().every(({ propertyType }) => propertyType === PropertyType.ROOT)) accessor.dispose();
}
