// The recipe of a model that was made from a photo, as its document has it now.
import type { SceneDocument } from '../../../contracts/document';
import { contextOf, isEqual, offeredOf, type FactsOf } from '../../../core';
import { FROM_PHOTO } from '../../../contracts/conversion';
import {
  documentOf,
  refOf,
  sourceOf,
  type ModelRow,
  type Source,
  type Upload,
} from '../../../server/domain/models/records';
import { readSource } from '../../../server/domain/models/sources';
import { uploadIn } from '../../../server/domain/models/upload-files';
import type { UploadedFile } from '../../../server/domain/uploads/staging';
import type { Backend } from '../../../server/platform/backend';
import { variant } from '../../variants/model';
import type { Size } from '../contract/dimensions';
import type { Recipe } from '../contract/generation';
import type { KeptPhoto, MadeFrom } from '../contract/made-from';
import { fromPhoto, madeFromOf, sizeIn } from '../model';

export type SourceSummary = Pick<Source, 'file' | 'facts' | 'conversion'>;

/** A variant that was made from a photo. */
export interface MadeVariant {
  index: number;
  madeFrom: MadeFrom;
  /** These three are as its editors left them. */
  size: Size;
  name: string;
  sku: string;
}

export interface MadeProduct {
  /** A size's `photo` is the path of its own photo. */
  recipe: Recipe;
  photo: KeptPhoto;
  /** Their ids, by path. */
  ownPhotos: Record<string, string>;
  /** One for each of the recipe's sizes. */
  variants: MadeVariant[];
}

export const keptFiles = ({ files, assets = [] }: Upload): UploadedFile[] => [...files, ...assets];

/** The photo that the server was last asked to make the product from. */
export const entryOf = (upload: Upload): UploadedFile | undefined =>
  keptFiles(upload).findLast(({ path }) => path === upload.entry) ?? upload.files.at(-1);

/** A copy of a size, as for another colour, is left out. */
export function madeVariants(
  document: SceneDocument,
  { generated }: Upload,
  sourceNamed: (name: string | undefined) => SourceSummary | undefined,
): MadeVariant[] {
  const factsOf: FactsOf = (name) => sourceNamed(name)?.facts ?? sourceNamed(undefined)!.facts;
  const orderedAt = (index: number) => generated?.variants.find((each) => each.index === index);
  const all = document.variants.flatMap(({ index, source }) => {
    if (sourceNamed(source)?.conversion.format !== FROM_PHOTO) return [];
    const context = contextOf(document, index, factsOf);
    const ordered = orderedAt(index);
    const madeFrom =
      context.read(fromPhoto).madeFrom ??
      (ordered && { options: {}, ...madeFromOf(context), kind: generated!.kind, size: ordered.size });
    if (!madeFrom) return [];
    const { variantName: name, sku } = context.read(variant);
    return {
      index,
      madeFrom,
      size: madeFrom.kind === 'furniture' ? madeFrom.size : sizeIn(context, madeFrom),
      name,
      sku,
    };
  });
  const hasPriority = (one: MadeVariant, over: MadeVariant): boolean =>
    offeredOf(document).includes(one.index) && (orderedAt(one.index) !== undefined || one.index < over.index);
  return all.filter(
    (each) => orderedAt(each.index) || !all.some((other) => isEqual(other.size, each.size) && hasPriority(other, each)),
  );
}

/** Undefined for a model that was not made from a photo. */
export async function madeProductOf(
  { files }: Pick<Backend, 'files'>,
  row: ModelRow,
): Promise<MadeProduct | undefined> {
  const upload = uploadIn(row);
  if (!upload.generated || !row.source) return undefined;
  const document = documentOf(row);
  const sources = new Map<string | undefined, SourceSummary>([[undefined, sourceOf(row)]]);
  for (const { source } of document.variants)
    if (source && !sources.has(source)) sources.set(source, await readSource(files, refOf(row), source));
  const offered = offeredOf(document);
  const variants = madeVariants(document, upload, (name) => sources.get(name)).filter(({ index }) =>
    offered.includes(index),
  );
  if (!variants[0]) return undefined;
  const { kind, options, photo = entryOf(upload) ?? { id: '', path: upload.entry } } = variants[0].madeFrom;
  const sizes = variants.map(({ size, name, sku, madeFrom: { own } }) => ({
    size,
    name,
    sku,
    ...(own && { photo: own.photo.path, corners: own.corners }),
  }));
  const owned = variants.flatMap(({ madeFrom }) => madeFrom.own?.photo ?? []);
  return {
    recipe: { ...options, kind, sizes },
    photo: { id: photo.id, path: photo.path },
    ownPhotos: Object.fromEntries(owned.map(({ id, path }) => [path, id])),
    variants,
  };
}
