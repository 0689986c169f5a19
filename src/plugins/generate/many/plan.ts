// From a product as it should be to what is sent for it.
import { compareStructural } from 'mobx';
import type { ChosenFile } from '../../../services';
import { formatSize } from '../contract/dimensions';
import type { Kind, Options, ProductSize, Recipe } from '../contract/generation';
import { isSamePhoto, type LibraryProduct, type ProductFacts } from '../contract/review';
import { keyOf } from './differences';

/** What the user changed in the list. A photo is a fingerprint. */
export interface Mends {
  photo?: string;
  options?: Partial<Options & { kind: Kind }>;
  /** By `keyOf` the size. */
  sizes?: Record<string, Pick<ProductSize, 'photo' | 'corners'>>;
}

export function withMends(facts: ProductFacts, { photo, options, sizes }: Mends): ProductFacts {
  return {
    ...facts,
    photo: photo ?? facts.photo,
    recipe: {
      ...facts.recipe,
      ...options,
      sizes: facts.recipe.sizes.map((size) => ({ ...size, ...sizes?.[keyOf(size)] })),
    },
  };
}

export interface Plan {
  /** Those that the server does not have, under the paths that `recipe` names. */
  photos: ChosenFile[];
  /** Of the product's photo, if that is among them. */
  path?: string;
  recipe: Recipe;
}

function freePath(path: string, taken: string[]): string {
  let free = path;
  for (let number = 2; taken.includes(free); number++) free = `${number}/${path}`;
  return free;
}

/** An update names only the options that change. */
export function planOf(
  { photo, recipe: { kind, sizes, ...options } }: ProductFacts,
  files: ReadonlyMap<string, ChosenFile>,
  library?: LibraryProduct,
): Plan {
  const paths = new Map(Object.entries(library?.paths ?? {}));
  const photos: ChosenFile[] = [];
  const stage = (id: string): string => {
    const { path, file } = files.get(id)!;
    const free = freePath(path, [...paths.values(), ...photos.map((each) => each.path)]);
    photos.push({ path: free, file });
    return free;
  };
  const isHeld = photo === undefined || (library !== undefined && isSamePhoto(photo, library.facts.photo!));
  const path = isHeld ? undefined : stage(photo);
  for (const { photo: own } of sizes) if (own && !paths.has(own)) paths.set(own, stage(own));

  const held: Partial<Record<string, unknown>> = library?.facts.recipe ?? {};
  const changed = Object.entries(options).filter(([name, value]) => !compareStructural(value, held[name]));
  return {
    photos,
    path,
    recipe: {
      ...(Object.fromEntries(changed) as Partial<Options>),
      kind,
      sizes: sizes.map((size) => ({
        ...size,
        photo: size.photo ? paths.get(size.photo) : null,
        corners: size.corners ?? null,
      })),
    },
  };
}

/** Equal for products that look the same, whatever they are called. */
export function lookOf({ photo, recipe: { sizes, ...options } }: ProductFacts): string {
  return JSON.stringify([
    photo,
    Object.entries(options).toSorted(),
    sizes.map((size) => [formatSize(size.size), size.photo ?? null, size.corners ?? null]),
  ]);
}
