import { Box3, type Material, type Mesh, type Object3D, type SkinnedMesh, type Texture } from 'three';
import type { GLTF } from 'three/addons/loaders/GLTFLoader.js';

/** A low-detail preview carries the `bounds` of the full model. */
export type Model = GLTF & { bounds?: Box3 };

const ANISOTROPY = 4;

export function meshesOf(root: Object3D): Mesh[] {
  const meshes: Mesh[] = [];
  root.traverse((object) => {
    if ('material' in object) meshes.push(object as Mesh);
  });
  return meshes;
}

/** The meshes that are drawn: those with no hidden object at or above them. */
export function visibleMeshes(root: Object3D): Mesh[] {
  const meshes: Mesh[] = [];
  root.traverseVisible((object) => {
    if ('material' in object) meshes.push(object as Mesh);
  });
  return meshes;
}

/** The bounding box of the visible meshes. `precise` reads every vertex instead of each mesh's own box. */
export function measure(root: Object3D, precise: boolean): Box3 {
  const box = new Box3();
  root.updateMatrixWorld(true);
  for (const mesh of visibleMeshes(root)) {
    // three.js would measure hidden children too.
    const children = mesh.children.splice(0);
    box.expandByObject(mesh, precise);
    mesh.children = children;
  }
  return box;
}

export function texturesOf(material: Material): Texture[] {
  return Object.values(material).filter((value): value is Texture => (value as Texture | null)?.isTexture === true);
}

export function prepareModel(model: Model): Model {
  for (const mesh of meshesOf(model.scene)) {
    for (const texture of [mesh.material].flat().flatMap(texturesOf)) texture.anisotropy = ANISOTROPY;
    // three.js would cull a skinned mesh by the bounds of its first pose.
    if ((mesh as SkinnedMesh).isSkinnedMesh) mesh.frustumCulled = false;
  }
  return model;
}

/** Swaps geometry and materials between two models with the same nodes and primitives. */
export function exchangeDetail(one: Model, other: Model): void {
  const others = meshesOf(other.scene);
  meshesOf(one.scene).forEach((mesh, at) => {
    const twin = others[at]!;
    [mesh.geometry, twin.geometry] = [twin.geometry, mesh.geometry];
    [mesh.material, twin.material] = [twin.material, mesh.material];
  });
}

export function disposeModel({ scene }: Model): void {
  for (const mesh of meshesOf(scene)) {
    mesh.geometry.dispose();
    (mesh as Partial<SkinnedMesh>).skeleton?.dispose();
    for (const material of [mesh.material].flat()) {
      material.dispose();
      for (const texture of texturesOf(material)) {
        texture.dispose();
        if (!texture.userData.sharedImage) (texture.image as Partial<ImageBitmap> | null)?.close?.();
      }
    }
  }
}
