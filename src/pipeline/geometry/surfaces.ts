import type { Document, Material, Mesh, Node, Scene, Skin } from '@gltf-transform/core';
import type { InstancedMesh } from '@gltf-transform/extensions';
import { mat4, type ReadonlyMat4, type ReadonlyQuat, type ReadonlyVec3 } from 'gl-matrix';
import type { Vector } from '../../contracts/facts';
import { floatsOf, isTriangles, readTriangles } from './primitives';
import { normalise, transformed, vertexCount, withFlatNormals, type Triangles } from './triangles';

/** Triangles as they are drawn. They are in world space, unless they follow an `anchor` or a `skin`. */
export interface Surface extends Triangles {
  material: Material | null;
  anchor?: Node;
  skin?: Skin;
}

export interface Bounds {
  min: Vector;
  max: Vector;
}

/** Doubles, because gl-matrix's own arrays are single precision. */
export const identity = (): mat4 => mat4.identity(Array<number>(16));
export const product = (...matrices: ReadonlyMat4[]): mat4 =>
  matrices.reduce<mat4>((result, next) => mat4.multiply(result, result, next), identity());

export function sceneOf(document: Document): Scene {
  return document.getRoot().getDefaultScene() ?? document.getRoot().listScenes()[0]!;
}

export function nodesOf(document: Document): Node[] {
  const nodes: Node[] = [];
  sceneOf(document).traverse((node) => nodes.push(node));
  return nodes;
}

/** Where a node draws its mesh, relative to itself: once, or once for each GPU instance. */
export function instancesOf(node: Node): mat4[] {
  const batch = node.getExtension<InstancedMesh>('EXT_mesh_gpu_instancing');
  if (!batch) return [identity()];
  const at = (semantic: string, index: number, fallback: number[]): number[] =>
    batch.getAttribute(semantic)?.getElement<number[]>(index, []) ?? fallback;
  return Array.from({ length: batch.listAttributes()[0]?.getCount() ?? 1 }, (_, index) =>
    mat4.fromRotationTranslationScale(
      identity(),
      at('ROTATION', index, [0, 0, 0, 1]) as unknown as ReadonlyQuat,
      at('TRANSLATION', index, [0, 0, 0]) as unknown as ReadonlyVec3,
      at('SCALE', index, [1, 1, 1]) as unknown as ReadonlyVec3,
    ),
  );
}

/** The nodes that draw each mesh. */
export function nodesByMesh(document: Document): Map<Mesh, Node[]> {
  const drawing = nodesOf(document).filter((node) => node.getMesh());
  return Map.groupBy(drawing, (node) => node.getMesh()!);
}

export function inverseBindMatrices(skin: Skin): ReadonlyMat4[] {
  const accessor = skin.getInverseBindMatrices();
  const values = accessor && floatsOf(accessor);
  return skin.listJoints().map((_, at) => values?.subarray(at * 16, at * 16 + 16) ?? identity());
}

/** A skinned mesh in its rest pose. */
export function posed(mesh: Triangles, skin: Skin): Triangles {
  const binds = inverseBindMatrices(skin);
  const matrices = skin.listJoints().map((joint, at) => product(joint.getWorldMatrix(), binds[at]!));
  const { POSITION, NORMAL } = mesh.attributes;
  const sets = [0, 1, 2, 3]
    .map((set) => [mesh.attributes[`JOINTS_${set}`], mesh.attributes[`WEIGHTS_${set}`]])
    .filter((pair) => pair.every(Boolean));
  const deform = (vectors: Float32Array, w: number): Float32Array => {
    const result = new Float32Array(vectors.length);
    for (const [joints, weights] of sets)
      for (let influence = 0; influence < vertexCount(mesh) * 4; influence++) {
        const m = matrices[joints![influence]!];
        const weight = weights![influence]!;
        const at = (influence >> 2) * 3;
        if (!m || !weight) continue;
        for (let row = 0; row < 3; row++) {
          result[at + row]! +=
            weight *
            (m[row]! * vectors[at]! +
              m[4 + row]! * vectors[at + 1]! +
              m[8 + row]! * vectors[at + 2]! +
              m[12 + row]! * w);
        }
      }
    return result;
  };
  return {
    ...mesh,
    attributes: { ...mesh.attributes, POSITION: deform(POSITION, 1), NORMAL: NORMAL && normalise(deform(NORMAL, 0)) },
  };
}

/** It drops tangents too, which neither a poster nor an AR viewer reads. */
const withoutSkinning = (mesh: Triangles): Triangles => ({
  ...mesh,
  attributes: Object.fromEntries(
    Object.entries(mesh.attributes).filter(([name]) => !/^(JOINTS|WEIGHTS|TANGENT)/.test(name)),
  ) as Triangles['attributes'],
});

export interface SurfaceOptions {
  /** Nodes that will be animated. Their descendants stay in their space, and skins stay in their bind pose. */
  moving?: ReadonlySet<Node>;
  /** Adds flat normals where there are none. If false, the surfaces have no normals. */
  normals?: boolean;
  /** Only these nodes' own meshes. */
  nodes?: readonly Node[];
}

export function* surfacesOf(
  document: Document,
  { moving, normals = true, nodes = nodesOf(document) }: SurfaceOptions = {},
): Generator<Surface> {
  for (const node of nodes) {
    const mesh = node.getMesh();
    if (!mesh) continue;
    let anchor: Node | null = node;
    let placement = identity();
    for (; anchor && !moving?.has(anchor); anchor = anchor.getParentNode())
      placement = product(anchor.getMatrix(), placement);

    for (const primitive of mesh.listPrimitives().filter(isTriangles)) {
      const material = primitive.getMaterial();
      const read = readTriangles(primitive, node.getWeights().length ? node.getWeights() : mesh.getWeights());
      if (!normals) delete read.attributes.NORMAL;
      const triangles = read.attributes.NORMAL || !normals ? read : withFlatNormals(read);
      const skin = triangles.attributes.JOINTS_0 && triangles.attributes.WEIGHTS_0 && node.getSkin();
      if (skin) {
        yield moving?.size
          ? { ...triangles, material, skin }
          : { ...withoutSkinning(posed(triangles, skin)), material };
        continue;
      }
      for (const instance of instancesOf(node)) {
        yield {
          ...transformed(withoutSkinning(triangles), product(placement, instance)),
          material,
          anchor: anchor ?? undefined,
        };
      }
    }
  }
}

export function boundsOf(meshes: Iterable<Triangles>): Bounds {
  const min: Vector = [Infinity, Infinity, Infinity];
  const max: Vector = [-Infinity, -Infinity, -Infinity];
  for (const {
    indices,
    attributes: { POSITION },
  } of meshes) {
    for (let axis = 0; axis < 3; axis++) {
      let low = min[axis]!;
      let high = max[axis]!;
      for (let corner = 0; corner < indices.length; corner++) {
        const value = POSITION[indices[corner]! * 3 + axis]!;
        low = Math.min(low, value);
        high = Math.max(high, value);
      }
      min[axis] = low;
      max[axis] = high;
    }
  }
  return { min, max };
}

export const sizeOf = ({ min, max }: Bounds): Vector => [max[0] - min[0], max[1] - min[1], max[2] - min[2]];
export const centreOf = ({ min, max }: Bounds): Vector => [
  (min[0] + max[0]) / 2,
  (min[1] + max[1]) / 2,
  (min[2] + max[2]) / 2,
];
export const modelBounds = (document: Document): Bounds => boundsOf(surfacesOf(document, { normals: false }));
export const diagonalOf = (document: Document): number => Math.hypot(...sizeOf(modelBounds(document)));

/** A model's diagonal in the units of meshes that these nodes draw, where they are drawn largest. */
export function ownDiagonal(nodes: readonly Node[], meshes: Iterable<Triangles>, diagonal: number): number {
  // A skin's scale is in its joints. Treating the meshes as the whole model errs towards more detail.
  if (nodes.some((node) => node.getSkin())) return Math.hypot(...sizeOf(boundsOf(meshes)));
  let largest = 0;
  for (const node of nodes)
    for (const instance of instancesOf(node))
      largest = Math.max(largest, ...mat4.getScaling([0, 0, 0], product(node.getWorldMatrix(), instance)));
  return diagonal / largest;
}
