import { z } from 'zod';
import type { Actor } from '../../../contracts/actor';
import { fileTooBig } from '../../../contracts/files';
import { recipeSchema, type Generation, type Recipe } from '../contract/generation';
import { productUrlSchema, requiredNameSchema } from '../../../contracts/model';
import { validate } from '../../../core';
import { lockCompany } from '../../../server/domain/companies/quota';
import { insertModel } from '../../../server/domain/models/create';
import { modelMessages } from '../../../server/domain/models/messages';
import { findStoredModel, ownerOf } from '../../../server/domain/models/queries';
import { requireModel } from '../../../server/domain/models/records';
import { addToUpload, holds, uploadIn } from '../../../server/domain/models/upload-files';
import { readRelease } from '../../../server/domain/publishing/live';
import { noteTurn, takeTurn } from '../../../server/domain/publishing/turns';
import type { UploadedFile } from '../../../server/domain/uploads/staging';
import type { Backend } from '../../../server/platform/backend';
import type { Database } from '../../../server/platform/database/connect';
import { toJson } from '../../../server/platform/database/json';
import { HttpError } from '../../../server/platform/errors/http-error';
import { enqueueTask } from '../../../server/platform/queue/tasks';
import { contentHash, keys, type ModelRef } from '../../../server/platform/storage-keys';
import { CREDITS } from '../../billing/server/api';
import { describeGeneration, findGeneration, generationsOf, type AcceptedOrder } from './generations';
import { generationMessages } from './messages';
import { priceOf, whyNotMade } from './offer';
import { providerTask } from './provider-task';
import { startJob } from './start';

export interface Order extends ModelRef {
  /** The `sub` of the member in whose name it is made. */
  by: string;
  actor: Actor;
  /** The idempotency key of the charge. An order with a known reference changes nothing. */
  reference: string;
  photo: { name: string; bytes: Uint8Array };
  name: string;
  productUrl?: string;
  recipe: Recipe;
  /** Furniture waits as a draft whatever this says. */
  publish?: boolean;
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

/** Adds the photo to a new model or to the one being remade, within the quota. Returns it unless the model already had it. */
async function addPhoto(
  transaction: Database,
  order: Order,
  name: string,
  photo: UploadedFile,
): Promise<UploadedFile[]> {
  const { companyId, modelId } = order;
  const model = await findStoredModel(transaction, order);
  if (!model) {
    if (await ownerOf(transaction, modelId)) throw new HttpError(404, modelMessages.notFound());
    await insertModel(transaction, { companyId, modelId }, order.by, {
      name,
      upload: { entry: photo.path, files: [photo] },
    });
    return [photo];
  }
  if (model.deleted_at) throw new HttpError(409, generationMessages.restoreFirst());
  const working = generationsOf(transaction, companyId).where('model_id', '=', modelId).where('state', '=', 'working');
  if (await working.executeTakeFirst()) throw new HttpError(409, generationMessages.inProgress());
  const upload = uploadIn(model);
  if (!upload.generated) throw new HttpError(409, generationMessages.notFromPhoto());
  const added = holds(upload, photo) ? [] : [photo];
  await addToUpload(transaction, order, added);
  return added;
}

/** A sync updates what is live. It does not bring back a model that is not, or put a colleague's draft live. */
async function limitsOfSync(transaction: Database, order: Order): Promise<Pick<AcceptedOrder, 'notLive' | 'staying'>> {
  const row = await requireModel(transaction, order.companyId, order.modelId);
  if (!order.storeIds || !row.source) return {};
  const live = await readRelease(transaction, row.id, row.release_id);
  if (!live) return { notLive: generationMessages.staysDraft() };
  if (live.revision === row.revision) return { staying: live.heldBack };
  return { notLive: generationMessages.waitsWithDraft(), staying: live.release.variants.map(({ index }) => index) };
}

async function planPublish(
  transaction: Database,
  order: Order,
): Promise<Pick<AcceptedOrder, 'publish' | 'turn' | 'notLive' | 'staying'>> {
  if (!order.publish || order.recipe.kind === 'furniture') return { publish: false };
  const limits = await limitsOfSync(transaction, order);
  if (limits.notLive) return { publish: false, ...limits };
  const turn = await takeTurn(transaction, order.companyId);
  await noteTurn(transaction, order.modelId, 'published_turn', turn);
  return { publish: true, turn, ...limits };
}

async function dropUnlessListed({ database, files }: Backend, model: ModelRef, photo: UploadedFile): Promise<void> {
  const row = await findStoredModel(database, model);
  if (!row?.upload.includes(photo.id)) await files.remove(keys.upload(model, photo.id));
}

/**
 * Starts to make a model from a photo or, if there is one with this id, to make it again with its edits kept.
 * It is charged once, and refunded if it fails. Throws a 402 when credits or quota are short.
 */
export async function generateModel(backend: Backend, order: Order): Promise<Generation> {
  const { database, files, settings } = backend;
  const { companyId, modelId, reference, by, actor, fetched, storeIds } = order;
  const known = await findGeneration(database, companyId, reference);
  if (known) return known;
  const product = validate(productSchema, order, 'product');
  const { kind } = product.recipe;
  const refusal = whyNotMade(backend, kind);
  if (refusal) throw new HttpError(409, refusal);
  const { name: path, bytes } = order.photo;
  if (bytes.length > settings.PLINTH_MAX_FILE_BYTES)
    throw new HttpError(413, fileTooBig(path, bytes.length, settings.PLINTH_MAX_FILE_BYTES));

  const photo = { id: contentHash(bytes), path, bytes: bytes.length };
  await files.write(keys.upload(order, photo.id), bytes);
  const accept = async (transaction: Database): Promise<Generation> => {
    await lockCompany(transaction, companyId);
    const raced = await findGeneration(transaction, companyId, reference);
    if (raced) return raced;
    const added = await addPhoto(transaction, order, product.name, photo);
    const credits = priceOf(backend, kind);
    if (credits)
      await backend.features.get(CREDITS).spend(transaction, { companyId, reference, credits, note: product.name });
    const publishing = await planPublish(transaction, order);
    const accepted: AcceptedOrder = {
      companyId,
      modelId,
      reference,
      by,
      actor,
      ...product,
      ...publishing,
      photo,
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
    await dropUnlessListed(backend, order, photo);
    throw error;
  } finally {
    backend.jobs.wake();
  }
}
