// Finds the photos that a request names, and fills in what its recipe leaves to the model's.
import { baseName, fileTooBig } from '../../../contracts/files';
import { isEqual } from '../../../core';
import { readUpload } from '../../../server/domain/models/read-stored';
import { findModel, requireModel, type ModelRow } from '../../../server/domain/models/records';
import { uploadIn } from '../../../server/domain/models/upload-files';
import { readStaged, stagedSize, type StagedFile } from '../../../server/domain/uploads/staged-content';
import { stagedFor, type UploadedFile } from '../../../server/domain/uploads/staging';
import type { Backend } from '../../../server/platform/backend';
import { HttpError } from '../../../server/platform/errors/http-error';
import { assetLimitOf } from '../../../server/platform/settings/settings';
import { contentHash } from '../../../server/platform/storage-keys';
import { optionsIn, withOptions, type Options, type ProductSize, type Recipe } from '../contract/generation';
import { withoutPhotoOptions, type KeptPhoto } from '../contract/made-from';
import type { ProductPhoto } from '../pipeline/generate';
import type { Photo } from '../pipeline/photo';
import { entryOf, keptFiles, madeProductOf, type MadeProduct } from './made-product';
import { earlierSizes, labelled, matchSizes } from './match-sizes';
import { generationMessages } from './messages';

export interface PhotoSource {
  companyId: string;
  /** The id under which photos are staged. */
  upload?: string;
  /** A model whose photos may be used too. */
  modelId?: string;
}

/** A photo that was just sent comes with its bytes. */
export type FoundPhoto = UploadedFile & { content?: Uint8Array };

export interface FoundPhotos {
  /** Complete. A size's `photo` is the id of one of `own`. */
  recipe: Recipe;
  photo: FoundPhoto;
  own: FoundPhoto[];
}

/** How an order was made, as far as that decides what its recipe means. */
interface Asking {
  recipe: Recipe;
  storeIds?: string[][];
}

/** A request holds all of its photos in memory. As a multiple of the limit for one file. */
const MOST_FILES_WORTH = 5;

function requireRoom({ settings }: Backend, bytes: number[]): void {
  const limit = MOST_FILES_WORTH * assetLimitOf(settings);
  if (bytes.reduce((sum, each) => sum + each, 0) > limit)
    throw new HttpError(413, generationMessages.photosTooBig({ megabytes: limit / 1e6 }));
}

async function readPhotos(backend: Backend, staged: StagedFile[]): Promise<Photo[]> {
  const limit = assetLimitOf(backend.settings);
  const sizes: number[] = [];
  for (const file of staged) {
    const size = await stagedSize(backend.files, file);
    if (size === undefined) throw new HttpError(400, generationMessages.needsOnePhoto());
    if (size > limit) throw new HttpError(413, fileTooBig(file.path, size, limit));
    sizes.push(size);
  }
  requireRoom(backend, sizes);
  const photos: Photo[] = [];
  for (const file of staged) photos.push({ name: file.path, bytes: await readStaged(backend.files, file) });
  return photos;
}

export async function stagedPhotos(backend: Backend, { companyId, upload }: PhotoSource): Promise<Photo[]> {
  return readPhotos(backend, upload ? await stagedFor(backend, { companyId, modelId: upload }) : []);
}

export function asFound({ settings }: Backend, { name: path, bytes }: Photo): FoundPhoto {
  const limit = assetLimitOf(settings);
  if (bytes.length > limit) throw new HttpError(413, fileTooBig(path, bytes.length, limit));
  return { id: contentHash(bytes), path, bytes: bytes.length, content: bytes };
}

export function requireKept(row: ModelRow | undefined, { id, path }: KeptPhoto): FoundPhoto {
  const file = row && keptFiles(uploadIn(row)).find((each) => each.id === id);
  if (!file) throw new HttpError(400, generationMessages.noSuchPhoto({ file: baseName(path) }));
  return { ...file, path };
}

/** A store names its style in every sync. Only a change of it overrules what an editor chose since. */
function newOptions({ recipe, storeIds }: Asking, row: ModelRow): Partial<Options> {
  const last: Record<string, unknown> = (storeIds && uploadIn(row).generated?.options) ?? {};
  const given = Object.entries(optionsIn(recipe)).filter(([name, value]) => !isEqual(value, last[name]));
  return Object.fromEntries(given);
}

/** For each size, the photo of its own that it has so far. */
function ownSoFar({ recipe, storeIds }: Asking, row: ModelRow, { variants }: MadeProduct) {
  const indices = variants.map(({ index }) => index);
  const earlier = earlierSizes(uploadIn(row).generated, variants, indices);
  return matchSizes(labelled(recipe.sizes, storeIds), earlier).map((each) => each?.now?.madeFrom.own);
}

/** The one that no size names. */
export function productPhotoAmong(fresh: FoundPhoto[], { sizes }: Recipe): FoundPhoto | undefined {
  const [photo, other] = fresh.filter(({ path }) => !sizes.some((size) => size.photo === path));
  if (other) throw new HttpError(400, generationMessages.needsOnePhoto());
  return photo;
}

export async function findPhotos(
  backend: Backend,
  { companyId, modelId }: PhotoSource,
  sent: Photo[],
  asking: Asking,
): Promise<FoundPhotos> {
  const { recipe } = asking;
  const row = modelId ? await findModel(backend.database, { companyId, modelId }) : undefined;
  const made = row && (await madeProductOf(backend, row));
  const fresh = sent.map((photo) => asFound(backend, photo));
  const photo = productPhotoAmong(fresh, recipe) ?? (made && requireKept(row, made.photo));
  if (!photo) throw new HttpError(400, generationMessages.needsOnePhoto());

  const kept = made ? ownSoFar(asking, row, made) : [];
  const own = new Map<string, FoundPhoto>();
  const sizes = recipe.sizes.map(({ photo: path, corners, ...size }, at): ProductSize => {
    const before = kept[at];
    if (path === null || recipe.kind === 'furniture' || !(path ?? before)) return size;
    const named = path ? { id: made?.ownPhotos[path] ?? '', path } : before!.photo;
    const found = fresh.find((each) => each.path === path) ?? requireKept(row, named);
    own.set(found.id, found);
    const stays = corners === undefined && found.id === before?.photo.id;
    return { ...size, photo: found.id, corners: stays ? before.corners : corners };
  });
  if (!made) return { recipe: { ...recipe, sizes }, photo, own: [...own.values()] };

  const stored = optionsIn(made.recipe);
  const earlier = photo.id === made.photo.id ? stored : withoutPhotoOptions(stored);
  const options = withOptions(earlier, newOptions(asking, row));
  return { recipe: { ...options, kind: recipe.kind, sizes }, photo, own: [...own.values()] };
}

async function read({ files }: Backend, { companyId, modelId }: PhotoSource, photo: FoundPhoto): Promise<Photo> {
  return {
    name: photo.path,
    bytes: photo.content ?? (await readUpload(files, { companyId, modelId: modelId! }, photo)),
  };
}

/** What `generate` needs in order to make what an order would. */
export async function resolveOrder(
  backend: Backend,
  request: PhotoSource & { recipe: Recipe },
): Promise<{ recipe: Recipe; photo: ProductPhoto }> {
  const found = await findPhotos(backend, request, await stagedPhotos(backend, request), request);
  requireRoom(
    backend,
    [found.photo, ...found.own].map(({ bytes }) => bytes),
  );
  const own = new Map<string, Photo>();
  for (const each of found.own) own.set(each.id, await read(backend, request, each));
  return { recipe: found.recipe, photo: { ...(await read(backend, request, found.photo)), own } };
}

/** A staged photo by its `path`, or a model's by its `id` or `path`. With neither, the first staged one or the product's. */
export async function readOnePhoto(
  backend: Backend,
  request: PhotoSource & { id?: string; path?: string },
): Promise<Photo> {
  const { companyId, upload, modelId, id, path } = request;
  const staged = upload && !id ? await stagedFor(backend, { companyId, modelId: upload }) : [];
  const sent = path ? staged.find((each) => each.path === path) : staged[0];
  if (sent && (await stagedSize(backend.files, sent)) !== undefined) return (await readPhotos(backend, [sent]))[0]!;
  if (!modelId) throw new HttpError(400, generationMessages.needsOnePhoto());

  const row = await requireModel(backend.database, companyId, modelId);
  if (!uploadIn(row).generated) throw new HttpError(409, generationMessages.notFromPhoto());
  if (id) return read(backend, request, requireKept(row, { id, path: path ?? 'photo' }));
  const made = await madeProductOf(backend, row);
  const product = made?.photo ?? entryOf(uploadIn(row)) ?? { id: '', path: 'photo' };
  const wanted = path && path !== product.path ? { id: made?.ownPhotos[path] ?? '', path } : product;
  return read(backend, request, requireKept(row, wanted));
}
