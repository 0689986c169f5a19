// Single precision has seven digits, so a chair at survey coordinates would keep none for its shape.
import type { Vector } from '../../contracts/facts';
import { centreOf, sizeOf, type Bounds } from '../geometry/surfaces';

/** In multiples of a thing's own size. Nearer than this, single precision is far finer than a published file. */
const FAR = 100;

export const isFar = (distance: readonly number[], size: number): boolean =>
  size > 0 && Math.hypot(...distance) > FAR * size;

export const diagonalOf = (bounds: Bounds): number => Math.hypot(...sizeOf(bounds));

/** The bounds of x, y, z triples. Only the vertices that `picks` names count, if it is given. */
export function boundsOfPoints(positions: ArrayLike<number>, picks?: ArrayLike<number>): Bounds {
  const min: Vector = [Infinity, Infinity, Infinity];
  const max: Vector = [-Infinity, -Infinity, -Infinity];
  const count = picks?.length ?? Math.floor(positions.length / 3);
  for (let at = 0; at < count; at++) {
    const first = (picks ? picks[at]! : at) * 3;
    for (let axis = 0; axis < 3; axis++) {
      const value = positions[first + axis]!;
      if (value < min[axis]!) min[axis] = value;
      if (value > max[axis]!) max[axis] = value;
    }
  }
  return { min, max };
}

export const joinBounds = (all: readonly Bounds[]): Bounds =>
  boundsOfPoints(all.filter(({ min, max }) => min[0] <= max[0]).flatMap(({ min, max }) => [...min, ...max]));

/** The middle of something that is far from the origin, and otherwise zero. */
export const farOffset = (bounds: Bounds): Vector =>
  isFar(centreOf(bounds), diagonalOf(bounds)) ? centreOf(bounds) : [0, 0, 0];

/**
 * Call it on positions that are still doubles. If they are far from the origin, it moves them there, in place.
 * Give the result to the mesh's node as a translation: nodes hold doubles, and `normalise` does the rest.
 */
export function takeOffset(positions: Float64Array | Float32Array | number[], picks?: ArrayLike<number>): Vector {
  const offset = farOffset(boundsOfPoints(positions, picks));
  if (offset.some(Boolean)) for (let at = 0; at < positions.length; at++) positions[at]! -= offset[at % 3]!;
  return offset;
}
