// Changes to a model that fix the audit's findings.
import type { Document, Primitive } from '@gltf-transform/core';
import { createPrimitive, isTriangles, readTriangles } from '../geometry/primitives';
import { nodesOf } from '../geometry/surfaces';
import { triangleCount, weld } from '../geometry/triangles';
import { mapImages } from '../images/map-images';
import { decode, imageOf, LARGEST_SIDE, resized } from '../images/pixels';
import { lightenInPlace } from '../optimise/lighten';
import { simplifyTo } from '../optimise/simplify';
import { morphingTriangles, trianglesDrawn } from './facts';
import { hasNeedlessAlpha, hasOddSize } from './traits';

const SIMPLIFY_ROUNDS = 4;

export async function limitTextures(document: Document, maxSide: number, powerOfTwo: boolean): Promise<void> {
  const fitting = (side: number): number => (powerOfTwo ? 2 ** Math.round(Math.log2(side)) : side);
  await mapImages(document.getRoot().listTextures(), async (texture) => {
    const tooLarge = texture.getSize()?.some((side) => side > maxSide);
    if (!tooLarge && !(powerOfTwo && hasOddSize(texture))) return;
    const pixels = await decode(texture.getImage()!, Math.min(maxSide, LARGEST_SIDE));
    const image = imageOf(await resized(pixels, fitting(pixels.width), fitting(pixels.height)));
    texture.setImage(await image.png({ compressionLevel: 1 }).toBuffer()).setMimeType('image/png');
  });
}

/** Meshes with morph targets stay whole. The others get the rest of the limit, and at least half of it. */
export async function limitTriangles(document: Document, maxTriangles: number): Promise<void> {
  await lightenInPlace(document, maxTriangles);
  const meshes = [...new Set(nodesOf(document).flatMap((node) => node.getMesh() ?? []))];
  const reducible = (primitive: Primitive): boolean => isTriangles(primitive) && !primitive.listTargets().length;
  const room = Math.max(maxTriangles - morphingTriangles(document), maxTriangles / 2);
  const drawn = (): number => trianglesDrawn(document, reducible);
  // Each instance of a mesh counts towards the total, so one round may not be enough.
  for (let round = 0; round < SIMPLIFY_ROUNDS && drawn() > room; round++) {
    const pieces = meshes.flatMap((mesh) =>
      mesh
        .listPrimitives()
        .filter(reducible)
        .map((primitive) => ({ ...weld(readTriangles(primitive)), mesh, primitive })),
    );
    const reduced = await simplifyTo(pieces, (triangleCount(pieces) * room) / drawn());
    for (const { mesh, primitive, ...triangles } of reduced)
      mesh.removePrimitive(primitive).addPrimitive(createPrimitive(document, triangles, primitive.getMaterial()));
  }
}

export async function dropNeedlessAlpha(document: Document): Promise<void> {
  for (const material of document.getRoot().listMaterials())
    if (await hasNeedlessAlpha(material)) material.setAlphaMode('OPAQUE');
}
