// The top of a rug: flat patches, each of which shows its own part of the one picture.
import type { Triangles } from '../../../pipeline/geometry/triangles';
import type { Layout, Span } from './layout';
import { clipped, ellipse, inset, signedArea, type Point } from './polygon';
import { placeOn, SIDES, type Body } from './sides';
import { face, ribbon } from './solids';
import { range } from './statistics';

/** Breaks closer than this, as shares of a side, are one. */
const SAME_BREAK = 1e-6;
const ARC_STEPS = 32;

/** Every break of either list, so that patches meet at their corners and leave no cracks. */
function cellsOf(spans: Span[]): Point[] {
  const breaks = [0, ...spans.map(({ rug }) => rug[1])]
    .toSorted((a, b) => a - b)
    .filter((share, at, all) => !at || share - all[at - 1]! > SAME_BREAK);
  return breaks.slice(1).map((to, at) => [breaks[at]!, to]);
}

/** From a share of the rug to a share of the picture, within one cell. */
function mappingIn(spans: Span[], [from, to]: Point): (share: number) => number {
  const { rug, picture } = spans.find((span) => span.rug[1] > (from + to) / 2) ?? spans.at(-1)!;
  return (share) => picture[0] + ((share - rug[0]) / (rug[1] - rug[0])) * (picture[1] - picture[0]);
}

/** The part of a rectangular design that lies within a convex outline. */
export function patches(outline: Point[], z: number, sides: Point, { field, edge, border }: Layout): Triangles[] {
  const [width, length] = sides;
  const inBorder = ([from, to]: Point, axis: number): boolean =>
    (0.5 - Math.abs((from + to) / 2 - 0.5)) * sides[axis]! < border[axis]!;
  const rows = cellsOf([...field[1], ...edge[1]]);
  return cellsOf([...field[0], ...edge[0]]).flatMap((column) =>
    rows.flatMap((row) => {
      const min: Point = [(column[0] - 0.5) * width, (0.5 - row[1]) * length];
      const max: Point = [(column[1] - 0.5) * width, (0.5 - row[0]) * length];
      const patch = clipped(outline, min, max);
      if (signedArea(patch) <= 0) return [];
      const u = mappingIn((inBorder(row, 1) ? edge : field)[0], column);
      const v = mappingIn((inBorder(column, 0) ? edge : field)[1], row);
      return face(patch, [0, z], 'front', ({ point }) => [u(0.5 + point[0] / width), v(0.5 - point[1] / length)]);
    }),
  );
}

const shrunk = ([width, length]: Point, [x, y]: Point): Point => [width - 2 * x, length - 2 * y];

/**
 * An ellipse with its border as a ring of even width, `hidden` metres of which lie under the binding. The border of a
 * `rectangular` picture is bent round it, and the field loses its corners.
 */
export function ringed(sides: Point, [hidden, z]: Point, layout: Layout, rectangular: boolean): Triangles[] {
  const { pictureSize } = layout;
  const border = layout.border.map((width) => Math.max(width, hidden * 2)) as Point;
  const inner = shrunk(sides, border);
  const innerPicture = shrunk(pictureSize, border);
  const rim = ellipse(sides, ARC_STEPS * SIDES.length);
  const rings = [inset(rim, hidden), ellipse(inner, rim.length)];
  const bodies = [shrunk(pictureSize, [hidden, hidden]), innerPicture].map((size): Body => ({
    centre: [pictureSize[0] / 2, pictureSize[1] / 2],
    size,
    round: !rectangular,
  }));
  // An outline runs anticlockwise from the middle of the right side, and sides run clockwise from the top left.
  const [outside, inside] = rings.map((ring, depth) =>
    range(0, rim.length + 1).map((step) => {
      const turn = (5.5 - step / ARC_STEPS) % SIDES.length;
      const [u, v] = placeOn(bodies[depth]!, Math.floor(turn), turn % 1);
      return { point: ring[step % rim.length]!, z, uv: [u / pictureSize[0], v / pictureSize[1]] as Point };
    }),
  );
  const share = (length: number, axis: number): number =>
    ((length / inner[axis]!) * innerPicture[axis]!) / pictureSize[axis]!;
  const field = rectangular
    ? patches(rings[1]!, z, sides, layout)
    : [face(rings[1]!, [0, z], 'front', ({ point }) => [0.5 + share(point[0], 0), 0.5 - share(point[1], 1)])];
  return [ribbon(outside!, inside!), ...field];
}
