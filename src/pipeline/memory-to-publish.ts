// Tens of thousands of meshes, or several limits at once, may need more memory than a small server has.
import type { Document } from '@gltf-transform/core';
import { baseName } from '../contracts/files';
import { instancesOf, nodesByMesh } from './geometry/surfaces';
import { lookSideOf } from './images/look-side';
import { pixelsWithin } from './images/pixels';
import { refusalMessages } from './messages';
import { Refusal } from './refusal';

/** In bytes, fitted to lie above the peaks that `bench/limits.bench.ts` measures. */
const COSTS = { base: 780e6, meshByte: 1.4, imageByte: 1, pixel: 4, primitive: 36_000, drawing: 9500 };

export function megabytesToPublish(document: Document): number {
  const root = document.getRoot();
  const textures = root.listTextures();
  let bytes = COSTS.base + pixelsWithin(textures, lookSideOf(document)) * COSTS.pixel;
  for (const texture of textures) bytes += texture.getImage()!.length * COSTS.imageByte;
  for (const accessor of root.listAccessors()) bytes += accessor.getByteLength() * COSTS.meshByte;
  for (const [mesh, nodes] of nodesByMesh(document)) {
    const drawings = nodes.reduce((sum, node) => sum + instancesOf(node).length, 0);
    bytes += mesh.listPrimitives().length * (COSTS.primitive + drawings * COSTS.drawing);
  }
  return Math.ceil(bytes / 1e6);
}

/** Refuses a model now that would otherwise be accepted, and fail when it is published. */
export function checkPublishable(path: string, document: Document, limit: number): void {
  const megabytes = megabytesToPublish(document);
  if (megabytes > limit)
    throw new Refusal(refusalMessages.tooHeavyToPublish({ file: baseName(path), megabytes, limit }));
}
