// Lays a whole design on a rug of other proportions. The border keeps its width, and the field takes up the difference.
import { clamp } from '../../../pipeline/images/colour';
import type { Band, Design } from './design';
import type { Point } from './polygon';
import { rowsFor } from './repeats';
import { cheapest, sum } from './statistics';

/** A part of one side of the rug, and the part of the picture that it shows. Both are in shares of their side. */
export interface Span {
  rug: Point;
  picture: Point;
}

/** Pairs are for x and y. */
export interface Layout {
  /** The length that one side of the picture has at the border's scale, in metres. */
  pictureSize: Point;
  /** The border's width, in metres. */
  border: Point;
  /** Each runs from edge to edge: through the field, and along the border. */
  field: [Span[], Span[]];
  edge: [Span[], Span[]];
  /** By what factor the pattern looks stretched. */
  distortion: number;
}

/** A change of proportions below this is simply stretched. */
const SLIGHT = 0.04;
/** How much further than the rest the field stretches to spare a medallion, if it is patterned or plain. */
const GIVE = { patterned: 1.15, plain: 4 };
/** From the scale at which the design fits within the rug to that at which it covers it. */
const SCALES = [0.5, 0.25, 0.75, 0, 1];
/** Other things being equal, the border keeps its share of the rug's area. */
const OFF_CENTRE_COST = 0.1;
/** The most of a side that its two borders may take. */
const MOST_BORDER = 0.7;

/** Rows of the picture, and by how much they are stretched. */
interface Part {
  rows: Point;
  stretch: number;
}

interface Filled {
  parts: Part[];
  /** The logarithm of the stretch that shows: around the middle, and in it. */
  strain: number;
  middleStrain: number;
}

const countOf = (rows: Point[]): number => sum(rows.map(([from, to]) => to - from));
const stretched = (rows: Point[], stretch: number): Part[] => rows.map((each) => ({ rows: each, stretch }));

/** Each half fills its own side, so that the middle stays in the middle. */
function byHalves({ halves, whole }: Band, length: number): Filled {
  const middle: Point = [halves[0].to, halves[1].from];
  const centre = countOf([middle]);
  const rows = halves.map((half) => rowsFor(half, (length - centre) / 2));
  const around = countOf(rows.flat());
  const even = length / (centre + around);
  const detail = Math.max(halves[0].detail, halves[1].detail);
  const give = GIVE.plain + (GIVE.patterned - GIVE.plain) * Math.sqrt(detail);
  const most = Math.min(even * give, (length - centre * Math.min(1, even / give)) / around);
  const stretch = around ? clamp((length - centre) / around, even / give, most) : 1;
  const middleStretch = centre ? (length - around * stretch) / centre : stretch;
  const [before, after] = rows.map((each) => stretched(each, (around * stretch) / 2 / (countOf(each) || 1)));
  const strain = Math.log(stretch) * detail;
  return {
    parts: [...before!, { rows: middle, stretch: middleStretch }, ...after!],
    strain,
    middleStrain: centre > 1 ? Math.log(middleStretch) * whole.detail : strain,
  };
}

function asOne({ whole }: Band, length: number): Filled {
  const rows = rowsFor(whole, length);
  const stretch = length / countOf(rows);
  const strain = Math.log(stretch) * whole.detail;
  return { parts: stretched(rows, stretch), strain, middleStrain: strain };
}

function fill(band: Band, length: number): Filled {
  const hasMedallion = band.halves[1].from - band.halves[0].to > 1;
  const halved = byHalves(band, length);
  return hasMedallion ? halved : cheapest([asOne(band, length), halved], ({ strain }) => Math.abs(strain));
}

function spansOf(parts: Part[], border: number, pixels: number): Span[] {
  const all = [...stretched([[0, border]], 1), ...parts, ...stretched([[pixels - border, pixels]], 1)];
  const lengths = all.map(({ rows, stretch }) => countOf([rows]) * stretch);
  const total = sum(lengths);
  const upTo = (count: number): number => sum(lengths.slice(0, count)) / total;
  return all
    .map(({ rows }, at): Span => ({ rug: [upTo(at), upTo(at + 1)], picture: [rows[0] / pixels, rows[1] / pixels] }))
    .filter(({ rug }) => rug[1] > rug[0]);
}

const bothAxes = <T>(make: (axis: number) => T): [T, T] => [make(0), make(1)];

/** With `scale` metres to a pixel of the border. */
function layoutAt(design: Design, sides: Point, scale: number, repeating: boolean): Layout {
  const { size, border } = design;
  const fillOf = (band: (axis: number) => Band, axis: number): Filled => {
    const length = sides[axis]! / scale - 2 * border[axis]!;
    const rows: Point = [border[axis]!, size[axis]! - border[axis]!];
    const stretch = length / countOf([rows]);
    const strain = Math.log(stretch);
    return repeating && Math.abs(strain) > SLIGHT / 4
      ? fill(band(axis), length)
      : { parts: [{ rows, stretch }], strain, middleStrain: strain };
  };
  const field = bothAxes((axis) => fillOf(design.field, axis));
  const edge = bothAxes((axis) => fillOf(design.edge, axis));
  const strains = [
    field[0].strain - field[1].strain,
    field[0].middleStrain - field[1].middleStrain,
    ...edge.map(({ strain }) => strain),
  ];
  return {
    pictureSize: bothAxes((axis) => size[axis]! * scale),
    border: bothAxes((axis) => border[axis]! * scale),
    field: bothAxes((axis) => spansOf(field[axis]!.parts, border[axis]!, size[axis]!)),
    edge: bothAxes((axis) => spansOf(edge[axis]!.parts, border[axis]!, size[axis]!)),
    distortion: Math.exp(Math.max(...strains.map(Math.abs))),
  };
}

/** By what factor two pairs of sides differ in their proportions. */
export const changeOf = (from: Point, to: Point): number =>
  Math.exp(Math.abs(Math.log((from[0] * to[1]) / (from[1] * to[0]))));

/** Without `repeating`, the field is stretched evenly. */
export function layOut(design: Design, sides: Point, repeating: boolean): Layout {
  const { size, border } = design;
  const change = changeOf(size, sides);
  const least = Math.min(sides[0] / size[0], sides[1] / size[1]);
  const most = Math.min(...bothAxes((axis) => (sides[axis]! * MOST_BORDER) / (2 * border[axis]!)));
  const at = (share: number, repeats: boolean): Layout =>
    layoutAt(design, sides, Math.min(most, least * change ** share), repeats);
  if (!repeating || change < 1 + SLIGHT) return at(0.5, false);
  const tried = SCALES.map((share) => ({ share, layout: at(share, true) }));
  return cheapest(
    tried,
    ({ share, layout }) => Math.log(layout.distortion) + OFF_CENTRE_COST * Math.abs(share - 0.5) * Math.log(change),
  ).layout;
}
