// Lays a picture on a product without stretching it.
import { formatSize, type Size } from '../contract/dimensions';
import type { Note } from '../contract/notes';
import type { Point } from './polygon';

/** A binding or a frame's lip hides this much anyway, so it needs no warning. */
const UNNOTICED_CROP = 0.04;
/** A picture that is past both limits looks blurred. */
const COARSE = { metresPerPixel: 0.003, pixels: 500 };

export interface Fit {
  uvAt(point: Point): Point;
  notes: Note[];
}

export const orientationDiffers = ([width, height]: Point, [otherWidth, otherHeight]: Point): boolean =>
  Math.log(width / height) * Math.log(otherWidth / otherHeight) < 0 &&
  // A nearly square picture has no orientation.
  Math.abs(Math.log(width / height)) > 0.02;

export const coarseNotes = (picture: Point, metresPerPixel: number, size: Size): Note[] =>
  metresPerPixel > COARSE.metresPerPixel && Math.max(...picture) < COARSE.pixels
    ? [{ about: 'coarse', size: formatSize(size) }]
    : [];

/** Covers a centred area with a `picture` of so many pixels, and crops the rest. */
export function cover(picture: Point, [across, down]: Point, size: Size): Fit {
  const metresPerPixel = Math.max(across / picture[0], down / picture[1]);
  const width = picture[0] * metresPerPixel;
  const height = picture[1] * metresPerPixel;
  const lost = 1 - (across * down) / (width * height);
  const notes: Note[] = [];
  if (lost > UNNOTICED_CROP) notes.push({ about: 'cropped', size: formatSize(size), percent: Math.round(lost * 100) });
  notes.push(...coarseNotes(picture, metresPerPixel, size));
  return {
    uvAt: ([x, y]) => [0.5 + x / width, 0.5 - y / height],
    notes,
  };
}
