// A glTF node has a translation, a rotation and a scale. A matrix that shears takes two nodes.
import type { Document, Node, vec4 } from '@gltf-transform/core';
import { quat, vec3, type ReadonlyMat4 } from 'gl-matrix';
import type { Vector } from '../../contracts/facts';

export interface Pose {
  translation: Vector;
  rotation: vec4;
  scale: Vector;
}

type Axes = [Vector, Vector, Vector];

/** Matrices are written with about six digits, so less than this is rounding. */
const SQUARE = 1e-4;
const PAIRS = [
  [0, 1],
  [0, 2],
  [1, 2],
] as const;

const axesOf = (matrix: ReadonlyMat4): Axes =>
  [0, 4, 8].map((at) => [matrix[at], matrix[at + 1], matrix[at + 2]]) as Axes;
const cross = (a: Vector, b: Vector): Vector => vec3.cross([0, 0, 0], a, b) as Vector;
const unit = (axis: Vector): Vector => vec3.normalize([0, 0, 0], axis) as Vector;
const rotationOf = (axes: Axes): vec4 => quat.normalize([0, 0, 0, 1], quat.fromMat3([0, 0, 0, 1], axes.flat())) as vec4;

const isSheared = (axes: Axes): boolean =>
  PAIRS.some(([a, b]) => Math.abs(vec3.dot(unit(axes[a]), unit(axes[b]))) > SQUARE);

/** Turns pairs of axes until all are square to each other (Jacobi's method), and returns the whole turn. */
function square(axes: Axes): Axes {
  const turned: Axes = [
    [1, 0, 0],
    [0, 1, 0],
    [0, 0, 1],
  ];
  for (let sweep = 0; sweep < 8; sweep++)
    for (const [a, b] of PAIRS) {
      const angle = Math.atan2(2 * vec3.dot(axes[a], axes[b]), vec3.sqrLen(axes[a]) - vec3.sqrLen(axes[b])) / 2;
      const cos = Math.cos(angle);
      const sin = Math.sin(angle);
      for (const each of [axes, turned]) {
        const first = each[a];
        each[a] = first.map((value, at) => cos * value + sin * each[b][at]!) as Vector;
        each[b] = first.map((value, at) => cos * each[b][at]! - sin * value) as Vector;
      }
    }
  return turned;
}

/** An axis may have no length, where a part is pressed flat. */
function poseOfAxes(axes: Axes, matrix: ReadonlyMat4): Pose {
  const [longest, middle] = [0, 1, 2].toSorted((a, b) => vec3.len(axes[b]!) - vec3.len(axes[a]!)) as Vector;
  const directions = axes.map(unit) as Axes;
  if (!vec3.len(axes[longest]!)) directions[longest] = [1, 0, 0];
  if (!vec3.len(axes[middle]!))
    directions[middle] = unit(
      cross(directions[longest]!, Math.abs(directions[longest]![0]) > 0.5 ? [0, 1, 0] : [1, 0, 0]),
    );
  const last = 3 - longest - middle;
  // A mirror is always put on x, so that the frames of an animation agree.
  const rebuilt = vec3.len(axes[last]!) > 1e-9 * vec3.len(axes[longest]!) ? 0 : last;
  directions[rebuilt] = cross(directions[(rebuilt + 1) % 3]!, directions[(rebuilt + 2) % 3]!);
  return {
    translation: [matrix[12], matrix[13], matrix[14]],
    rotation: rotationOf(directions),
    scale: axes.map((axis, at) => vec3.dot(axis, directions[at]!)) as Vector,
  };
}

/** Shear is lost. */
export const poseOf = (matrix: ReadonlyMat4): Pose => poseOfAxes(axesOf(matrix), matrix);

export const setPose = (node: Node, { translation, rotation, scale }: Pose): Node =>
  node.setTranslation(translation).setRotation(rotation).setScale(scale);

/** Gives `node` any matrix. Returns the node that takes its mesh and children: itself, or a new child. */
export function placeByMatrix(document: Document, node: Node, matrix: ReadonlyMat4): Node {
  const axes = axesOf(matrix);
  if (!isSheared(axes)) return setPose(node, poseOfAxes(axes, matrix));
  const back = quat.conjugate([0, 0, 0, 1], rotationOf(square(axes))) as vec4;
  const inner = document.createNode(node.getName()).setRotation(back);
  setPose(node, poseOfAxes(axes, matrix)).addChild(inner);
  return inner;
}
