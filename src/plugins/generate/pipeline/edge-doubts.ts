// Tells a rug's plain or pale border from the background, or says that it cannot.
import type { Rgb } from '../../../pipeline/images/colour';
import type { Pixels } from '../../../pipeline/images/pixels';
import { backgroundTests } from './background';
import type { Outline } from './outline';
import { boxOf, inset, type Point } from './polygon';
import { byRow, placesAlong, SIDES, stripOf, type Body } from './sides';
import { quantile } from './statistics';

const SAME_PROPORTIONS = 0.02;
/** As a share of the shorter side. A narrower margin is not worth a doubt. */
const LEAST_BORDER = 0.025;
/** An edge is pale if this share of it is within so many levels of the background. */
const PALE = { share: 0.6, levels: 30 };
/** An edge that was lost leaves a line or a shadow, this many levels strong, along this share of a side. */
const TRACE = { share: 0.7, levels: 3, reach: 0.3 };

const spreadOf = (colour: Rgb): number => Math.max(...colour) - Math.min(...colour);

/** White or grey. */
export const isStudio = (colour: Rgb): boolean => spreadOf(colour) <= 10 && Math.min(...colour) >= 100;

/**
 * A photo that the rug fills may have a plain border, which looks like a background. Shops shoot on white or grey. On
 * any other colour, the stated `proportions` decide.
 */
export function marginOf(
  colour: Rgb,
  photo: Pixels,
  { points }: Outline,
  proportions: number[],
): 'background' | 'border' | 'either' {
  const misfit = (sides: Point): number =>
    Math.min(...proportions.map((ratio) => Math.abs(Math.log(Math.max(...sides) / Math.min(...sides) / ratio))));
  const { size, centre } = boxOf(points);
  const whole = misfit([photo.width, photo.height]);
  const inner = misfit(size);
  const margins = [photo.width - size[0], photo.height - size[1]] as const;
  const centred = Math.hypot(centre[0] - photo.width / 2, centre[1] - photo.height / 2) < 3;
  const even = centred && Math.abs(margins[0] - margins[1]) < 3 && margins[0] > 3;
  const small = size[0] * size[1] < photo.width * photo.height * 0.3;
  const fitsWhole = whole < SAME_PROPORTIONS;
  const fitsBetter = fitsWhole && whole < inner - SAME_PROPORTIONS / 2;
  if (!isStudio(colour) && (fitsBetter || (fitsWhole && (even || small) && spreadOf(colour) > 40))) return 'border';
  const isWide = margins[0] / 2 > Math.min(...size) * LEAST_BORDER;
  const onlyInnerFits = inner < SAME_PROPORTIONS && whole > inner + SAME_PROPORTIONS;
  return even && (isStudio(colour) ? isWide && fitsBetter : !onlyInnerFits) ? 'either' : 'background';
}

/** Whether most of the rug's edge has nearly the background's colour. `rim` pixels of it are mixed with that anyway. */
export function hasPaleEdge(photo: Pixels, outline: Point[], colour: Rgb, rim: number): boolean {
  const depth = Math.max(2 * rim, Math.min(...boxOf(outline).size) * LEAST_BORDER * 0.8);
  const distances = placesAlong(photo, inset(outline, depth)).map(backgroundTests(photo, colour).distance);
  return quantile(distances, PALE.share) < PALE.levels;
}

/** Whether a line runs beside the rug, with background between them: the edge of a border that was taken for it. */
export function hasLostEdge(photo: Pixels, body: Body, background: Rgb): boolean {
  const shorter = Math.min(...body.size);
  const step = Math.max(1, shorter / 500);
  const out: Point = [shorter * TRACE.reach, shorter * LEAST_BORDER];
  return SIDES.some((side) => {
    const strip = stripOf(photo, body, side, { out, along: [0.2, 0.8], step, background });
    const levels = byRow(strip, backgroundTests(strip, background).distance).map((row) =>
      quantile(row, 1 - TRACE.share),
    );
    // Uneven light changes slowly, and the rug's own shadow only grows towards it.
    return levels.some((level, row) => level - (levels[row + 4] ?? level) > TRACE.levels);
  });
}
