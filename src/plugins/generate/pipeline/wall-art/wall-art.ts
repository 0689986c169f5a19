import { formatSize, type Size } from '../../contract/dimensions';
import { optionsOf, type Options } from '../../contract/generation';
import type { Note } from '../../contract/notes';
import { assemble, type GeneratedModel } from '../assemble';
import { orientationDiffers } from '../fit';
import type { Point } from '../polygon';
import { cropped, type Insets } from '../profiles';
import { canvasNormals } from '../textures';
import type { Picture } from './find-picture';
import { framed, namedFrame, type Frame } from './frame';
import { photoFrame } from './photo-frame';
import { changeOf, printOf } from './print';
import { canvas, poster } from './sheets';

const DEPTHS = { canvas: 0.03, framed: 0.025, poster: 0.001 };
const WEAVE_SIDE = 1024;
/** Changes of proportions that a person should see first. */
const LARGE_CHANGE = { cropped: 0.125, whole: 0.25 };
/** The share of the photo that is left off within a frame or a mat, where the two mix. */
const LIP = 0.002;

/** Its width and height on the wall. The least of three sides is its depth. */
export const faceOf = ({ width, length, height = 0 }: Size): Point => [width, Math.max(length, height)];

const upright = (sides: Point): Point => [Math.min(...sides), Math.max(...sides)];

/** The wall art in each size, which is that of the whole product, frame included. */
export async function wallArt(
  { pixels, frame: shown, mayBeRoom }: Picture,
  sizes: Size[],
  given: Partial<Options>,
  textureSide: number,
): Promise<GeneratedModel[]> {
  const found = shown && !given.style ? ({ style: 'framed' } as const) : undefined;
  const { style, frame: name, mat, orientation } = optionsOf({ ...given, ...found });
  const lip = Math.ceil(LIP * Math.max(pixels.width, pixels.height));
  const edge = shown && (shown.mat?.window ?? shown.opening);
  const artwork = edge ? cropped(pixels, edge.map((depth) => depth + lip) as Insets) : pixels;
  const picture: Point = [artwork.width, artwork.height];
  const own = style === 'framed' && name === 'photo' ? shown : undefined;
  const product: Point = own ? [pixels.width, pixels.height] : picture;

  const isSwapped = (size: Size): boolean => orientation === 'photo' && orientationDiffers(product, faceOf(size));
  const allSides = sizes.map((size) => (isSwapped(size) ? faceOf(size).toReversed() : faceOf(size)) as Point);
  let frame: Frame | undefined;
  if (own) frame = await photoFrame(pixels, { ...own, mat: mat ? own.mat : undefined }, picture, allSides);
  else if (style === 'framed') frame = await namedFrame(name === 'photo' ? 'black' : name, picture, mat);
  const areas = allSides.map((sides) => frame?.framingOf(sides).window ?? sides);
  const print = await printOf(artwork, areas, textureSide);
  const weave =
    style === 'canvas' && (await canvasNormals(print.size, Math.min(WEAVE_SIDE, Math.max(...print.size) * 2)));

  return sizes.map((size, at) => {
    const sides = allSides[at]!;
    const { uvAt, notes: fitting } = print.on(areas[at]!, size);
    const notes: Note[] = shown ? [{ about: 'framed', size: '' }] : [];
    if (mayBeRoom) notes.push({ about: 'backgroundKept', size: '' });
    if (isSwapped(size)) notes.push({ about: 'hungSideways', size: formatSize(size) });
    notes.push(...fitting);
    // To hang a picture across its photo is the user's own choice, and no doubt.
    const change = changeOf(upright(product), upright(sides));
    if (change > LARGE_CHANGE[fitting.some(({ about }) => about === 'cropped') ? 'cropped' : 'whole'])
      notes.push({ about: 'proportions', size: formatSize(size), percent: Math.round(change * 100) });

    const depth = size.height ? Math.min(size.length, size.height) : DEPTHS[style];
    const sheet = { sides, depth, print: print.image, uvAt };
    const pieces = weave ? canvas(sheet, weave) : frame ? framed(sheet, frame.framingOf(sides), frame) : poster(sheet);
    return { document: assemble(pieces, [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, sides[1] / 2, 0, 1]), notes, found };
  });
}
