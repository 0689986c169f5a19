// FBX places a node by pivots, offsets and three rotations. glTF has one translation, rotation and scale.
import { quat, vec3 } from 'gl-matrix';
import type { Vector } from '../../../contracts/facts';
import type { FbxObject } from './objects';

export type Quaternion = [number, number, number, number];

export interface Placement {
  translation: Vector;
  rotation: Quaternion;
  scale: Vector;
}

/** A model's animated property at one moment, where it has a curve. */
export type Moment = (model: FbxObject, property: string, rest: Vector) => Vector;
export const AT_REST: Moment = (_model, _property, rest) => rest;

/** Euler orders, indexed by RotationOrder. */
const ORDERS = ['xyz', 'xzy', 'yzx', 'yxz', 'zxy', 'zyx'];
const NONE: Vector = [0, 0, 0];
const ONE: Vector = [1, 1, 1];
/** Values of InheritType. With the first, a parent's scale applies along the child's own axes; with the last, not at all. */
const SCALE_AFTER_ROTATION = 0;
const PLAIN = 1;
const NO_PARENT_SCALE = 2;

function fromEuler(degrees: Vector, order = 'xyz'): Quaternion {
  const turn: Quaternion = [0, 0, 0, 1];
  for (const axis of [...order].toReversed())
    quat[`rotate${axis.toUpperCase() as 'X'}`](turn, turn, (degrees['xyz'.indexOf(axis)]! * Math.PI) / 180);
  return turn;
}

function localPlacement(model: FbxObject, moment: Moment): Placement {
  const { properties } = model;
  const vector = (name: string): Vector => properties.vector(name) ?? NONE;
  const scale = moment(model, 'Lcl Scaling', properties.vector('Lcl Scaling') ?? ONE);
  const turn = fromEuler(
    moment(model, 'Lcl Rotation', vector('Lcl Rotation')),
    ORDERS[properties.number('RotationOrder') ?? 0],
  );
  const rotation: Quaternion = [0, 0, 0, 1];
  quat.multiply(
    rotation,
    quat.multiply(rotation, fromEuler(vector('PreRotation')), turn),
    quat.conjugate([0, 0, 0, 1], fromEuler(vector('PostRotation'))),
  );

  const pivot = vector('RotationPivot');
  const scalePivot = vector('ScalingPivot');
  const moved = moment(model, 'Lcl Translation', vector('Lcl Translation'));
  const beforeTurn = scalePivot.map(
    (value, axis) => value * (1 - scale[axis]!) + vector('ScalingOffset')[axis]! - pivot[axis]!,
  ) as Vector;
  const afterTurn = vec3.transformQuat([0, 0, 0], beforeTurn, rotation);
  return {
    translation: moved.map(
      (value, axis) => value + vector('RotationOffset')[axis]! + pivot[axis]! + afterTurn[axis]!,
    ) as Vector,
    rotation,
    scale,
  };
}

export const parentOf = (model: FbxObject): FbxObject | undefined =>
  model.outputs.find(({ object, property }) => object.type === 'Model' && !property)?.object;

/**
 * A model as two nodes. The outer one cancels the parent's scale, where the model does not inherit that
 * as glTF would. `needsOuter` says whether it does anything.
 */
export function placementsOf(
  model: FbxObject,
  moment: Moment,
): { outer: Placement; inner: Placement; needsOuter: boolean } {
  const { translation, rotation, scale } = localPlacement(model, moment);
  const parent = parentOf(model);
  const inherit = model.properties.number('InheritType') ?? SCALE_AFTER_ROTATION;
  const above = parent && inherit !== PLAIN ? placementsOf(parent, moment).inner.scale : ONE;
  const taken = inherit === NO_PARENT_SCALE && parent ? localPlacement(parent, moment).scale : above;
  const differs = (value: number): boolean =>
    Math.abs(value - (inherit === NO_PARENT_SCALE ? 1 : taken[0])) > 1e-4 * Math.abs(value);
  const needsOuter = taken.some(differs) && above.every(Boolean) && taken.every(Boolean);
  if (!needsOuter)
    return {
      outer: { translation, rotation: [0, 0, 0, 1], scale: ONE },
      inner: { translation: NONE, rotation, scale },
      needsOuter,
    };
  const kept = above.map((value, axis) => (inherit === NO_PARENT_SCALE ? value / taken[axis]! : value));
  return {
    outer: { translation, rotation: [0, 0, 0, 1], scale: above.map((value) => 1 / value) as Vector },
    inner: { translation: NONE, rotation, scale: scale.map((value, axis) => value * kept[axis]!) as Vector },
    needsOuter,
  };
}

/** The placement of something whose origin has moved to `point`. */
export function movedOrigin(placement: Placement, point: Vector): Placement {
  const moved = vec3.transformQuat([0, 0, 0], vec3.multiply([0, 0, 0], point, placement.scale), placement.rotation);
  return { ...placement, translation: vec3.add(moved, moved, placement.translation) as Vector };
}

/** Moves a model's own mesh, but not its children. */
export function geometricPlacement({ properties }: FbxObject): Placement {
  return {
    translation: properties.vector('GeometricTranslation') ?? NONE,
    rotation: fromEuler(properties.vector('GeometricRotation') ?? NONE),
    scale: properties.vector('GeometricScaling') ?? ONE,
  };
}
