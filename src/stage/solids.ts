// Simple shapes as plain numbers. A viewer's chunk includes this file, and cannot include three.js.
import type { Vector } from '../contracts/facts';

export interface Solid {
  points: Vector[];
  normals: Vector[];
  /** Three indices each, anticlockwise from outside. */
  triangles: number[];
}

type Profile = [radius: number, height: number][];

const AROUND = 24;
/** The steps in a quarter of a circle. */
const ARC = 5;

const vector = (at: (axis: 0 | 1 | 2) => number): Vector => [at(0), at(1), at(2)];
const steps = (count: number): number[] => Array.from({ length: count + 1 }, (_, at) => at / count);

function unit(of: Vector): Vector {
  const length = Math.hypot(...of) || 1;
  return vector((axis) => of[axis] / length);
}

/** Joins closed rings of points and normals. They go from bottom to top, and each turns from +z towards +x. */
function skin(rings: [point: Vector, normal: Vector][][]): Solid {
  const count = rings[0]!.length;
  const vertices = rings.flat();
  return {
    points: vertices.map(([point]) => point),
    normals: vertices.map(([, normal]) => normal),
    triangles: vertices.slice(count).flatMap((_, at) => {
      const next = at - (at % count) + ((at + 1) % count);
      return [at, next, next + count, at, next + count, at + count];
    }),
  };
}

/** A profile, from bottom to top, turned about the vertical. */
export function lathe(profile: Profile): Solid {
  const angles = steps(AROUND)
    .slice(1)
    .map((share) => share * 2 * Math.PI);
  return skin(
    profile.map(([radius, height], at) => {
      const below = profile[at - 1] ?? profile[at]!;
      const above = profile[at + 1] ?? profile[at]!;
      const out = above[1] - below[1];
      return angles.map((angle) => [
        [radius * Math.sin(angle), height, radius * Math.cos(angle)],
        unit([out * Math.sin(angle), below[0] - above[0], out * Math.cos(angle)]),
      ]);
    }),
  );
}

/** A box between two corners, with edges of this radius. */
export function roundedBox(min: Vector, max: Vector, radius: number): Solid {
  const quarter = (start: number): number[] => steps(ARC).map((share) => ((start + share) * Math.PI) / 2);
  const ring = (tilt: number, top: boolean): [Vector, Vector][] =>
    [0, 1, 2, 3].flatMap((corner) =>
      quarter(corner).map((angle): [Vector, Vector] => {
        const normal: Vector = [Math.cos(tilt) * Math.sin(angle), Math.sin(tilt), Math.cos(tilt) * Math.cos(angle)];
        const high = [corner < 2, top, corner % 3 === 0];
        return [
          vector((axis) => (high[axis] ? max[axis] - radius : min[axis] + radius) + normal[axis] * radius),
          normal,
        ];
      }),
    );
  const rings = [...quarter(-1).map((tilt) => ring(tilt, false)), ...quarter(0).map((tilt) => ring(tilt, true))];
  const cap = (edge: [Vector, Vector][]): [Vector, Vector][] =>
    edge.map(([[, y], normal]) => [[(min[0] + max[0]) / 2, y, (min[2] + max[2]) / 2], normal]);
  return skin([cap(rings[0]!), ...rings, cap(rings[rings.length - 1]!)]);
}

/** Scales a solid about the origin, and then moves it. */
export function placed(solid: Solid, scale: Vector, offset: Vector = [0, 0, 0]): Solid {
  return {
    ...solid,
    points: solid.points.map((point) => vector((axis) => point[axis] * scale[axis] + offset[axis])),
    normals: solid.normals.map((normal) => unit(vector((axis) => normal[axis] / scale[axis]))),
  };
}

/** A rod with round ends, which tapers from one radius to the other. It must not point straight down. */
export function rod(from: Vector, to: Vector, fromRadius: number, toRadius: number): Solid {
  const along = vector((axis) => to[axis] - from[axis]);
  const end = (radius: number, start: number, height: number): Profile =>
    steps(ARC)
      .map((share) => ((start + share) * Math.PI) / 2)
      .map((tilt) => [radius * Math.cos(tilt), height + radius * Math.sin(tilt)]);
  const { points, normals, triangles } = lathe([...end(fromRadius, -1, 0), ...end(toRadius, 0, Math.hypot(...along))]);
  // Half a turn about the line midway between the vertical and the rod takes the one to the other.
  const [x, y, z] = unit(along);
  const midway = unit([x, y + 1, z]);
  const turn = (point: Vector): Vector => {
    const reach = point[0] * midway[0] + point[1] * midway[1] + point[2] * midway[2];
    return vector((axis) => 2 * reach * midway[axis] - point[axis]);
  };
  return placed({ points: points.map(turn), normals: normals.map(turn), triangles }, [1, 1, 1], from);
}
