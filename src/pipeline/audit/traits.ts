import { Primitive, type Document, type Material, type Property, type Texture } from '@gltf-transform/core';
import { modelBounds, nodesOf, type Bounds } from '../geometry/surfaces';
import { srgbByte } from '../images/colour';
import { isOpaque, pixelsOf } from '../images/pixels';

/** What the audit needs to know about a model. It is plain JSON, so that it can be cached. The lists hold names. */
export interface Traits {
  bounds: Bounds;
  oddTextures: string[];
  extremeColours: string[];
  /** Materials that are marked as see-through, though nothing shows through them. */
  needlessAlpha: string[];
}

export const hasOddSize = (texture: Texture): boolean =>
  texture.getSize()?.some((side) => !Number.isInteger(Math.log2(side))) ?? false;

function isExtreme(material: Material): boolean {
  const bytes = material.getBaseColorFactor().slice(0, 3).map(srgbByte);
  return (
    !material.getBaseColorTexture() &&
    material.getMetallicFactor() < 0.5 &&
    !material.listExtensions().length &&
    (Math.max(...bytes) < 30 || Math.min(...bytes) > 240)
  );
}

export async function hasNeedlessAlpha(material: Material): Promise<boolean> {
  if (material.getAlphaMode() === 'OPAQUE' || material.getAlpha() < 1) return false;
  const colours = material
    .listParents()
    .flatMap((user) => (user instanceof Primitive ? (user.getAttribute('COLOR_0') ?? []) : []));
  if (colours.some((accessor) => accessor.getElementSize() === 4)) return false;
  const texture = material.getBaseColorTexture();
  return !texture || isOpaque(await pixelsOf(texture));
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
    oddTextures: names(textures.filter(hasOddSize)),
    extremeColours: names(materials.filter(isExtreme)),
    needlessAlpha: names(materials.filter((_, at) => needless[at])),
  };
}
