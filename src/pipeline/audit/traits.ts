import {
  Primitive,
  type Accessor,
  type Document,
  type Material,
  type Property,
  type Texture,
} from '@gltf-transform/core';
import { realColourOf } from '../../contracts/audit';
import type { Vector } from '../../contracts/facts';
import { bodySizeOf } from '../geometry/overhang';
import { modelBounds, nodesOf, type Bounds } from '../geometry/surfaces';
import { lookPixelsOf } from '../images/look-side';
import { isOpaque } from '../images/pixels';
import { morphingTriangles } from './facts';
import { surfaceOf } from './material-facts';

/** What the audit needs to know about a model. It is plain JSON, so that it can be cached. The lists hold names. */
export interface Traits {
  bounds: Bounds;
  /** Its size without the parts that a stated size leaves out, if it has any. */
  bodySize?: Vector;
  largestTexture: number;
  morphingTriangles: number;
  oddTextures: string[];
  extremeColours: string[];
  /** Materials that are marked as see-through, though nothing shows through them. */
  needlessAlpha: string[];
}

export const hasOddSize = (texture: Texture): boolean =>
  texture.getSize()?.some((side) => !Number.isInteger(Math.log2(side))) ?? false;

const vertexColoursOf = (material: Material): Accessor[] =>
  material.listParents().flatMap((user) => (user instanceof Primitive ? (user.getAttribute('COLOR_0') ?? []) : []));

function isExtreme(material: Material): boolean {
  const surface = surfaceOf(material);
  return (
    !material.getBaseColorTexture() &&
    !vertexColoursOf(material).length &&
    !material.listExtensions().length &&
    realColourOf(surface) !== surface.color
  );
}

export async function hasNeedlessAlpha(material: Material): Promise<boolean> {
  if (material.getAlphaMode() === 'OPAQUE' || material.getAlpha() < 1) return false;
  if (vertexColoursOf(material).some((accessor) => accessor.getElementSize() === 4)) return false;
  const texture = material.getBaseColorTexture();
  return !texture || isOpaque(await lookPixelsOf(texture));
}

/** Only what is drawn counts: a hidden part or a replaced texture may still be in the document. */
export async function traitsOf(document: Document): Promise<Traits> {
  const primitives = nodesOf(document).flatMap((node) => node.getMesh()?.listPrimitives() ?? []);
  const materials = [...new Set(primitives.flatMap((primitive) => primitive.getMaterial() ?? []))];
  const drawn = new Set<Property>(materials.flatMap((material) => [material, ...material.listExtensions()]));
  const textures = document
    .getRoot()
    .listTextures()
    .filter((texture) => texture.listParents().some((user) => drawn.has(user)));
  const needless = await Promise.all(materials.map(hasNeedlessAlpha));
  const names = (things: Property[]): string[] => things.map((thing) => thing.getName());
  return {
    bounds: modelBounds(document),
    bodySize: bodySizeOf(document),
    largestTexture: Math.max(0, ...textures.flatMap((texture) => texture.getSize() ?? [])),
    morphingTriangles: morphingTriangles(document),
    oddTextures: names(textures.filter(hasOddSize)),
    extremeColours: names(materials.filter(isExtreme)),
    needlessAlpha: names(materials.filter((_, at) => needless[at])),
  };
}
