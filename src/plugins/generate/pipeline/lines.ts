// The straight edges in a small photo.
import type { Pixels } from '../../../pipeline/images/pixels';
import type { Point } from './polygon';

/** For each pixel, how its colour changes across the edge that it lies on: levels of 255, along x and y. */
export interface Slopes {
  x: Float32Array;
  y: Float32Array;
  width: number;
  height: number;
}

/** The points whose distance along `normal` is `offset`. A place on it is the distance along it. */
export interface Line {
  normal: Point;
  offset: number;
  /** The share of a stretch along which the photo has an edge. */
  seen(from: number, to: number): number;
}

const LEAST_SLOPE = 5;
/** The tangent of the angle by which an edge may differ from its line. */
const MOST_SKEW = 0.36;
const ANGLES = 360;
/** An edge votes for this many angles on either side of its own. */
const VOTE_SPREAD = 14;
/** The sine of the angle within which two lines on one edge are the same line. */
const FAN = 0.09;
/** The share of its edge that a line must have to itself. */
const LEAST_OWN = 0.4;
const MOST_PEAKS = 600;
const MOST_LINES = 90;

export function slopesOf({ data, width, height }: Pixels): Slopes {
  const slopes = { x: new Float32Array(width * height), y: new Float32Array(width * height), width, height };
  const row = width * 4;
  for (let y = 1; y < height - 1; y++) {
    for (let pixel = y * width + 1; pixel < (y + 1) * width - 1; pixel++) {
      let most = 0;
      for (let at = pixel * 4; at < pixel * 4 + 3; at++) {
        const falling = data[at + row + 4]! - data[at - row - 4]!;
        const rising = data[at - row + 4]! - data[at + row - 4]!;
        const across = falling + rising + 2 * (data[at + 4]! - data[at - 4]!);
        const down = falling - rising + 2 * (data[at + row]! - data[at - row]!);
        if (across * across + down * down <= most) continue;
        most = across * across + down * down;
        slopes.x[pixel] = across / 4;
        slopes.y[pixel] = down / 4;
      }
    }
  }
  return slopes;
}

/** How steep an edge that faces `normal` is at a point. Zero where there is none. */
export function slopeAt(slopes: Slopes, x: number, y: number, normal: Point): number {
  if (x < 0 || y < 0 || x >= slopes.width || y >= slopes.height) return 0;
  const at = (y | 0) * slopes.width + (x | 0);
  const across = Math.abs(slopes.x[at]! * normal[0] + slopes.y[at]! * normal[1]);
  const along = Math.abs(slopes.x[at]! * normal[1] - slopes.y[at]! * normal[0]);
  return across >= LEAST_SLOPE && along <= across * MOST_SKEW ? across : 0;
}

export const placeOn = ({ normal }: Line, [x, y]: Point): number => y * normal[0] - x * normal[1];

export function meeting(a: Pick<Line, 'normal' | 'offset'>, b: Pick<Line, 'normal' | 'offset'>): Point {
  const sine = a.normal[0] * b.normal[1] - a.normal[1] * b.normal[0];
  return [
    (a.offset * b.normal[1] - b.offset * a.normal[1]) / sine,
    (b.offset * a.normal[0] - a.offset * b.normal[0]) / sine,
  ];
}

const NORMALS = Array.from({ length: ANGLES }, (_, at): Point => {
  const angle = (at * Math.PI) / ANGLES;
  return [Math.cos(angle), Math.sin(angle)];
});

/** A Hough transform of the edges' crests: for each angle, `2 * reach` offsets from the photo's middle. */
function votesOf({ x: across, y: down, width, height }: Slopes, reach: number): Float32Array {
  const votes = new Float32Array(ANGLES * 2 * reach);
  const squared = (at: number): number => across[at]! * across[at]! + down[at]! * down[at]!;
  for (let at = width; at < width * (height - 1); at++) {
    const own = squared(at);
    if (own < LEAST_SLOPE ** 2) continue;
    const step = Math.abs(across[at]!) > Math.abs(down[at]!) ? 1 : width;
    if (own < squared(at - step) || own <= squared(at + step)) continue;
    const x = (at % width) + 0.5 - width / 2;
    const y = Math.floor(at / width) + 0.5 - height / 2;
    const facing = Math.round((Math.atan2(down[at]!, across[at]!) / Math.PI) * ANGLES) + 2 * ANGLES;
    const weight = Math.min(1, 0.3 + Math.sqrt(own) / 50);
    for (let turn = facing - VOTE_SPREAD; turn <= facing + VOTE_SPREAD; turn++) {
      const normal = NORMALS[turn % ANGLES]!;
      const offset = x * normal[0] + y * normal[1] + reach;
      const cell = (turn % ANGLES) * 2 * reach + (offset | 0);
      const part = offset - (offset | 0);
      votes[cell]! += weight * (1 - part);
      votes[cell + 1]! += weight * part;
    }
  }
  return votes;
}

interface Traced extends Line {
  /** The length of its longest edge, less what is missing from that. */
  run: number;
  /** Where it has an edge. */
  pixels: number[];
}

function traced(slopes: Slopes, normal: Point, offset: number, reach: number): Traced {
  const sums = new Uint16Array(2 * reach + 1);
  const pixels: number[] = [];
  let current = 0;
  let run = 0;
  for (let at = 0; at < 2 * reach; at++) {
    const x = normal[0] * offset - normal[1] * (at - reach);
    const y = normal[1] * offset + normal[0] * (at - reach);
    sums[at + 1] = sums[at]!;
    if (x < 0 || y < 0 || x >= slopes.width || y >= slopes.height) continue;
    const isEdge =
      slopeAt(slopes, x, y, normal) ||
      slopeAt(slopes, x + normal[0], y + normal[1], normal) ||
      slopeAt(slopes, x - normal[0], y - normal[1], normal);
    if (isEdge) sums[at + 1] = pixels.push((y | 0) * slopes.width + (x | 0));
    current = Math.max(0, current + (isEdge ? 1 : -1.5));
    run = Math.max(run, current);
  }
  const upTo = (place: number): number => sums[Math.max(0, Math.min(2 * reach, Math.round(place + reach)))]!;
  return { normal, offset, run, pixels, seen: (from, to) => Math.min(1, (upTo(to) - upTo(from)) / (to - from)) };
}

/** A long edge gives a fan of lines at nearly its angle. The first of them claims it. */
function withoutFans(lines: Traced[], { width, height }: Slopes): Line[] {
  const claimed = new Float32Array(width * height).fill(NaN);
  return lines.filter(({ normal, pixels }) => {
    const angle = Math.atan2(normal[1], normal[0]);
    const own = pixels.filter((pixel) => !(Math.abs(Math.sin(claimed[pixel]! - angle)) < FAN));
    if (own.length < pixels.length * LEAST_OWN) return false;
    const across = Math.abs(normal[0]) > Math.abs(normal[1]) ? 1 : width;
    for (const pixel of own) for (let step = -2; step <= 2; step++) claimed[pixel + step * across] = angle;
    return true;
  });
}

/** The longest lines, with an edge of at least `shortest` pixels. */
export function linesOf(slopes: Slopes, shortest: number): Line[] {
  const { width, height } = slopes;
  const reach = Math.ceil(Math.hypot(width, height));
  const half = (reach >> 1) + 4;
  const votes = votesOf(slopes, half);
  const isPeak = (cell: number): boolean => {
    for (let turn = -3; turn <= 3; turn++)
      for (let shift = -2; shift <= 2; shift++)
        if ((votes[cell + turn * 2 * half + shift] ?? 0) > votes[cell]!) return false;
    return true;
  };
  const peaks: number[] = [];
  for (let cell = 0; cell < votes.length; cell++) if (votes[cell]! > shortest / 4 && isPeak(cell)) peaks.push(cell);
  const lines = peaks
    .toSorted((a, b) => votes[b]! - votes[a]!)
    .slice(0, MOST_PEAKS)
    .map((cell) => {
      const normal = NORMALS[Math.floor(cell / (2 * half))]!;
      const offset = (cell % (2 * half)) - half + (normal[0] * width + normal[1] * height) / 2;
      return traced(slopes, normal, offset, reach);
    })
    .filter(({ run }) => run >= shortest)
    .toSorted((a, b) => b.run - a.run);
  return withoutFans(lines, slopes).slice(0, MOST_LINES);
}
