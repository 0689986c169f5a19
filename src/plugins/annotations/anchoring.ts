// Which part a pin is on, and where it belongs on another version of that part. Both go by the parts' outermost points.
import { vec3 } from 'gl-matrix';
import { vectorOf } from '../../contracts/affine';
import { counterpart, heirsOf, type Facts, type PartFacts, type Vector } from '../../contracts/facts';
import type { SourceChange } from '../../core';
import type { Place } from './model';

/** As a share of the model's diagonal. */
const NEAR = 0.01;
const ON_SURFACE = 1e-4;
/** How far two outlines may differ and still be one shape, as a share of each side. */
const ALIKE = 0.02;

const STEPS = [-1, 0, 1];
const DIRECTIONS = STEPS.flatMap((x) => STEPS.flatMap((y) => STEPS.map((z): Vector => [x, y, z])));

interface Outline {
  points: Vector[];
  min: Vector;
  size: Vector;
}

function outlineOf(parts: readonly PartFacts[], move = (point: Vector): Vector => point): Outline {
  const points = parts.flatMap(({ hull }) =>
    Array.from({ length: hull.length / 3 }, (_, at) => move(hull.slice(at * 3, at * 3 + 3) as Vector)),
  );
  const min = vectorOf((axis) => points.reduce((least, point) => Math.min(least, point[axis]), Infinity));
  const max = vectorOf((axis) => points.reduce((most, point) => Math.max(most, point[axis]), -Infinity));
  return { points, min, size: vectorOf((axis) => max[axis] - min[axis]) };
}

/** The point as shares of the outline's sides. */
function within({ min, size }: Outline, point: Vector): Vector {
  const flat = Math.hypot(...size) * 1e-6;
  return vectorOf((axis) => (size[axis] > flat ? (point[axis] - min[axis]) / size[axis] : 0));
}

function haveOneShape(a: Outline, b: Outline): boolean {
  const reaches = (outline: Outline): number[] => {
    const points = outline.points.map((point) => within(outline, point));
    return DIRECTIONS.map((along) => points.reduce((most, point) => Math.max(most, vec3.dot(point, along)), -Infinity));
  };
  const others = reaches(b);
  return reaches(a).every((reach, at) => Math.abs(reach - others[at]!) <= ALIKE);
}

const boxes = new WeakMap<PartFacts, Outline>();

/** The part that a pin names. For one that names none, the smallest part whose box holds it. */
export function partOf({ x, y, z, part }: Place, facts: Facts, near = NEAR): PartFacts | undefined {
  if (part !== undefined) return facts.parts.find(({ key }) => key === part);
  const margin = Math.hypot(...facts.size) * near;
  const boxOf = (each: PartFacts): Outline => boxes.get(each) ?? boxes.set(each, outlineOf([each])).get(each)!;
  const holds = ({ min, size }: Outline): boolean =>
    [x, y, z].every((value, axis) => value >= min[axis]! - margin && value <= min[axis]! + size[axis]! + margin);
  const volumeOf = (each: PartFacts): number =>
    boxOf(each).size.reduce((product, side) => product * (side + margin), 1);
  return facts.parts.filter((each) => holds(boxOf(each))).toSorted((a, b) => volumeOf(a) - volumeOf(b))[0];
}

/** The part of a pin that stays where it is: the same one, or that which was split off it and holds the pin. */
export function heirUnder(point: Vector, part: number | undefined, from: Facts, to: Facts): number | undefined {
  const old = from.parts.find(({ key }) => key === part);
  const [same, ...splitOff] = heirsOf(old, from.parts, to.parts);
  if (!same || !splitOff.length) return same?.key;
  const [x, y, z] = point;
  return (partOf({ x, y, z }, { ...to, parts: [same, ...splitOff] }, ON_SURFACE) ?? same).key;
}

/**
 * Where a pin belongs on a new model: at the same place within its part's box, or else within the whole model's.
 * It is `sure` to be on the surface only if that part was just moved or stretched.
 */
export function placeOn(
  place: Place,
  { from, to, movePoint }: Pick<SourceChange, 'from' | 'to' | 'movePoint'>,
): { point: Vector; part?: number; sure: boolean } {
  const old = partOf(place, from);
  const match = counterpart(old, from.parts, to.parts);
  const before = outlineOf(match ? [old!] : from.parts, movePoint);
  const after = outlineOf(match ? [match] : to.parts);
  const shares = within(before, movePoint([place.x, place.y, place.z]));
  const sameMesh = match ? match.triangles === old!.triangles : to.triangles === from.triangles;
  return {
    point: vectorOf((axis) => after.min[axis] + shares[axis] * after.size[axis]),
    part: match?.key,
    sure: sameMesh && haveOneShape(before, after),
  };
}
