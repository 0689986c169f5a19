// Units and positions in a STEP file.
import { mat4, vec3 } from 'gl-matrix';
import { identity, product } from '../../../geometry/surfaces';
import type { StepFile } from './file';
import { idOf, idsOf, numbersOf, type Value } from './values';

const PREFIXES: Record<string, number> = {
  '.KILO.': 1000,
  '.DECI.': 0.1,
  '.CENTI.': 0.01,
  '.MILLI.': 0.001,
  '.MICRO.': 1e-6,
  '.NANO.': 1e-9,
};
export const MILLIMETRE = 0.001;

/** The name, the items and the context. */
export const representationOf = (file: StepFile, id: number | undefined): Value[] => file.values(id, /REPRESENTATION$/);

function metresIn(file: StepFile, unit: number | undefined, depth = 0): number {
  const metric = file.values(unit, /^SI_UNIT$/);
  if (metric.length) return PREFIXES[String(metric.at(-2))] ?? 1;
  const measure = idOf(file.values(unit, /^CONVERSION_BASED_UNIT$/).at(-1));
  const [amount, base] = file.values(measure, /MEASURE_WITH_UNIT$/);
  return depth < 5 ? Number(amount) * metresIn(file, idOf(base), depth + 1) : NaN;
}

/** In metres, if the representation states one. */
export function unitOf(file: StepFile, representation: number | undefined): number | undefined {
  const context = idOf(representationOf(file, representation)[2]);
  const units = idsOf(file.values(context, /^GLOBAL_UNIT_ASSIGNED_CONTEXT$/).at(-1));
  const metres = metresIn(
    file,
    units.find((unit) => file.is(unit, /^LENGTH_UNIT$/)),
  );
  return metres > 1e-12 && metres < 1e12 ? metres : undefined;
}

/** Axes or a transformation operator, with its origin in millimetres. */
export function frameOf(file: StepFile, item: number | undefined, representation: number | undefined): mat4 {
  const vector = (value: Value): number[] | undefined => {
    const numbers = numbersOf(file.values(idOf(value), /POINT$|^DIRECTION$/).at(-1));
    return numbers.some((number) => number !== 0) ? [0, 1, 2].map((axis) => numbers[axis] ?? 0) : undefined;
  };
  const operator = file.values(item, /^CARTESIAN_TRANSFORMATION_OPERATOR_3D$/).slice(-5);
  const axes = file.values(item, /^AXIS2_PLACEMENT_3D$/);
  const [first, second, origin, scale, third] = operator.length ? operator : [axes[3], undefined, axes[1], 1, axes[2]];

  const z = vec3.normalize([0, 0, 0], vector(third) ?? [0, 0, 1]);
  const across = [vector(first) ?? [1, 0, 0], [1, 0, 0], [0, 1, 0]].map((x) => vec3.cross([0, 0, 0], z, x));
  const y = vec3.normalize([0, 0, 0], across.find((each) => vec3.len(each) > 1e-9) ?? [0, 1, 0]);
  const x = vec3.cross([0, 0, 0], y, z);
  // Only an operator can mirror.
  if (vec3.dot(y, vector(second) ?? y) < 0) vec3.negate(y, y);
  const size = Number(scale) || 1;
  const toMillimetres = (unitOf(file, representation) ?? MILLIMETRE) / MILLIMETRE;
  return [
    ...[x, y, z].flatMap((axis) => [...vec3.scale(axis, axis, size), 0]),
    ...(vector(origin) ?? [0, 0, 0]).map((value) => value * toMillimetres),
    1,
  ];
}

/** Brings the frame `from` onto the frame `to`. */
export const between = (from: mat4, to: mat4): mat4 => product(to, mat4.invert(identity(), from) ?? identity());
