// Parts that lie beyond a product's stated size, as a rug's fringes do.
import type { Document, Node } from '@gltf-transform/core';
import type { Vector } from '../../contracts/facts';
import { boundsOf, nodesOf, sizeOf, surfacesOf } from './surfaces';

export const markOverhang = (node: Node): Node => node.setExtras({ ...node.getExtras(), overhang: true });

export const isOverhang = (node: Node): boolean => node.getExtras().overhang === true;

/** The model's size without such parts. Undefined if it has none, or nothing else. */
export function bodySizeOf(document: Document): Vector | undefined {
  const drawn = nodesOf(document).filter((node) => node.getMesh());
  const nodes = drawn.filter((node) => !isOverhang(node));
  if (!nodes.length || nodes.length === drawn.length) return undefined;
  return sizeOf(boundsOf(surfacesOf(document, { normals: false, nodes })));
}
