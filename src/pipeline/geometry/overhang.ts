// Parts that lie beyond a product's stated size, as a rug's fringes do.
import type { Node } from '@gltf-transform/core';

export const markOverhang = (node: Node): Node => node.setExtras({ ...node.getExtras(), overhang: true });

export const isOverhang = (node: Node): boolean => node.getExtras().overhang === true;
