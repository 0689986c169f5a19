import { AnimationChannel, type Document, type Node, type Skin } from '@gltf-transform/core';
import type { Matrix } from '../../contracts/affine';
import { defineBake } from '../../pipeline/bake';
import { insertTransform } from '../../pipeline/geometry/insert-transform';
import { createAccessor } from '../../pipeline/geometry/primitives';
import { inverseBindMatrices, sceneOf } from '../../pipeline/geometry/surfaces';
import { insertionsFor, matricesOf, movedBind, parts, type Branch } from './model';

function movedSkin(document: Document, skin: Skin, move: Matrix): Skin {
  const binds = inverseBindMatrices(skin);
  const moved = skin.listJoints().flatMap((joint, at) => movedBind([...binds[at]!], joint.getWorldMatrix(), move));
  return skin.clone().setInverseBindMatrices(createAccessor(document, 16, Float32Array.from(moved)));
}

function moveParts(document: Document, nodes: readonly Node[], moves: Map<number, Matrix>): void {
  const keys = new Map(nodes.map((node, key) => [node, key]));
  const joints = new Set(nodes.flatMap((node) => node.getSkin()?.listJoints() ?? []));
  const branchOf = (node: Node): Branch<Node> => ({
    node,
    matrix: node.getMatrix(),
    part: node.getMesh() && !node.getSkin() ? keys.get(node) : undefined,
    joint: joints.has(node),
    children: node.listChildren().map(branchOf),
  });
  for (const [node, matrix] of insertionsFor(sceneOf(document).listChildren().map(branchOf), moves))
    insertTransform(document, node, matrix);
  for (const [key, move] of moves) {
    const skin = nodes[key]?.getSkin();
    if (!skin) continue;
    nodes[key]!.setSkin(movedSkin(document, skin, move));
    // The root is every skin's parent.
    if (skin.listParents().length === 1) skin.dispose();
  }
}

export default defineBake({
  slice: parts,
  // Runs after the materials' bake, which finds parts by the same keys.
  order: 10,
  apply(document, { hiddenParts, movedParts }, { nodes }) {
    if (movedParts) moveParts(document, nodes, matricesOf(movedParts));
    // Keep the node, since other parts or joints may be its children.
    for (const key of hiddenParts)
      nodes[key]?.setMesh(null).setSkin(null).setWeights([]).setExtension('EXT_mesh_gpu_instancing', null);
    for (const channel of hiddenParts.flatMap((key) => nodes[key]?.listParents() ?? []))
      if (channel instanceof AnimationChannel && channel.getTargetPath() === 'weights') channel.dispose();
  },
});
