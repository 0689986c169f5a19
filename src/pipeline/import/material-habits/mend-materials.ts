import type { Document } from '@gltf-transform/core';
import type { Source } from '../source';
import { dropBlackVertexColours } from './black-vertex-colours';
import { cutOutByColourAlpha } from './colour-alpha';
import { turnDirectXNormals } from './directx-normals';
import { splitUdimTiles } from './udim-tiles';

/** Follows the habits of 3D tools that no format writes down. Every texture must be known to decode. */
export async function mendMaterials(source: Source, document: Document): Promise<void> {
  dropBlackVertexColours(source, document);
  await splitUdimTiles(source, document);
  await cutOutByColourAlpha(source, document);
  await turnDirectXNormals(source, document);
}
