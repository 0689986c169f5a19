// What the form "Start from a photo" holds, and the recipe that it means.
import { isEqual } from '../../core';
import type { Message } from '../../contracts/message';
import type { ChosenFile } from '../../services';
import type { Corners } from './contract/corners';
import { parseSize, variantNameOf, type Size } from './contract/dimensions';
import { definedFields, type Kind, type Options, type ProductSize, type Recipe } from './contract/generation';
import { sizeMessages } from './contract/messages';

export interface SizeRow {
  text: string;
  sku: string;
  /** A photo of this size alone, and the corners in it. */
  photo?: ChosenFile;
  corners?: Corners | null;
}

/** It has only the options that somebody chose. The photo and the defaults decide the rest. */
export interface Form extends Partial<Options> {
  kind: Kind;
  name: string;
  productUrl: string;
  publish: boolean;
  /** The user says that the result looks right, in spite of doubts. */
  checked: boolean;
  sizes: SizeRow[];
  /** The row that the preview shows. */
  shown: number;
}

export const BLANK: Form = {
  kind: 'rug',
  name: '',
  productUrl: '',
  publish: false,
  checked: false,
  sizes: [{ text: '', sku: '' }],
  shown: 0,
};

export function readRow({ text, sku }: SizeRow, kind: Kind): { size?: Size; problem?: Message } {
  if (!text.trim() && sku.trim()) return { problem: sizeMessages.skuWithoutSize() };
  const reading = text.trim() ? parseSize(text) : { size: undefined };
  return kind === 'furniture' && reading.size && !reading.size.height
    ? { problem: sizeMessages.needsHeight() }
    : reading;
}

export function chosenOptions(form: Form): Partial<Options> {
  const { turn, shape, background, style, frame, mat, orientation } = form;
  const corners = form.kind === 'furniture' ? undefined : form.corners;
  return definedFields({ corners, turn, shape, background, style, frame, mat, orientation });
}

const ownPhotoOf = ({ photo, corners }: SizeRow): Partial<ProductSize> =>
  photo ? { photo: photo.path, corners: corners ?? null } : {};

export function recipeOf(form: Form): Recipe {
  const sizes = form.sizes.flatMap((row) => {
    const { size } = readRow(row, form.kind);
    return size ? [{ size, name: variantNameOf(row.text, size), sku: row.sku, ...ownPhotoOf(row) }] : [];
  });
  return { ...chosenOptions(form), kind: form.kind, sizes };
}

/** What the preview shows of a row until its size is given. */
const EXAMPLES: Record<Exclude<Kind, 'furniture'>, Size> = {
  rug: { width: 1.6, length: 2.3 },
  'wall-art': { width: 0.5, length: 0.7 },
};

export interface PreviewRequest {
  recipe: Recipe;
  show: number;
  /** For each size of the recipe, its row in the form. `text` is absent where the size is an example. */
  rows: { at: number; text?: string }[];
}

/** A row with its own photo is always in it, or the server would take that photo for the product's. */
export function previewRequestOf(form: Form): PreviewRequest | undefined {
  const { kind } = form;
  if (kind === 'furniture') return undefined;
  const all = form.sizes.map((row, at) => ({ row, at, size: readRow(row, kind).size }));
  const given = all.filter(({ row, size }) => size ?? row.photo);
  const drawn = given.length ? given : all.slice(0, 1);
  const sizes = drawn.map(({ row, size }) => ({ size: size ?? EXAMPLES[kind], ...ownPhotoOf(row) }));
  return {
    recipe: { ...chosenOptions(form), kind, sizes },
    show: Math.max(
      0,
      drawn.findIndex(({ at }) => at === form.shown),
    ),
    rows: drawn.map(({ row, at, size }) => ({ at, text: size && row.text })),
  };
}

/** Names and SKUs aside. */
function resultOf(form: Form): unknown {
  const { sizes, ...options } = recipeOf(form);
  return [options, sizes.map(({ size, photo, corners }) => [size, photo, corners])];
}

/** A check holds only for the result that the user saw. */
export function changed(form: Form, change: Partial<Form>): Form {
  const next = { ...form, ...change };
  return { ...next, checked: change.checked ?? (form.checked && isEqual(resultOf(form), resultOf(next))) };
}

/** Two photos in one upload need different paths, though their files may have the same name. */
export function withFreePath(photo: ChosenFile, others: readonly ChosenFile[]): ChosenFile {
  let { path } = photo;
  for (let copy = 2; others.some((other) => other.path === path); copy++) path = `${copy}/${photo.path}`;
  return { ...photo, path };
}
