// The room has its light in its vertices, so that it looks the same however staff have lit the product.
import type { Vector } from '../../../contracts/facts';
import type { Solid } from '../../../stage/solids';
import type { Box } from './layout';

/** Triangles with a linear colour and an alpha at each corner. */
export interface Painted {
  positions: number[];
  colours: number[];
}

const LIGHT: Vector = [-0.45, 0.72, 0.53];
const SHADE_STEPS = 32;

/** Lit from above, and from the front left. */
export function paint(solids: Solid[], colour: Vector): Painted {
  const painted: Painted = { positions: [], colours: [] };
  for (const { points, normals, triangles } of solids) {
    for (const at of triangles) {
      const [x, y, z] = normals[at]!;
      const facing = (1 + x * LIGHT[0] + y * LIGHT[1] + z * LIGHT[2]) / 2;
      const light = 0.34 + 0.1 * y + 0.68 * facing ** 2;
      painted.positions.push(...points[at]!);
      painted.colours.push(...colour.map((channel) => channel * light), 1);
    }
  }
  return painted;
}

/** A flat face of one colour. Its corners go anticlockwise. */
export function face(corners: [Vector, Vector, Vector, Vector], colour: Vector): Painted {
  const order = [0, 1, 2, 0, 2, 3];
  return { positions: order.flatMap((at) => corners[at]!), colours: order.flatMap(() => [...colour, 1]) };
}

/** The soft shadow under a box, at the height of its bottom. It fades over `blur` metres to either side of the edge. */
export function shade({ min, max }: Box, blur: number, darkness: number, floor: Box): Painted {
  const painted: Painted = { positions: [], colours: [] };
  const sample = (axis: 0 | 2, step: number): [place: number, share: number] => {
    const from = Math.max(floor.min[axis], min[axis] - blur);
    const place = from + ((max[axis] + blur - from) * step) / SHADE_STEPS;
    const inside = Math.min(1, (Math.min(place - min[axis], max[axis] - place) + blur) / (2 * blur));
    return [place, inside * inside * (3 - 2 * inside)];
  };
  for (let column = 0; column < SHADE_STEPS; column++) {
    for (let row = 0; row < SHADE_STEPS; row++) {
      for (const corner of [0, 1, 3, 0, 3, 2]) {
        const [x, across] = sample(0, column + (corner >> 1));
        const [z, along] = sample(2, row + (corner & 1));
        painted.positions.push(x, min[1], z);
        painted.colours.push(0, 0, 0, darkness * across * along);
      }
    }
  }
  return painted;
}

export const join = (parts: Painted[]): Painted => ({
  positions: parts.flatMap(({ positions }) => positions),
  colours: parts.flatMap(({ colours }) => colours),
});
