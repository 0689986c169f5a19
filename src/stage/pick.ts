import {
  Raycaster,
  Vector2,
  type Vector3,
  type Camera,
  type InstancedMesh,
  type Mesh,
  type Object3D,
  type SkinnedMesh,
  Matrix3,
  Matrix4,
} from 'three';
import { visibleMeshes } from './model';

/** A place on the product's surface, in the stage's space. */
export interface Picked {
  mesh: Mesh;
  point: Vector3;
  /** On the side that the camera sees. */
  normal: Vector3;
}

/** The nearest surface at a place in the picture, where x and y run from -1 to 1. */
export function pickAt(product: Object3D, camera: Camera, x: number, y: number): Picked | undefined {
  const caster = new Raycaster();
  caster.setFromCamera(new Vector2(x, y), camera);
  const meshes = visibleMeshes(product).filter(({ isMesh }) => isMesh);
  // three.js caches a skinned mesh's bounds from its first pose.
  for (const mesh of meshes) if ((mesh as SkinnedMesh).isSkinnedMesh) (mesh as SkinnedMesh).computeBoundingSphere();
  const [hit] = caster.intersectObjects<Mesh>(meshes, false);
  if (!hit) return undefined;
  const toWorld = new Matrix4();
  if (hit.instanceId !== undefined) (hit.object as InstancedMesh).getMatrixAt(hit.instanceId, toWorld);
  toWorld.premultiply(hit.object.matrixWorld);
  const normal = hit.face!.normal.clone().applyNormalMatrix(new Matrix3().getNormalMatrix(toWorld));
  return {
    mesh: hit.object,
    point: hit.point,
    normal: normal.dot(caster.ray.direction) > 0 ? normal.negate() : normal,
  };
}
