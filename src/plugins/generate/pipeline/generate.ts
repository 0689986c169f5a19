import { FROM_PHOTO, type Conversion } from '../../../contracts/conversion';
import { describeWarnings } from '../../../contracts/message';
import { MAX_SIDE } from '../../../pipeline/images/pixels';
import { Refusal } from '../../../pipeline/refusal';
import { formatSize } from '../contract/dimensions';
import type { Recipe } from '../contract/generation';
import { warningOf } from '../contract/notes';
import type { GeneratedModel } from './assemble';
import { rugFromPhoto, wallArtFromPhoto } from './from-photo';
import { shapeMessages } from './messages';
import type { Photo } from './photo';

const THICKEST = 0.15;

/** A product's photo, and by their paths those that sizes have of their own. */
export type ProductPhoto = Photo & { own?: ReadonlyMap<string, Photo> };

/** All sizes hold the same textures. */
async function fromOnePhoto(photo: Photo, recipe: Recipe, textureSide: number): Promise<GeneratedModel[]> {
  const sizes = recipe.sizes.map(({ size }) => size);
  const isRug = recipe.kind === 'rug';
  const bulky = sizes.find(({ length, height = 0 }) => (isRug ? height : Math.min(length, height)) > THICKEST);
  if (bulky) throw new Refusal(shapeMessages[isRug ? 'rugTooThick' : 'wallArtTooThick']({ size: formatSize(bulky) }));
  return (isRug ? rugFromPhoto : wallArtFromPhoto)(photo, sizes, recipe, textureSide);
}

/** A rug or wall art in each of its sizes, with textures of at most `textureSide` pixels. */
export async function generate(photo: ProductPhoto, recipe: Recipe, textureSide = MAX_SIDE): Promise<GeneratedModel[]> {
  const keys = recipe.sizes.map((size) => (size.photo ? JSON.stringify([size.photo, size.corners ?? null]) : ''));
  const made: GeneratedModel[] = [];
  for (const key of new Set(keys)) {
    const places = [...keys.keys()].filter((at) => keys[at] === key);
    const sizes = places.map((at) => recipe.sizes[at]!);
    const { photo: path, corners } = sizes[0]!;
    const models = path
      ? await fromOnePhoto(photo.own!.get(path)!, { ...recipe, sizes, corners, turn: 0 }, textureSide)
      : await fromOnePhoto(photo, { ...recipe, sizes }, textureSide);
    places.forEach((place, at) => (made[place] = models[at]!));
  }
  return made;
}

export const conversionOf = ({ notes }: GeneratedModel): Conversion => ({
  format: FROM_PHOTO,
  metresPerUnit: 1,
  unitFrom: 'user',
  up: 'y',
  missing: [],
  ...describeWarnings(notes.map(warningOf)),
});
