import { z } from 'zod';
import type { Actor } from '../../../contracts/actor';
import { isFreeToChange, optionsIn, recipeSchema, type Generation, type Recipe } from '../contract/generation';
import { productUrlSchema, requiredNameSchema } from '../../../contracts/model';
import { validate } from '../../../core';
import { lockCompany } from '../../../server/domain/companies/quota';
import { insertModel } from '../../../server/domain/models/create';
import { modelMessages } from '../../../server/domain/models/messages';
import { findStoredModel, ownerOf } from '../../../server/domain/models/queries';
import { addToUpload, holds, uploadIn } from '../../../server/domain/models/upload-files';
import type { UploadedFile } from '../../../server/domain/uploads/staging';
import type { Backend } from '../../../server/platform/backend';
import type { Database } from '../../../server/platform/database/connect';
import { toJson } from '../../../server/platform/database/json';
import { HttpError } from '../../../server/platform/errors/http-error';
import { enqueueTask } from '../../../server/platform/queue/tasks';
import type { ModelRef } from '../../../server/platform/storage-keys';
import { CREDITS } from '../../billing/server/api';
import type { Photo } from '../pipeline/photo';
import { describeGeneration, findGeneration, generationsOf, type AcceptedOrder } from './generations';
import { generationMessages } from './messages';
import { priceOf, whyNotMade } from './offer';
import { findPhotos } from './order-photos';
import { planPublish } from './plan-publish';
import { providerTask } from './provider-task';
import { startJob } from './start';
import { dropUnlessListed, storePhotos } from './store-photos';
import { madeFromIn } from './stored-recipe';

export interface Order extends ModelRef {
  /** The `sub` of the member in whose name it is made. */
  by: string;
  actor: Actor;
  /** The idempotency key of the charge. An order with a known reference changes nothing. */
  reference: string;
  /** The product's photo, and those that its sizes name. A model that is made again may keep what it has. */
  photos: Photo[];
  name: string;
  productUrl?: string;
  recipe: Recipe;
  /** Furniture waits as a draft whatever this says. */
  publish?: boolean;
  /** A person has looked at the result, so no doubt holds it back. */
  checked?: boolean;
  /** Nobody has looked at the model's draft, so a colleague's unpublished changes hold it back. */
  unattended?: boolean;
  fetched?: AcceptedOrder['fetched'];
  storeIds?: AcceptedOrder['storeIds'];
  /** Runs in the transaction that charges. */
  within?(transaction: Database, generation: Generation): Promise<void>;
}

const productSchema = z.object({
  name: requiredNameSchema,
  productUrl: productUrlSchema.optional(),
  recipe: recipeSchema,
});

/** Adds the photos to a new model or to the one being remade, within the quota. Returns those that it did not have. */
async function addPhotos(
  transaction: Database,
  order: Order,
  name: string,
  photos: UploadedFile[],
): Promise<UploadedFile[]> {
  const { companyId, modelId } = order;
  const model = await findStoredModel(transaction, order);
  if (!model) {
    if (await ownerOf(transaction, modelId)) throw new HttpError(404, modelMessages.notFound());
    await insertModel(transaction, { companyId, modelId }, order.by, {
      name,
      upload: { entry: photos[0]!.path, files: photos },
    });
    return photos;
  }
  if (model.deleted_at) throw new HttpError(409, generationMessages.restoreFirst());
  const working = generationsOf(transaction, companyId).where('model_id', '=', modelId).where('state', '=', 'working');
  if (await working.executeTakeFirst()) throw new HttpError(409, generationMessages.inProgress());
  const upload = uploadIn(model);
  if (!upload.generated) throw new HttpError(409, generationMessages.notFromPhoto());
  const added = photos.filter((photo) => !holds(upload, photo));
  await addToUpload(transaction, order, added);
  return added;
}

/**
 * Starts to make a model from a photo or, if there is one with this id, to make it again with its edits kept.
 * It is charged once, and refunded if it fails. Throws a 402 when credits or quota are short.
 */
export async function generateModel(backend: Backend, order: Order): Promise<Generation> {
  const { database, files } = backend;
  const { companyId, modelId, reference, by, actor, fetched, storeIds } = order;
  const known = await findGeneration(database, companyId, reference);
  if (known) return known;
  const product = validate(productSchema, order, 'product');
  const { kind } = product.recipe;
  const refusal = whyNotMade(backend, kind);
  if (refusal) throw new HttpError(409, refusal);
  const found = await findPhotos(backend, order, order.photos, { recipe: product.recipe, storeIds });
  const { photos, ...stored } = await storePhotos(files, order, found);
  const accept = async (transaction: Database): Promise<Generation> => {
    await lockCompany(transaction, companyId);
    const raced = await findGeneration(transaction, companyId, reference);
    if (raced) return raced;
    const isRemade = Boolean((await findStoredModel(transaction, order))?.source);
    const added = await addPhotos(transaction, order, product.name, photos);
    const credits = isRemade && isFreeToChange(kind) ? 0 : priceOf(backend, kind);
    if (credits)
      await backend.features.get(CREDITS).spend(transaction, { companyId, reference, credits, note: product.name });
    const publishing = await planPublish(transaction, order, madeFromIn(stored));
    const accepted: AcceptedOrder = {
      companyId,
      modelId,
      reference,
      by,
      actor,
      ...product,
      ...publishing,
      ...stored,
      asked: optionsIn(product.recipe),
      added,
      fetched,
      storeIds,
    };
    if (kind === 'furniture')
      await enqueueTask(transaction, providerTask, { ...accepted, since: Date.now(), tries: 1 });
    const jobId = kind === 'furniture' ? null : await startJob(transaction, accepted);
    const row = await transaction
      .insertInto('generations')
      .values({
        company_id: companyId,
        reference,
        model_id: modelId,
        state: 'working',
        job_id: jobId,
        warnings: toJson([]),
        credits,
        created_at: Date.now(),
      })
      .returningAll()
      .executeTakeFirstOrThrow();
    await order.within?.(transaction, describeGeneration(row));
    return describeGeneration(row);
  };
  try {
    return await database.transaction().execute(accept);
  } catch (error) {
    await dropUnlessListed(backend, order, photos);
    throw error;
  } finally {
    backend.jobs.wake();
  }
}
