import type { Conversion } from '../../contracts/conversion';
import { formatSize } from '../../contracts/dimensions';
import { describeNote, FROM_PHOTO, optionsOf, type Recipe } from '../../contracts/generation';
import { MAX_SIDE } from '../images/pixels';
import { Refusal } from '../refusal';
import type { Made } from './assemble';
import { readPhoto, type Photo } from './photo';
import { rugs } from './rug';
import { wallArt } from './wall-art';

/** A rug's photo is read larger than its texture, since the background goes. */
const WITH_BACKGROUND = 1.25;
const THICKEST = 0.15;

/** A rug or wall art in each of its sizes. All hold the same textures, of at most `textureSide` pixels. */
export async function generate(photo: Photo, recipe: Recipe, textureSide = MAX_SIDE): Promise<Made[]> {
  const options = optionsOf(recipe);
  const sizes = recipe.sizes.map(({ size }) => size);
  const isRug = recipe.kind === 'rug';
  const bulky = sizes.find(({ length, height = 0 }) => (isRug ? height : Math.min(length, height)) > THICKEST);
  if (bulky)
    throw Refusal.of(
      `${formatSize(bulky)} is too thick for ${isRug ? 'a rug' : 'wall art'}. Give two sides, or check the unit of the third.`,
    );
  const pixels = await readPhoto(photo, isRug ? textureSide * WITH_BACKGROUND : textureSide, options.turn);
  return (isRug ? rugs : wallArt)(pixels, sizes, options, textureSide);
}

export const conversionOf = ({ notes }: Made): Conversion => ({
  format: FROM_PHOTO,
  metresPerUnit: 1,
  unitFrom: 'user',
  up: 'y',
  missing: [],
  warnings: notes.map(describeNote),
});
