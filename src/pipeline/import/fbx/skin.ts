import type { Document, Node, Skin } from '@gltf-transform/core';
import type { ReadonlyMat4 } from 'gl-matrix';
import { createAccessor } from '../../geometry/primitives';
import { identity, product } from '../../geometry/surfaces';
import { inputsOf, type FbxObject } from './objects';
import { arrayOf } from './tree';

/** A cluster binds some vertices to one bone. */
export function clustersOf(geometry: FbxObject): FbxObject[] {
  const skin = inputsOf(geometry, 'Deformer').find(({ kind }) => kind === 'Skin');
  return skin
    ? inputsOf(skin, 'Deformer').filter(
        (cluster) => inputsOf(cluster, 'Model').length && arrayOf(cluster.record, 'Indexes').length,
      )
    : [];
}

/** Each vertex's four strongest bones. A vertex with none follows the joint after the last, which is the mesh's own node. */
export function skinning(clusters: FbxObject[], vertices: number): Record<string, Float32Array> | undefined {
  if (!clusters.length) return undefined;
  const JOINTS_0 = new Float32Array(vertices * 4);
  const WEIGHTS_0 = new Float32Array(vertices * 4);
  clusters.forEach(({ record }, joint) => {
    const indices = arrayOf(record, 'Indexes');
    const weights = arrayOf(record, 'Weights');
    for (let at = 0; at < indices.length; at++) {
      const own = WEIGHTS_0.subarray(indices[at]! * 4, indices[at]! * 4 + 4);
      const weakest = indices[at]! * 4 + own.indexOf(Math.min(...own));
      if (weights[at]! > WEIGHTS_0[weakest]!) {
        JOINTS_0[weakest] = joint;
        WEIGHTS_0[weakest] = weights[at]!;
      }
    }
  });
  for (let at = 0; at < WEIGHTS_0.length; at += 4) {
    const own = WEIGHTS_0.subarray(at, at + 4);
    const total = own.reduce((sum, weight) => sum + weight);
    own.set(total ? own.map((weight) => weight / total) : [1]);
    if (!total) JOINTS_0[at] = clusters.length;
  }
  return { JOINTS_0, WEIGHTS_0 };
}

/** `holder` is the mesh's parent node if it had no skin, and `geometric` its offset from its model. */
export function createSkin(
  document: Document,
  clusters: FbxObject[],
  nodes: Map<FbxObject, Node>,
  holder: Node,
  geometric: ReadonlyMat4,
): Skin {
  const skin = document.createSkin();
  // In the file, a cluster's Transform already leads from the mesh's model to the bone.
  const binds = clusters.map(({ record }) =>
    arrayOf(record, 'Transform').length === 16
      ? product(Array.from(arrayOf(record, 'Transform')), geometric)
      : geometric,
  );
  for (const cluster of clusters) {
    const bone = nodes.get(inputsOf(cluster, 'Model')[0]!)!;
    // glTF lists a joint only once.
    const twin = skin.listJoints().includes(bone) ? document.createNode() : undefined;
    if (twin) bone.addChild(twin);
    skin.addJoint(twin ?? bone);
  }
  return skin
    .addJoint(holder)
    .setInverseBindMatrices(
      createAccessor(document, 16, Float32Array.from([...binds, identity()].flatMap((matrix) => [...matrix]))),
    );
}
