import type { BufferGeometry, Material, Mesh, Object3D } from 'three';
import type { Model } from './model';

/** One primitive of a part, with its original geometry and material. */
export interface Piece {
  mesh: Mesh;
  geometry: BufferGeometry;
  material: Material;
}

const known = new WeakMap<Model, Map<number, Piece[]>>();

/** Each part's primitives in order, by the part's key. The first call must come before anything changes them. */
export function piecesOf(model: Model): Map<number, Piece[]> {
  if (!known.has(model)) {
    const parts = new Map<number, Piece[]>();
    const visit = (object: Object3D, above: number): void => {
      const key = model.parser.associations.get(object)?.nodes ?? above;
      if ('material' in object) {
        const mesh = object as Mesh<BufferGeometry, Material>;
        const piece = { mesh, geometry: mesh.geometry, material: mesh.material };
        if (!parts.get(key)?.push(piece)) parts.set(key, [piece]);
      }
      for (const child of object.children) visit(child, key);
    };
    visit(model.scene, -1);
    known.set(model, parts);
  }
  return known.get(model)!;
}
