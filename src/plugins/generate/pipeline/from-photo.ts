// Takes a product out of its photo, by the corners that were given or found, and makes its sizes.
import type { Corners } from '../contract/corners';
import type { Size } from '../contract/dimensions';
import { optionsOf, type Options } from '../contract/generation';
import { imageOf, rawPixels, type Pixels } from '../../../pipeline/images/pixels';
import type { GeneratedModel } from './assemble';
import { hasPlainBackground } from './cut-out';
import { findCorners } from './find-corners';
import { readPhoto, type Photo } from './photo';
import { eachSide, type Insets } from './profiles';
import { rugs } from './rug';
import { straighten } from './straighten';
import { isSlanted } from './surroundings';
import { findFrame } from './wall-art/find-frame';
import { findPicture, onPaper, type Picture } from './wall-art/find-picture';
import { faceOf, wallArt } from './wall-art/wall-art';

type Maker = (photo: Photo, sizes: Size[], given: Partial<Options>, textureSide: number) => Promise<GeneratedModel[]>;

/** A rug's photo is read larger than its texture, because the background is cropped away. */
const WITH_BACKGROUND = 1.25;
/** A rug's edge is never quite straight, and it may be stretched a little. Artwork may not. */
const RUG_CUT = { trim: 0.003, slack: 0.1 };
const ART_CUT = { trim: 0.001, slack: 0.02 };

const turned = async (pixels: Pixels, turn: number): Promise<Pixels> =>
  turn ? rawPixels(imageOf(pixels).rotate(turn)) : pixels;

const withFound = (models: GeneratedModel[], corners?: Corners): GeneratedModel[] =>
  corners
    ? models.map(({ document, notes, found }) => ({
        document,
        notes: [{ about: 'cornersFound', size: '' }, ...notes],
        found: { ...found, corners },
      }))
    : models;

/** On a plain background a rug is cut out along its own outline, unless it was shot at a slant. */
async function cornersOfRug(photo: Pixels): Promise<Corners | undefined> {
  const corners = await findCorners(photo);
  return corners && (isSlanted(corners, photo) || !(await hasPlainBackground(photo))) ? corners : undefined;
}

export const rugFromPhoto: Maker = async (photo, sizes, given, textureSide) => {
  const options = optionsOf(given);
  const { background, shape, turn } = options;
  const whole = options.corners ? undefined : await readPhoto(photo, textureSide * WITH_BACKGROUND);
  const found = whole && background !== 'keep' && shape !== 'irregular' ? await cornersOfRug(whole) : undefined;
  const corners = options.corners ?? found;
  if (!corners) return rugs(await turned(whole!, turn), sizes, options, textureSide);

  const proportions = sizes.map(({ width, length }) => width / length);
  const round = sizes.every((size) => ['round', 'oval'].includes(size.shape ?? shape));
  const cut = await straighten(photo, { corners, proportions, round, ...RUG_CUT }, textureSide);
  // Corners around a hide leave its outline to be traced.
  const within: Options = { ...options, background: shape === 'irregular' ? background : 'keep' };
  return withFound(await rugs(await turned(cut, turn), sizes, within, textureSide), found);
};

async function turnedPicture({ pixels, frame, ...rest }: Picture, turn: number): Promise<Picture> {
  const rolled = (insets: Insets): Insets => eachSide((side) => insets.at(side - turn / 90)!);
  const mat = frame?.mat && { ...frame.mat, window: rolled(frame.mat.window) };
  return { ...rest, pixels: await turned(pixels, turn), frame: frame && { opening: rolled(frame.opening), mat } };
}

export const wallArtFromPhoto: Maker = async (photo, sizes, given, textureSide) => {
  const { corners, background, turn } = optionsOf(given);
  const proportions = sizes.map(faceOf).map(([width, height]) => width / height);
  const cutAt = async (at: Corners): Promise<Pixels> =>
    onPaper(await straighten(photo, { corners: at, proportions, ...ART_CUT }, textureSide));
  const find = async (): Promise<Picture> => {
    const pixels = await (corners ? cutAt(corners) : readPhoto(photo, textureSide));
    if (background === 'keep') return { pixels: await onPaper(pixels) };
    if (corners) return { pixels, frame: findFrame(pixels, true) };
    return findPicture(pixels, proportions, background === 'remove', cutAt);
  };
  const picture = await find();
  return withFound(await wallArt(await turnedPicture(picture, turn), sizes, given, textureSide), picture.corners);
};
