import { Group, Matrix4, Skeleton, type Object3D, type SkinnedMesh } from 'three';
import { IDENTITY, multiply, type Matrix } from '../../contracts/affine';
import type { Stage } from '../../stage';
import { piecesOf } from '../../stage/parts';
import { insertionsFor, movedBind, type Branch } from './move-tree';

const isSkinned = (object: Object3D): object is SkinnedMesh => (object as SkinnedMesh).isSkinnedMesh === true;

/** Shows parts where their moves put them. The function that it returns puts them back. */
export function showMoves({ model, player }: Stage, moves: ReadonlyMap<number, Matrix>): () => void {
  const pieces = piecesOf(model!);
  const worlds = new Map<Object3D, Matrix>();
  function branchOf(node: Object3D, parentWorld: Matrix): Branch<Object3D> {
    if (node.matrixAutoUpdate) node.updateMatrix();
    const matrix = node.matrix.toArray();
    const world = multiply(parentWorld, matrix);
    const key = model!.parser.associations.get(node)?.nodes ?? -1;
    worlds.set(node, world);
    return {
      node,
      matrix,
      part: pieces.get(key)?.some(({ mesh }) => !isSkinned(mesh)) ? key : undefined,
      joint: 'isBone' in node,
      children: node.children.map((child) => branchOf(child, world)),
    };
  }
  const readTree = (): Branch<Object3D>[] => model!.scene.children.map((child) => branchOf(child, IDENTITY));

  const undoings: (() => void)[] = [];
  for (const [node, matrix] of insertionsFor(player?.atRest(readTree) ?? readTree(), moves)) {
    const holder = Object.assign(new Group(), { matrixAutoUpdate: false, matrixWorldNeedsUpdate: true });
    holder.matrix.fromArray(matrix);
    node.parent!.add(holder);
    holder.add(node);
    undoings.push(() => holder.parent!.add(node).remove(holder));
  }
  for (const [key, move] of moves) {
    for (const mesh of (pieces.get(key) ?? []).map((piece) => piece.mesh).filter(isSkinned)) {
      const { skeleton } = mesh;
      const binds = skeleton.bones.map((bone, at) =>
        new Matrix4().fromArray(movedBind(skeleton.boneInverses[at]!.elements, worlds.get(bone) ?? IDENTITY, move)),
      );
      mesh.skeleton = new Skeleton(skeleton.bones, binds);
      undoings.push(() => {
        mesh.skeleton.dispose();
        mesh.skeleton = skeleton;
      });
    }
  }
  return () => undoings.splice(0).forEach((undo) => undo());
}
