import { imageOf, type Pixels } from '../../../pipeline/images/pixels';
import { render } from '../../../pipeline/poster/render';
import { Refusal } from '../../../pipeline/refusal';
import { HttpError } from '../../../server/platform/errors/http-error';
import type { Recipe } from '../contract/generation';
import type { Review } from '../contract/review';
import type { GeneratedModel } from '../pipeline/assemble';
import { generate, type ProductPhoto } from '../pipeline/generate';
import { readPhoto, type Photo } from '../pipeline/photo';
import { isUnseenDoubt, type Unseen } from '../contract/doubts';

const PICTURE_SIDE = 440;
/** As in the preview, so that both have the same doubts. */
const TEXTURE_SIDE = 1024;

interface ReviewInput {
  photo: ProductPhoto;
  recipe: Recipe;
  draw: number[];
  unseen: Unseen[];
}

async function dataUrlOf(pixels: Pixels): Promise<string> {
  const webp = await imageOf(pixels).webp({ quality: 80, effort: 0 }).toBuffer();
  return `data:image/webp;base64,${webp.toString('base64')}`;
}

const pictureOfPhoto = async (photo: Photo): Promise<string> => dataUrlOf(await readPhoto(photo, PICTURE_SIDE));

/** Straight on, with nothing behind it. */
async function pictureOfResult({ document }: GeneratedModel, wall: boolean): Promise<string> {
  const picture = await render(document, { side: PICTURE_SIDE, wall, direction: wall ? [0, 0, 1] : [0, 1, 0] });
  return dataUrlOf({ ...picture, data: picture.clear });
}

async function drawSizes({ photo, recipe, draw, unseen }: ReviewInput): Promise<Review['sizes']> {
  if (recipe.kind === 'furniture') return [];
  const models = await generate(photo, recipe, TEXTURE_SIDE);
  const sizes: Review['sizes'] = models.map(({ notes, found }, at) => ({
    notes,
    doubts: notes.filter((note) => isUnseenDoubt(note, unseen[at])),
    style: found?.style,
  }));
  for (const [at, size] of sizes.entries()) {
    if (!draw.includes(at)) continue;
    const own = photo.own?.get(recipe.sizes[at]!.photo ?? '');
    size.result = await pictureOfResult(models[at]!, recipe.kind === 'wall-art');
    size.photo = own && (await pictureOfPhoto(own));
  }
  return sizes;
}

export async function review(input: ReviewInput): Promise<Review> {
  try {
    return { photo: input.draw.length ? await pictureOfPhoto(input.photo) : undefined, sizes: await drawSizes(input) };
  } catch (error) {
    throw error instanceof Refusal ? new HttpError(400, error.detail) : error;
  }
}
