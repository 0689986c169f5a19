// Lets the editor change a product's photo, look and sizes as edits of its document.
import { PIPELINE_VERSION } from '../../../pipeline/version';
import type { Api } from '../../../server/domain/access/api';
import { lockCompany } from '../../../server/domain/companies/quota';
import { refOf, requireModel, type ModelRow } from '../../../server/domain/models/records';
import { addToUpload, holds, uploadIn } from '../../../server/domain/models/upload-files';
import { dropStaged } from '../../../server/domain/uploads/staging';
import type { Backend } from '../../../server/platform/backend';
import { HttpError } from '../../../server/platform/errors/http-error';
import { enqueue } from '../../../server/platform/queue/queue';
import { contentHash } from '../../../server/platform/storage-keys';
import { makePhotoSources } from '../contract/endpoints';
import { isFreeToChange, type Recipe } from '../contract/generation';
import type { KeptPhoto, MadeFrom } from '../contract/made-from';
import { entryOf, keptFiles } from './made-product';
import { generationMessages } from './messages';
import {
  asFound,
  productPhotoAmong,
  requireKept,
  stagedPhotos,
  type FoundPhoto,
  type FoundPhotos,
} from './order-photos';
import { sourcesJob } from './sources-job';
import { dropUnlessListed, storePhotos } from './store-photos';
import { madeFromIn, photosOf } from './stored-recipe';

function photosFor(row: ModelRow, fresh: FoundPhoto[], recipe: Recipe, named?: KeptPhoto): FoundPhotos {
  const upload = uploadIn(row);
  const kept = named ?? entryOf(upload) ?? { id: '', path: upload.entry };
  const photo = productPhotoAmong(fresh, recipe) ?? requireKept(row, kept);
  const own = new Map<string, FoundPhoto>();
  const sizes = recipe.sizes.map((size) => {
    if (!size.photo) return size;
    const path = keptFiles(upload).find(({ id }) => id === size.photo)?.path ?? size.photo;
    const found = fresh.find((each) => each.path === size.photo) ?? requireKept(row, { id: size.photo, path });
    own.set(found.id, found);
    return { ...size, photo: found.id };
  });
  return { recipe: { ...recipe, sizes }, photo, own: [...own.values()] };
}

/** The same recipe gives the same model, so going back to an earlier choice makes nothing. */
const nameOf = (madeFrom: MadeFrom): string => `${contentHash(JSON.stringify([PIPELINE_VERSION, madeFrom]))}.json`;

export function sourceRoutes(api: Api, backend: Backend): void {
  const { database, files, jobs } = backend;

  api(makePhotoSources, async ({ caller: { companyId, actor }, params, body }) => {
    const row = await requireModel(database, companyId, params.uuid);
    const model = refOf(row);
    if (!uploadIn(row).generated || !row.source) throw new HttpError(409, generationMessages.notFromPhoto());
    if (!isFreeToChange(body.recipe.kind)) throw new HttpError(400, generationMessages.noFurniturePreview());
    const sent = await stagedPhotos(backend, { companyId, upload: body.upload });
    const fresh = sent.map((photo) => asFound(backend, photo));
    const { photos, ...stored } = await storePhotos(files, model, photosFor(row, fresh, body.recipe, body.photo));
    const sizes = madeFromIn(stored).map((madeFrom) => ({ source: nameOf(madeFrom), madeFrom }));

    const start = database.transaction().execute(async (transaction) => {
      await lockCompany(transaction, companyId);
      const upload = uploadIn(await requireModel(transaction, companyId, row.id));
      const added = photos.filter((photo) => !holds(upload, photo));
      const isNew = (_: unknown, at: number): boolean => !upload.sources?.includes(sizes[at]!.source);
      const names = sizes.filter(isNew).map(({ source }) => source);
      const wanted = { ...stored, recipe: { ...stored.recipe, sizes: stored.recipe.sizes.filter(isNew) } };
      if (!names.length) return undefined;
      const needs = Object.fromEntries(names.map((name, at) => [name, photosOf(wanted, at)]));
      await addToUpload(transaction, model, added, needs);
      return enqueue(transaction, sourcesJob, { ...model, ...wanted, added, names, actor });
    });
    const job = await start.catch(async (error: unknown) => {
      await dropUnlessListed(backend, model, photos);
      throw error;
    });
    jobs.wake();
    if (body.upload) await dropStaged(backend, { companyId, modelId: body.upload });
    return { sizes, jobId: job?.id };
  });
}
