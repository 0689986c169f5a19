// A prim's place, from its list of transform operations.
import { mat4, quat, type ReadonlyMat4, type ReadonlyQuat, type ReadonlyVec3 } from 'gl-matrix';
import { identity } from '../../geometry/surfaces';
import type { Numbers } from './layer';
import type { Prim } from './prim';
import { slice, type Track } from './track';

const RESET = '!resetXformStack!';
const INVERT = '!invert!';
const OPERATION = /^xformOp:(translate|scale|rotate|orient|transform)([XYZ]{0,3})(:|$)/;
const ROTATE = { X: mat4.rotateX, Y: mat4.rotateY, Z: mat4.rotateZ };

export interface Transform {
  matrixAt(time: number): ReadonlyMat4;
  /** Of the operations that are animated. */
  tracks: Track[];
  /** How many operations a matrix takes. */
  cost: number;
  /** It is placed in the scene, whatever its parent does. */
  resets?: boolean;
}

export const fixed = (matrix: ReadonlyMat4): Transform => ({ matrixAt: () => matrix, tracks: [], cost: 1 });

export const vectorOf = (values: Numbers, index = 0): ReadonlyVec3 =>
  slice(values, index, 3) as unknown as ReadonlyVec3;

/** Half floats leave a quaternion a little off its length. */
export function rotationOf(values: Numbers, index = 0): ReadonlyQuat {
  const rotation = slice(values, index, 4) as unknown as ReadonlyQuat;
  return quat.length(rotation) ? quat.normalize([0, 0, 0, 1], rotation) : [0, 0, 0, 1];
}

function matrixOf(kind: string, axes: string, values: Numbers): ReadonlyMat4 {
  const matrix = identity();
  const vector = (rest: number): ReadonlyVec3 =>
    axes.length === 1 ? vectorOf([...'XYZ'].map((axis) => (axis === axes ? values[0]! : rest))) : vectorOf(values);
  if (kind === 'transform') return slice(values, 0, 16);
  if (kind === 'translate') return mat4.fromTranslation(matrix, vector(0));
  if (kind === 'scale') return mat4.fromScaling(matrix, vector(1));
  if (kind === 'orient') return mat4.fromQuat(matrix, rotationOf(values));
  // The angles are always x, y and z. The name gives the order in which they turn the prim.
  const degrees = vector(0);
  for (const axis of [...axes].toReversed() as (keyof typeof ROTATE)[])
    ROTATE[axis](matrix, matrix, (degrees['XYZ'.indexOf(axis)]! * Math.PI) / 180);
  return matrix;
}

export function transformOf(prim: Prim): Transform {
  const order = prim.texts('xformOpOrder') ?? [];
  prim.stage.composer.budget.spend('records', order.length);
  const operations = order.slice(order.lastIndexOf(RESET) + 1).flatMap((entry) => {
    const name = entry.replace(INVERT, '');
    const [, kind, axes = ''] = OPERATION.exec(name) ?? [];
    return kind ? { kind, axes, isInverse: name !== entry, values: prim.numbers(name), track: prim.track(name) } : [];
  });
  return {
    resets: order.includes(RESET),
    cost: operations.length,
    tracks: operations.flatMap(({ track }) => (track && track.length > 1 ? track : [])),
    matrixAt(time) {
      const matrix = identity();
      for (const { kind, axes, isInverse, values, track } of operations) {
        const now = track ? track.numbersAt(time, kind === 'orient') : values;
        const own = now && matrixOf(kind, axes, now);
        const step = own && isInverse ? mat4.invert(identity(), own) : own;
        if (step) mat4.multiply(matrix, matrix, step);
      }
      return matrix;
    },
  };
}
