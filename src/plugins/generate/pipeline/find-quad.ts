// The outermost four-sided shape that a photo's straight edges close.
import { clamp, type Rgb } from '../../../pipeline/images/colour';
import type { Pixels } from '../../../pipeline/images/pixels';
import { linesOf, meeting, placeOn, slopeAt, type Line, type Slopes } from './lines';
import { around, inwardOf, signedArea, type Point } from './polygon';
import { projectionOf } from '../contract/perspective';
import { apart, colourAt, middleColour } from './profiles';

interface Side {
  length: number;
  seen: number;
  /** At how many of its ends the edge stops short of the corner, and at how many it runs on past it. */
  short: number;
  past: number;
}

interface Quad {
  points: Point[];
  area: number;
  score: number;
  short: number;
}

/** As shares of the photo's longer side, and of its area. */
const LEAST = { side: 0.08, area: 0.04 };
/** The sine of the sharpest corner. */
const SHARPEST = 0.45;
/** Furniture may hide a part of one side. */
const SEEN = { each: 0.6, all: 0.85 };
/** In pixels: the stretch on either side of a corner that shows whether an edge ends there. */
const END = { from: 3, within: 15, past: 30 };

const MOST_WEIGHED = 300;
/** A frame and its mat, or a border, make a shape at most this many times as large. */
const MOST_GROWTH = 2.6;

function sideOf(line: Line, start: Point, end: Point, slopes: Slopes): Side {
  const from = placeOn(line, start);
  const to = placeOn(line, end);
  const way = Math.sign(to - from);
  const stretch = (place: number, towards: number, reach: number): number =>
    line.seen(place + towards * END.from, place + towards * reach);
  const isShort = (corner: Point, share: number): number => Number(share < 0.4 && isInPhoto(corner, slopes, 0));
  return {
    length: Math.abs(to - from),
    seen: line.seen(from, to),
    short: isShort(start, stretch(from, way, END.within)) + isShort(end, stretch(to, -way, END.within)),
    past: Number(stretch(from, -way, END.past) > 0.7) + Number(stretch(to, way, END.past) > 0.7),
  };
}

const isInside = ([x, y]: Point, points: Point[], slack: number): boolean =>
  points.every((from, at) => {
    const inward = inwardOf(from, around(points, at + 1));
    return (x - from[0]) * inward[0] + (y - from[1]) * inward[1] >= -slack;
  });

function quadOf(corners: Point[], sides: Side[]): Quad | undefined {
  const total = (of: (side: Side) => number): number => sides.reduce((sum, side) => sum + of(side), 0);
  const seen = total((side) => side.seen * side.length);
  const girth = total(({ length }) => length);
  // Tiles, boards and stripes close many shapes, but their lines run on.
  const flaws = total(({ short, past }) => short + past);
  if (seen < girth * SEEN.all || flaws > 2 || total(({ past }) => past) > 1) return undefined;
  const points = signedArea(corners) > 0 ? corners : corners.toReversed();
  if (!points.every((point) => isInside(point, points, 0.01))) return undefined;
  const short = total((side) => side.short);
  return { points, short, area: signedArea(points), score: (3 * seen - 2 * girth) * (1 - 0.05 * flaws - 0.07 * short) };
}

const isInPhoto = ([x, y]: Point, { width, height }: Slopes, slack: number): boolean =>
  Math.min(x, y, width - x, height - y) > -slack;

function quadsOf(lines: Line[], slopes: Slopes): Quad[] {
  const { width, height } = slopes;
  const shortest = LEAST.side * Math.max(width, height);
  const corners = lines.map((a) =>
    lines.map((b) => {
      if (Math.abs(a.normal[0] * b.normal[1] - a.normal[1] * b.normal[0]) < SHARPEST) return undefined;
      const [x, y] = meeting(a, b);
      return isInPhoto([x, y], slopes, shortest) ? ([x, y] as Point) : undefined;
    }),
  );
  const quads: Quad[] = [];
  const spans = (own: number, a: number, b: number): Side | undefined => {
    const line = lines[own]!;
    const start = corners[own]![a];
    const end = corners[own]![b];
    if (!start || !end) return undefined;
    const from = placeOn(line, start);
    const to = placeOn(line, end);
    if (Math.abs(to - from) < shortest || line.seen(from, to) < SEEN.each) return undefined;
    const side = sideOf(line, start, end, slopes);
    return side.short < 2 && side.past < 2 ? side : undefined;
  };
  for (let a = 0; a < lines.length; a++) {
    for (let b = a + 1; b < lines.length; b++) {
      const rungs: { at: number; side: Side }[] = [];
      for (let at = a + 1; at < lines.length; at++) {
        const side = spans(at, a, b);
        if (!side) continue;
        for (const other of rungs) {
          const first = spans(a, at, other.at);
          const second = first && spans(b, at, other.at);
          if (!second) continue;
          const points = [corners[a]![at]!, corners[b]![at]!, corners[b]![other.at]!, corners[a]![other.at]!];
          const quad = quadOf(points, [side, other.side, first, second]);
          if (quad && quad.area > LEAST.area * width * height) quads.push(quad);
        }
        rungs.push({ at, side });
      }
    }
  }
  return quads;
}

/** Moves each end of a side by up to two pixels, to where the edge along it is steepest. */
function sharpened(slopes: Slopes, from: Point, to: Point): Pick<Line, 'normal' | 'offset'> {
  const inward = inwardOf(from, to);
  const steps = Math.ceil(Math.hypot(to[0] - from[0], to[1] - from[1]) / 2);
  const moved = ([x, y]: Point, by: number): Point => [x + inward[0] * by, y + inward[1] * by];
  const shifts = Array.from({ length: 9 }, (_, at) => at / 2 - 2);
  const trials = shifts.flatMap((first) =>
    shifts.map((last) => {
      const [x, y] = moved(from, first);
      const [endX, endY] = moved(to, last);
      let sum = 0;
      for (let at = 0.5; at < steps; at++)
        sum += Math.sqrt(slopeAt(slopes, x + ((endX - x) * at) / steps, y + ((endY - y) * at) / steps, inward));
      return { first, last, sum };
    }),
  );
  // An edge is two pixels wide, so the best few lie on both sides of its middle.
  const most = Math.max(...trials.map(({ sum }) => sum));
  const best = trials.filter(({ sum }) => sum >= most * 0.93);
  const mean = (end: 'first' | 'last'): number => best.reduce((sum, trial) => sum + trial[end], 0) / best.length;
  const start = moved(from, mean('first'));
  const normal = inwardOf(start, moved(to, mean('last')));
  return { normal, offset: start[0] * normal[0] + start[1] * normal[1] };
}

/** A product has a design, and other colours than what lies around it. A panel, a curtain or a cupboard has less. */
function interestOf(pixels: Pixels, points: Point[]): number {
  const { across, down, origin } = projectionOf(points);
  const at = (u: number, v: number): Rgb => {
    const scale = 1 / (u * across[2] + v * down[2] + 1);
    return colourAt(pixels, [
      (u * across[0] + v * down[0] + origin[0]) * scale,
      (u * across[1] + v * down[1] + origin[1]) * scale,
    ]);
  };
  const steps = [0.04, 0.2, 0.35, 0.5, 0.65, 0.8, 0.96];
  const inside = steps.flatMap((u) => steps.map((v) => at(u, v)));
  const outside = steps.flatMap((along) => [-0.06, 1.06].flatMap((past) => [at(along, past), at(past, along)]));
  const from = (colour: Rgb): number => inside.reduce((sum, each) => sum + apart(each, colour), 0) / inside.length;
  return clamp(from(middleColour(outside)) / 80, 0.2, 1) * clamp(from(middleColour(inside)) / 40, 0.35, 1);
}

/** In pixels, clockwise from the top left. Undefined too where the photo cuts a corner off. */
export function findQuad(pixels: Pixels, slopes: Slopes): Point[] | undefined {
  const lines = linesOf(slopes, LEAST.side * Math.max(slopes.width, slopes.height));
  const quads = quadsOf(lines, slopes).toSorted((a, b) => b.score - a.score);
  const likeliest = quads
    .slice(0, MOST_WEIGHED)
    .map((quad) => ({ quad, worth: quad.score * interestOf(pixels, quad.points) }))
    .toSorted((a, b) => b.worth - a.worth)[0]?.quad;
  if (!likeliest) return undefined;
  const enclosing = (inner: Quad, slack: number): Quad[] =>
    quads.filter(
      ({ points, area }) =>
        area < likeliest.area * MOST_GROWTH && inner.points.every((point) => isInside(point, points, slack)),
    );
  const best = enclosing(likeliest, 2)[0]!;
  // The lines of a border are often clearer than the edge around them.
  const { points } =
    enclosing(best, -1.5)
      .filter(({ score, short }) => score > best.score * 0.8 && short <= best.short)
      .toSorted((a, b) => b.area - a.area)[0] ?? best;
  if (!points.every((point) => isInPhoto(point, slopes, 8))) return undefined;
  const sides = points.map((point, at) => sharpened(slopes, point, around(points, at + 1)));
  const downwards = sides.map(({ normal }) => normal[1]);
  const top = downwards.indexOf(Math.max(...downwards));
  return sides.map((_, at) => meeting(sides[(top + at + 3) % 4]!, sides[(top + at) % 4]!));
}
