import { FROM_PHOTO, type Conversion } from '../../../contracts/conversion';
import { describeWarnings, type Message } from '../../../contracts/message';
import { joined } from '../../../contracts/messages';
import { MAX_SIDE } from '../../../pipeline/images/pixels';
import { Refusal } from '../../../pipeline/refusal';
import { formatSize } from '../contract/dimensions';
import { describeNote, optionsOf, type Note, type Recipe } from '../contract/generation';
import type { GeneratedModel } from './assemble';
import { shapeMessages } from './messages';
import { readPhoto, type Photo } from './photo';
import { rugs } from './rug';
import { wallArt } from './wall-art';

/** A rug's photo is read larger than its texture, because the background is cropped away. */
const WITH_BACKGROUND = 1.25;
const THICKEST = 0.15;

/** A rug or wall art in each of its sizes. All hold the same textures, of at most `textureSide` pixels. */
export async function generate(photo: Photo, recipe: Recipe, textureSide = MAX_SIDE): Promise<GeneratedModel[]> {
  const options = optionsOf(recipe);
  const sizes = recipe.sizes.map(({ size }) => size);
  const isRug = recipe.kind === 'rug';
  const bulky = sizes.find(({ length, height = 0 }) => (isRug ? height : Math.min(length, height)) > THICKEST);
  if (bulky) throw new Refusal(shapeMessages[isRug ? 'rugTooThick' : 'wallArtTooThick']({ size: formatSize(bulky) }));
  const pixels = await readPhoto(photo, isRug ? textureSide * WITH_BACKGROUND : textureSide, options.turn);
  return (isRug ? rugs : wallArt)(pixels, sizes, options, textureSide);
}

const toWarning = (note: Note): Message =>
  note.about === 'backgroundKept'
    ? describeNote(note)
    : joined.about({ subject: note.size, cause: describeNote(note) });

export const conversionOf = ({ notes }: GeneratedModel): Conversion => ({
  format: FROM_PHOTO,
  metresPerUnit: 1,
  unitFrom: 'user',
  up: 'y',
  missing: [],
  ...describeWarnings(notes.map(toWarning)),
});
