import type { Document, Node, vec3 as Triple, vec4 as Quadruple } from '@gltf-transform/core';
import { quat, vec3, type mat3 } from 'gl-matrix';
import type { Matrix } from '../../contracts/affine';
import { sceneOf } from './surfaces';

type Columns = [Triple, Triple, Triple];

const SQUARE = 1e-9;
const MAX_SWEEPS = 30;

/** The rotation whose axes these are. */
function rotationOf(axes: Columns): Quadruple {
  const columns = axes.flatMap((axis) => vec3.normalize([], axis) as Triple) as unknown as mat3;
  return quat.normalize([], quat.fromMat3([], columns)) as Quadruple;
}

/** Turns pairs of `columns` until all are square to each other (one-sided Jacobi), and returns the turn as columns. */
function squareUp(columns: Columns): Columns {
  const turn: Columns = [
    [1, 0, 0],
    [0, 1, 0],
    [0, 0, 1],
  ];
  for (let step = 0; step < MAX_SWEEPS * 3; step++) {
    const a = step % 3;
    const b = (step + 1) % 3;
    const dot = vec3.dot(columns[a]!, columns[b]!);
    if (Math.abs(dot) <= SQUARE * vec3.length(columns[a]!) * vec3.length(columns[b]!)) continue;
    const angle = Math.atan((2 * dot) / (vec3.squaredLength(columns[a]!) - vec3.squaredLength(columns[b]!))) / 2;
    for (const each of [columns, turn]) {
      const mix = (ofA: number, ofB: number): Triple =>
        each[a]!.map((value, row) => value * ofA + each[b]![row]! * ofB) as Triple;
      [each[a], each[b]] = [mix(Math.cos(angle), Math.sin(angle)), mix(-Math.sin(angle), Math.cos(angle))];
    }
  }
  return turn;
}

/** Puts a transform that does not mirror between a node and its parent. One glTF node cannot shear, so that takes two. */
export function insertTransform(document: Document, node: Node, matrix: Matrix): void {
  const columns = [0, 4, 8].map((at) => matrix.slice(at, at + 3)) as Columns;
  const turn = quat.conjugate([], rotationOf(squareUp(columns))) as Quadruple;
  const outer = document
    .createNode()
    .setTranslation(matrix.slice(12, 15) as Triple)
    .setRotation(rotationOf(columns))
    .setScale(columns.map((column) => vec3.length(column)) as Triple);
  (node.getParentNode() ?? sceneOf(document)).addChild(outer);
  const isTurned = turn.slice(0, 3).some(Boolean);
  outer.addChild(isTurned ? document.createNode().setRotation(turn).addChild(node) : node);
}
