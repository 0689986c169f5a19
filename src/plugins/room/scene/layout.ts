// Where things stand, in metres. The sofa's back is at z = 0, its middle at x = 0, and it faces +z.
import type { Vector } from '../../../contracts/facts';
import { isFlat } from '../../../contracts/studio';

export const SOFA = { width: 2, height: 0.82, depth: 0.9 };
export const FIGURE_HEIGHT = 1.7;

/** The middle of a picture hangs at eye level, unless that brings it too near the sofa. */
const EYE_LEVEL = 1.5;
const ABOVE_SOFA = 0.2;
/** What is taller than this in every size, as a curtain or a long mirror is, hangs beside the sofa. */
const TALLEST_ABOVE_SOFA = 1.6;
const ABOVE_FLOOR = 0.1;
const THICKEST_RUG = 0.08;
/** How far a rug reaches under the sofa: at most this, and this share of its smallest size. */
const TUCK = { length: 0.2, share: 0.12 };
/** The room that the figure has beside the sofa. */
const FIGURE_SPACE = 0.85;
/** The floor and the wall around everything. */
const BORDER = 0.25;

export interface Box {
  min: Vector;
  max: Vector;
}

export interface Layout {
  /** Radians about the vertical, from the room's axes to the product's. */
  turn: number;
  figure: Vector;
  /** The floor and, for a product that hangs, the wall at its back. */
  room: Box;
  wall: boolean;
  /** All that the product takes in any of its sizes. */
  reach: Box;
  /** Where the camera starts, in the room's axes. */
  view: { phi: number; theta: number };
  /** Where the product is in one of its sizes. */
  place(size: Vector): Box;
}

type Arrangement = Pick<Layout, 'view' | 'place'> & { turn?: number };

const sideOf = (sizes: Vector[], axis: number): number[] => sizes.map((size) => size[axis]!);

/** `x` is its middle, `y` its bottom and `z` its back. */
const boxAt = ([width, height, depth]: Vector, x: number, y: number, z: number): Box => ({
  min: [x - width / 2, y, z],
  max: [x + width / 2, y + height, z + depth],
});

function around(boxes: Box[]): Box {
  const extreme = (end: keyof Box): Vector =>
    [0, 1, 2].map((axis) => Math[end](...boxes.map((box) => box[end][axis]!))) as Vector;
  return { min: extreme('min'), max: extreme('max') };
}

/** A rug's long side runs along the sofa. It is the room that turns, so that the product stays as it is. */
function inFrontOfSofa(sizes: Vector[]): Arrangement {
  const turned = Math.max(...sideOf(sizes, 2)) > Math.max(...sideOf(sizes, 0)) * 1.01;
  const tuck = Math.min(TUCK.length, Math.min(...sideOf(sizes, turned ? 0 : 2)) * TUCK.share);
  return {
    turn: turned ? Math.PI / 2 : 0,
    view: { phi: 1, theta: -0.18 },
    place: ([x, y, z]) => boxAt(turned ? [z, y, x] : [x, y, z], 0, 0, SOFA.depth - tuck),
  };
}

const ABOVE: Arrangement = {
  view: { phi: 1.47, theta: 0 },
  place: (size) => boxAt(size, 0, Math.max(SOFA.height + ABOVE_SOFA, EYE_LEVEL - size[1] / 2), 0),
};

const beside = (bottom: number): Arrangement => ({
  view: { phi: 1.3, theta: 0.15 },
  place: (size) => boxAt(size, SOFA.width / 2 + FIGURE_SPACE + size[0] / 2, bottom, 0),
});

function arrange(sizes: Vector[], wall: boolean): Arrangement {
  if (wall) return Math.min(...sideOf(sizes, 1)) > TALLEST_ABOVE_SOFA ? beside(ABOVE_FLOOR) : ABOVE;
  return sizes.every((size) => isFlat(size) && size[1] < THICKEST_RUG) ? inFrontOfSofa(sizes) : beside(0);
}

/** One room for all of a product's sizes. */
export function layOut(sizes: Vector[], wall: boolean): Layout {
  const { turn = 0, view, place } = arrange(sizes, wall);
  const figure: Vector = [(SOFA.width + FIGURE_SPACE) / 2, 0, SOFA.depth / 2];
  const reach = around(sizes.map(place));
  const { min, max } = around([
    reach,
    boxAt([SOFA.width, SOFA.height, SOFA.depth], 0, 0, 0),
    boxAt([FIGURE_SPACE / 2, FIGURE_HEIGHT, 0], ...figure),
  ]);
  const room: Box = {
    min: [min[0] - BORDER, 0, wall ? 0 : -BORDER],
    max: [max[0] + BORDER, max[1] + (wall ? BORDER : 0), max[2] + BORDER],
  };
  return { turn, figure, room, wall, reach, view, place };
}
