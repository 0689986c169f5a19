// Finds wall art in its photo: on a plain background, on a wall, or filling it.
import type { Corners } from '../../contract/corners';
import { imageOf, isOpaque, rawPixels, type Pixels } from '../../../../pipeline/images/pixels';
import { findCorners } from '../find-corners';
import { backdropOf, boxOnBackdrop } from './backdrop';
import { findFrame, type FoundFrame } from './find-frame';
import type { Point } from '../polygon';
import { cropped, sizeWithin, type Insets } from '../profiles';
import { hangsOnWall, isSlanted, isUpright } from '../surroundings';

export interface Picture {
  /** The product, with its frame if it has one. */
  pixels: Pixels;
  frame?: FoundFrame;
  /** Where it was cut out of a room, or set straight. */
  corners?: Corners;
  /** It is the whole photo, and has a rectangle in it that may be a picture on a wall. */
  mayBeRoom?: boolean;
}

/** Proportions within this are the same. */
const SAME = 0.03;

const onWhite = (pixels: Pixels): Promise<Pixels> => rawPixels(imageOf(pixels).flatten({ background: '#fff' }));

/** Trims a transparent margin and the shadow in it, and flattens any other transparency onto white. */
export async function onPaper(photo: Pixels): Promise<Pixels> {
  if (isOpaque(photo)) return photo;
  const { data, width, height } = photo;
  const box: Insets = [height, width, height, width];
  let solid = 0;
  for (let at = 0; at < width * height; at++) {
    if (data[at * 4 + 3]! < 240) continue;
    const y = Math.floor(at / width);
    solid++;
    box[0] = Math.min(box[0], y);
    box[1] = Math.min(box[1], width - 1 - (at % width));
    box[2] = height - 1 - y;
    box[3] = Math.min(box[3], at % width);
  }
  // Only a picture that fills its box had a margin. A drawing on a transparent background keeps the space around it.
  const [across, down] = sizeWithin(photo, box);
  return onWhite(solid && solid > 0.98 * across * down ? cropped(photo, box) : photo);
}

const misfit = ([width, height]: Point, proportions: number[]): number =>
  Math.min(...proportions.map((ratio) => Math.abs(Math.abs(Math.log(width / height)) - Math.abs(Math.log(ratio)))));

/**
 * A margin is the artwork's own unless something says otherwise: a frame, a shadow, or proportions that only the
 * picture within it has. `cutAt` sets what is between four corners straight.
 */
export async function findPicture(
  photo: Pixels,
  proportions: number[],
  mustCut: boolean,
  cutAt: (corners: Corners) => Promise<Pixels>,
): Promise<Picture> {
  const paper = await onPaper(photo);
  if (paper.width < photo.width || paper.height < photo.height) return { pixels: paper, frame: findFrame(paper, true) };
  const fitsBetter = ({ width, height }: Pixels): boolean =>
    misfit([width, height], proportions) < SAME && misfit([paper.width, paper.height], proportions) > 3 * SAME;

  const backdrop = backdropOf(paper);
  const plain = backdrop && boxOnBackdrop(paper, backdrop);
  const own = findFrame(paper, false);
  if (plain) {
    const pixels = cropped(paper, plain.box);
    const isObject = mustCut || plain.hasShadow || fitsBetter(pixels);
    const frame = findFrame(pixels, isObject);
    // A black frame is as plain as a backdrop, and a white one has a mat inside it.
    const isRimTheFrame = own && !plain.hasShadow && !frame && !mustCut;
    if (!isRimTheFrame && (isObject || frame)) return { pixels, frame };
  }
  if (own) return { pixels: paper, frame: own };

  const corners = await findCorners(paper);
  if (!corners) return { pixels: paper };
  const pixels = await cutAt(corners);
  const off = misfit([pixels.width, pixels.height], proportions);
  const isStated = off < SAME;
  const frame = findFrame(pixels, isStated || mustCut);
  // On plain paper, a straight picture with no frame is a poster's.
  if (backdrop && !frame && !mustCut && isUpright(corners, 0.01)) return { pixels: paper };
  // Artwork has doors and windows in it, but it also has the proportions of its size.
  const wholeOff = Math.min(...proportions.map((ratio) => Math.abs(Math.log(paper.width / paper.height / ratio))));
  const isLikelier = isStated
    ? wholeOff > 2 * SAME
    : off < 4 * SAME && misfit([paper.width, paper.height], proportions) > off + 3 * SAME;
  const signs = [frame, hangsOnWall(corners, paper), isLikelier || (isStated && isSlanted(corners, paper))];
  if (mustCut || signs.filter(Boolean).length >= 2) return { pixels, frame, corners };
  return { pixels: paper, mayBeRoom: true };
}
