// Reads a rug's design from its picture: the border, a central medallion, and where the patterns repeat.
import { imageOf, rawPixels, type Pixels } from '../../../pipeline/images/pixels';
import { flood, medianColour } from './background';
import { boxOf, type Point } from './polygon';
import { runOf, type Run } from './repeats';
import { byRow, SIDES, stripOf } from './sides';
import { cheapest, contrast, mean, median, range } from './statistics';

/** A band of the rug between two of its borders, as it runs along one axis. */
export interface Band {
  whole: Run;
  /** What lies before and after its middle, which is a medallion or nothing. */
  halves: [Run, Run];
}

/** In the pixels of a small copy of the picture. Pairs are for x and y. */
export interface Design {
  size: Point;
  /** How deep the border reaches. Where none was found, a margin that keeps its shape. */
  border: Point;
  bordered: boolean;
  /** These take time, so they are worked out when a size first needs them. */
  field(axis: number): Band;
  edge(axis: number): Band;
}

const DESIGN_SIDE = 420;
/** As shares of the shorter side. */
const BORDER = { least: 0.015, most: 0.27, assumed: 0.08 };
/** A border's line is this strong in levels of 255, and beside the strongest line. */
const LINE = { levels: 4, share: 0.25 };
/** By how much the border at the ends may differ from that at the sides. */
const UNEVEN_BORDER = 0.15;
const MEDALLION = { cells: 28, contrast: 24, overGround: 2.5, leastShare: 0.015 };

/** How deep the innermost line lies that runs along all four sides. */
function borderOf(pixels: Pixels, round: boolean): Point | undefined {
  const size: Point = [pixels.width, pixels.height];
  const body = { centre: [size[0] / 2, size[1] / 2] as Point, size, round };
  const deepest = Math.round(Math.min(...size) * BORDER.most);
  const lines = SIDES.map((side) => {
    const corner = round ? 0 : Math.min(0.3, deepest / size[side % 2]!);
    const strip = stripOf(pixels, body, side, { out: [0, -deepest - 2], along: [corner, 1 - corner] });
    const { data, width } = strip;
    // A line changes the colour in the same way all along it, which a pattern that happens to lie there does not.
    const steps = [0, 1, 2].map((channel) =>
      byRow({ ...strip, height: deepest }, (at) => {
        const before = at < 2 * width ? at % width : at - 2 * width;
        return data[(at + width) * 4 + channel]! - data[before * 4 + channel]!;
      }).map((row) => Math.abs(median(row))),
    );
    return range(0, deepest).map((depth) => Math.max(...steps.map((rows) => rows[depth]!)));
  });
  // No rug is quite straight, so a line may lie a little deeper on one side.
  const near = (line: number[], depth: number): number => {
    const slack = Math.ceil(depth * 0.06);
    return Math.max(...line.slice(Math.max(0, depth - slack), depth + slack + 1));
  };
  const depths = range(Math.max(3, Math.round(Math.min(...size) * BORDER.least)), deepest);
  const strengths = depths.map((depth) => Math.min(...lines.map((line) => near(line, depth))));
  const least = Math.max(LINE.levels, Math.max(...strengths) * LINE.share, median(strengths) * 1.5);
  const found = depths[strengths.findLastIndex((strength) => strength >= least)];
  if (!found) return undefined;
  return [1, 0].map((side) => {
    const slack = Math.ceil(found * UNEVEN_BORDER);
    const window = range(found - slack, Math.min(deepest, found + slack));
    const strength = (depth: number): number => mean([lines[side]![depth]!, lines[side + 2]![depth]!]);
    const strongest = strength(cheapest(window, (depth) => -strength(depth)));
    return window.findLast((depth) => strength(depth) >= strongest * 0.6)! + 1;
  }) as Point;
}

/** The size of what stands out from the middle of the field, as shares of the field's. */
async function medallionOf(field: Pixels): Promise<Point> {
  const cells = await rawPixels(
    imageOf(field).resize(MEDALLION.cells, MEDALLION.cells, { fit: 'outside', kernel: 'linear' }),
  );
  const { width, height, data } = cells;
  const places = range(0, width * height);
  const ground = medianColour(cells, places);
  const apart = places.map((at) => contrast(ground, [...data.subarray(at * 4, at * 4 + 3)]));
  const least = Math.max(MEDALLION.contrast, median(apart) * MEDALLION.overGround);
  const mask = { width, height, data: Uint8Array.from(apart, (each) => Number(each > least)) };
  const offset = (at: number): Point => [(at % width) + 0.5 - width / 2, Math.floor(at / width) + 0.5 - height / 2];
  const pieces = places
    .filter((at) => Math.hypot(...offset(at)) < MEDALLION.cells / 3)
    .map((at) => (mask.data[at] === 1 ? flood(mask, [at], 2, () => true) : []))
    .filter(({ length }) => length >= MEDALLION.cells ** 2 * MEDALLION.leastShare)
    .map((piece) => boxOf(piece.map(offset)))
    .filter(({ centre }) => Math.hypot(...centre) < MEDALLION.cells / 10);
  // Its points are too fine for the cells, so it gets a margin.
  return [width, height].map((count, axis) =>
    Math.max(0, ...pieces.map(({ centre, size }) => (2 * Math.abs(centre[axis]!) + size[axis]! + 3) / count)),
  ) as Point;
}

/** The given columns of the picture. Along x, its rows instead, as columns. */
function bandPixels({ data, width, height }: Pixels, axis: number, lines: number[]): Pixels {
  const length = axis ? height : width;
  const band = new Uint8Array(length * lines.length * 4);
  for (let row = 0; row < length; row++)
    lines.forEach((line, column) => {
      const from = (axis ? row * width + line : line * width + row) * 4;
      for (let channel = 0; channel < 3; channel++)
        band[(row * lines.length + column) * 4 + channel] = data[from + channel]!;
    });
  return { data: band, width: lines.length, height: length };
}

/** `middle` is the share of it that a medallion takes. */
function bandOf(pixels: Pixels, border: number, middle: number): Band {
  const end = pixels.height - border;
  const half = Math.floor(((end - border) * (1 - Math.min(1, middle))) / 2);
  const whole = runOf(pixels, border, end);
  const halves: Band['halves'] = [runOf(pixels, border, border + half), runOf(pixels, end - half, end)];
  return { whole, halves };
}

function perAxis<T>(make: (axis: number) => T): (axis: number) => T {
  const made: T[] = [];
  return (axis) => (made[axis] ??= make(axis));
}

/** `picture` is the rug from edge to edge. A `round` one is the ellipse within it. */
export async function designOf(picture: Pixels, round: boolean): Promise<Design> {
  const pixels = await rawPixels(
    imageOf(picture).resize(DESIGN_SIDE, DESIGN_SIDE, { fit: 'inside', withoutEnlargement: true }).blur(0.7),
  );
  const size: Point = [pixels.width, pixels.height];
  const found = borderOf(pixels, round);
  const assumed = Math.floor(Math.min(...size) * BORDER.assumed);
  const border = found ?? [assumed, assumed];
  const [left, top] = border;
  const medallion = await medallionOf(
    await rawPixels(imageOf(pixels).extract({ left, top, width: size[0] - 2 * left, height: size[1] - 2 * top })),
  );
  const linesOf = (axis: number, inField: boolean): number[] => {
    const count = size[1 - axis]!;
    const depth = found ? border[1 - axis]! : 0;
    return range(0, count).filter((line) => (line >= depth && line < count - depth) === inField);
  };
  const field = perAxis((axis) =>
    bandOf(bandPixels(pixels, axis, linesOf(axis, true)), border[axis]!, medallion[axis]!),
  );
  const edge = perAxis((axis) => bandOf(bandPixels(pixels, axis, linesOf(axis, false)), border[axis]!, 0));
  // Without a border there is no line along which the edge could slip past the field.
  return { size, border, bordered: found !== undefined, field, edge: found ? edge : field };
}
