// The photos that a job is given, and the recipe of each size that it makes from them.
import type { UploadedFile } from '../../../server/domain/uploads/staging';
import type { ModelRef } from '../../../server/platform/storage-keys';
import { optionsIn, type Recipe } from '../contract/generation';
import type { KeptPhoto, MadeFrom } from '../contract/made-from';

/** A recipe whose photos are stored with the model. */
export interface StoredRecipe extends ModelRef {
  /** A size's `photo` is the id of one of `own`. */
  recipe: Recipe;
  photo: UploadedFile;
  own?: UploadedFile[];
  /** The photos that the model did not have before. */
  added: UploadedFile[];
}

export type RecipeWithPhotos = Pick<StoredRecipe, 'recipe' | 'photo' | 'own'>;

const keptOf = ({ id, path }: UploadedFile): KeptPhoto => ({ id, path });

export function madeFromIn({ recipe, photo, own = [] }: RecipeWithPhotos): MadeFrom[] {
  return recipe.sizes.map(({ size, photo: id, corners = null }) => {
    const file = own.find((each) => each.id === id);
    return {
      kind: recipe.kind,
      photo: keptOf(photo),
      options: optionsIn(recipe),
      size,
      ...(file && { own: { photo: keptOf(file), corners } }),
    };
  });
}

export const photoIdsOf = ({ photo, own }: MadeFrom): string[] => [photo, own?.photo].flatMap((each) => each?.id ?? []);

/** The product's photo, and any own photo of the size at `place`. */
export const photosOf = ({ recipe, photo, own = [] }: RecipeWithPhotos, place: number): UploadedFile[] => [
  photo,
  ...own.filter(({ id }) => id === recipe.sizes[place]!.photo),
];
