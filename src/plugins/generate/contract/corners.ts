// Where a product lies in its photo.
import { z } from 'zod';
import { explain } from '../../../contracts/issues';
import { cornerMessages } from './corner-faults/messages';

const corner = z.tuple([z.number(), z.number()]);
const fourCorners = z.tuple([corner, corner, corner, corner]);

/** Shares of the upright photo's width and height, clockwise from the product's top left. */
export type Corners = z.infer<typeof fourCorners>;

/** As shares of the photo. */
const LEAST = { side: 0.02, area: 0.002 };
/** The sine of a corner's angle. Under this, its sides are one line. */
const LEAST_TURN = 0.05;

const FAULTS = ['outside', 'tiny', 'crossed', 'anticlockwise', 'dented'] as const;

/** Why no rectangle can look like this in a photo. */
export function faultOfCorners(corners: Corners): (typeof FAULTS)[number] | undefined {
  if (!corners.flat().every((share) => share >= 0 && share <= 1)) return 'outside';
  const sides = corners.map(([x, y], at) => {
    const [toX, toY] = corners[(at + 1) % 4]!;
    return { x: toX - x, y: toY - y, length: Math.hypot(toX - x, toY - y) };
  });
  if (sides.some(({ length }) => length < LEAST.side)) return 'tiny';
  const turns = sides.map((side, at) => {
    const next = sides[(at + 1) % 4]!;
    const area = side.x * next.y - side.y * next.x;
    return { area, sine: area / side.length / next.length };
  });
  const backwards = turns.filter(({ sine }) => sine < 0).length;
  if (backwards === 2) return 'crossed';
  if (backwards === 4) return 'anticlockwise';
  if (turns.some(({ sine }) => sine < LEAST_TURN)) return 'dented';
  return (turns[0]!.area + turns[2]!.area) / 2 < LEAST.area ? 'tiny' : undefined;
}

export const areCornersUsable = (corners: Corners): boolean => !faultOfCorners(corners);

const share = z.number().min(0, explain(cornerMessages.outside)).max(1, explain(cornerMessages.outside));
const within = z.tuple([share, share]);

export const cornersSchema = FAULTS.filter((fault) => fault !== 'outside').reduce(
  (schema, fault) => schema.refine((corners) => faultOfCorners(corners) !== fault, explain(cornerMessages[fault])),
  z.tuple([within, within, within, within]),
);

/** As `parseCorners` reads them. */
export const formatCorners = (corners: Corners): string =>
  corners.map((point) => point.map((each) => Number(each.toFixed(4))).join(',')).join(' ');

/** Reads "x,y x,y x,y x,y", whether or not the corners are usable. */
export function parseCorners(text: string): Corners | undefined {
  const pairs = text
    .trim()
    .replaceAll(/\s*,\s*/g, ',')
    .split(/[\s;]+/);
  return fourCorners.safeParse(pairs.map((pair) => pair.split(',').map((each) => (each ? Number(each) : NaN)))).data;
}
