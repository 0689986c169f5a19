// How a picture suits a size.
import { formatSize, type Size } from '../contract/dimensions';
import type { Note } from '../contract/notes';
import type { Point } from './polygon';

/** A picture that is past both limits looks blurred. */
const COARSE = { metresPerPixel: 0.003, pixels: 500 };

export const orientationDiffers = ([width, height]: Point, [otherWidth, otherHeight]: Point): boolean =>
  Math.log(width / height) * Math.log(otherWidth / otherHeight) < 0 &&
  // A nearly square picture has no orientation.
  Math.abs(Math.log(width / height)) > 0.02;

export const coarseNotes = (picture: Point, metresPerPixel: number, size: Size): Note[] =>
  metresPerPixel > COARSE.metresPerPixel && Math.max(...picture) < COARSE.pixels
    ? [{ about: 'coarse', size: formatSize(size) }]
    : [];
