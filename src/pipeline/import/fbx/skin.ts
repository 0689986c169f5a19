import type { Document, Node, Skin } from '@gltf-transform/core';
import type { Vector } from '../../../contracts/facts';
import { createAccessor } from '../../geometry/primitives';
import { identity, product } from '../../geometry/surfaces';
import { isFar } from '../far-origin';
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

/** `holder` is the mesh's parent node if it had no skin, and `size` the mesh's diagonal. */
export function createSkin(
  document: Document,
  clusters: FbxObject[],
  nodes: Map<FbxObject, Node>,
  holder: Node,
  size: number,
): Skin {
  const skin = document.createSkin();
  const geometric = holder.getMatrix();
  // In the file, a cluster's Transform already leads from the mesh's model to the bone.
  const binds = clusters.map(({ record }) =>
    arrayOf(record, 'Transform').length === 16
      ? product(Array.from(arrayOf(record, 'Transform')), geometric)
      : product(geometric),
  );
  clusters.forEach((cluster, at) => {
    const bone = nodes.get(inputsOf(cluster, 'Model')[0]!)!;
    const bind = binds[at] as number[];
    const distance = bind.slice(12, 15) as Vector;
    // glTF lists a joint only once, and its single precision cannot hold the way to a far bone.
    const far = isFar(distance, size);
    const twin = far || skin.listJoints().includes(bone) ? document.createNode() : undefined;
    if (twin) bone.addChild(twin);
    if (far) {
      twin!.setTranslation(distance);
      bind.fill(0, 12, 15);
    }
    skin.addJoint(twin ?? bone);
  });
  return skin
    .addJoint(holder)
    .setInverseBindMatrices(
      createAccessor(document, 16, Float32Array.from([...binds, identity()].flatMap((matrix) => [...matrix]))),
    );
}
