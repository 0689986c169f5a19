// Brings a product's own 3D media in line with its model's live release. Each run starts from what the store has.
import { buffer } from 'node:stream/consumers';
import { toMessage, type Message } from '../../../contracts/message';
import { MAX_NAME_LENGTH } from '../../../contracts/model';
import { damagedPart, openIntactPart } from '../../../server/domain/parts/intact-part';
import { liveRelease } from '../../../server/domain/publishing/releases';
import type { Database } from '../../../server/platform/database/connect';
import { fromJson, toJson } from '../../../server/platform/database/json';
import { HttpError } from '../../../server/platform/errors/http-error';
import { again, type TaskContext, type TaskKind } from '../../../server/platform/queue/task-kind';
import { accepted, adminOf, type Admin } from './admin';
import { productGid } from './catalogue';
import { isTransient } from './failure';
import { fetchShopify, isBusy, UPLOAD_HOSTS } from './hosts';
import { MEDIA_TASK, mediaOf } from './media';
import { shopifyMessages } from './messages';
import { CREATE_FILE, DELETE_FILES, FILES, STAGE_UPLOAD, UPDATE_FILES, type ModelNode } from './operations';
import { findProduct } from './products';
import { findStore } from './stores';

interface Payload {
  companyId: string;
  productId: number;
  /** How often the file was found to be still processing. */
  polls?: number;
}

/** A file that Plinth made in the store, with the name that it asked for. */
export interface StoredFile {
  id: string;
  filename: string;
}

interface Wanted {
  modelId: string;
  part: string;
  filename: string;
  alt: string;
}

const MIME_TYPE = 'model/gltf-binary';
const UPLOAD_MS = 300_000;
const FIRST_POLL_MS = 250;
const LONGEST_POLL_MS = 30_000;
/** About half an hour. */
const MAX_POLLS = 66;

/** The prefix identifies our files, even if the response with a file's id was lost. */
const prefixOf = ({ companyId, productId }: Payload): string => `plinth-${companyId.slice(0, 8)}-${productId}-`;

/** Shopify shows one model for all variants. It gets the AR file, which needs no decoder. */
async function wantedFile(database: Database, payload: Payload): Promise<Wanted | undefined> {
  const product = await findProduct(database, payload.companyId, payload.productId);
  const release = await liveRelease(database, product?.model_id);
  if (!product || !release) return undefined;
  const linked = fromJson(product, 'plan').link?.targets.find(({ modelId }) => modelId === release.modelId);
  const { file } = (release.variants.find(({ index }) => index === linked?.variant) ?? release.variants[0]!).parts
    .android;
  const filename = `${prefixOf(payload)}${file.slice(0, 16)}.glb`;
  return { modelId: release.modelId, part: file, filename, alt: product.title.slice(0, MAX_NAME_LENGTH) };
}

async function ourFiles(admin: Admin, payload: Payload, stored: StoredFile[]): Promise<ModelNode[]> {
  const prefix = prefixOf(payload);
  const { known, found } = await admin.call(FILES, { ids: stored.map(({ id }) => id), query: `filename:${prefix}*` });
  const remembered = known.flatMap((file, at) => (file ? [{ ...file, filename: stored[at]!.filename }] : []));
  const strays = found.nodes.filter(
    ({ id, filename }) => filename?.startsWith(prefix) && !stored.some((file) => file.id === id),
  );
  return [...remembered, ...(strays as ModelNode[])];
}

async function upload(
  { files, settings, signal }: TaskContext,
  admin: Admin,
  companyId: string,
  wanted: Wanted,
): Promise<string> {
  const { modelId, part, filename, alt } = wanted;
  const content = await openIntactPart(files, { companyId, modelId }, part);
  if (!content) throw damagedPart();
  const bytes = await buffer(content.stream());
  const input = {
    resource: 'MODEL_3D',
    filename,
    mimeType: MIME_TYPE,
    httpMethod: 'POST',
    fileSize: String(bytes.length),
  };
  const target = accepted(await admin.call(STAGE_UPLOAD, { input: [input] })).stagedTargets?.[0];
  if (!target?.url) throw new HttpError(502, shopifyMessages.unreadableAnswer());
  const body = new FormData();
  for (const { name, value } of target.parameters) body.append(name, value);
  body.append('file', new Blob([bytes as BlobPart], { type: MIME_TYPE }), filename);
  const answer = await fetchShopify(settings, target.url, {
    method: 'POST',
    body,
    hosts: UPLOAD_HOSTS,
    timeoutMs: UPLOAD_MS,
    signal,
  });
  if (!answer.ok)
    throw new HttpError(isBusy(answer) ? 502 : 400, shopifyMessages.uploadFailed({ status: answer.status }));
  const file = { originalSource: target.resourceUrl, contentType: 'MODEL_3D', alt };
  const created = accepted(await admin.call(CREATE_FILE, { files: [file] })).files?.[0];
  if (!created) throw new HttpError(502, shopifyMessages.unreadableAnswer());
  return created.id;
}

/** Undefined while Shopify is processing the file. */
async function reconcile(
  context: TaskContext,
  admin: Admin,
  payload: Payload,
  wanted: Wanted | undefined,
  stored: StoredFile[],
): Promise<'attached' | 'absent' | undefined> {
  const { companyId, productId } = payload;
  const remember = (kept: StoredFile[]) =>
    mediaOf(context.database, companyId, productId)
      .set({ files: toJson(kept.map(({ id, filename }) => ({ id, filename }))) })
      .execute();
  const remove = async (unwanted: ModelNode[]): Promise<void> => {
    if (unwanted.length) accepted(await admin.call(DELETE_FILES, { ids: unwanted.map(({ id }) => id) }));
  };
  const ours = await ourFiles(admin, payload, stored);
  const current = ours.find(({ filename }) => filename === wanted?.filename);
  const others = ours.filter((file) => file !== current);
  if (wanted && !current) {
    await remember([...ours, { id: await upload(context, admin, companyId, wanted), filename: wanted.filename }]);
    return undefined;
  }
  if (current?.fileStatus === 'FAILED') {
    // The product keeps the model that it had.
    await remove([current]);
    throw new HttpError(
      400,
      shopifyMessages.processingFailed({ cause: current.fileErrors.map(({ message }) => message).join(' ') }),
    );
  }
  // Shopify neither attaches nor deletes a file that it is working on.
  if (ours.some(({ fileStatus }) => fileStatus !== 'READY' && fileStatus !== 'FAILED')) return undefined;
  if (current) {
    // In one call, so that the product never shows two models, or none.
    const product = [productGid(productId)];
    const replaced = others
      .filter(({ fileStatus }) => fileStatus === 'READY')
      .map(({ id }) => ({ id, referencesToRemove: product }));
    accepted(await admin.call(UPDATE_FILES, { files: [{ id: current.id, referencesToAdd: product }, ...replaced] }));
  }
  await remove(others);
  await remember(current ? [current] : []);
  return current ? 'attached' : 'absent';
}

async function fail(database: Database, { companyId, productId }: Payload, cause: Message): Promise<void> {
  await mediaOf(database, companyId, productId)
    .set({ state: 'failed', failure: toJson(cause) })
    .execute();
}

export const mediaTask: TaskKind<Payload> = {
  ...MEDIA_TASK,
  fail,
  async run(payload, context) {
    const { database } = context;
    const { companyId, productId, polls = 0 } = payload;
    const store = await findStore(database, companyId);
    const ofProduct = { company_id: companyId, product_id: productId };
    const row = await database
      .selectFrom('shopify_media')
      .selectAll()
      .where((eb) => eb.and(ofProduct))
      .executeTakeFirst();
    // It stays pending, and resumes when the store is connected again.
    if (!row || !store?.connected_shop) return undefined;
    try {
      const wanted = row.wanted ? await wantedFile(database, payload) : undefined;
      const state = await reconcile(context, adminOf(context, store), payload, wanted, fromJson(row, 'files'));
      if (!state && polls >= MAX_POLLS) throw new HttpError(400, shopifyMessages.stillProcessing());
      if (!state) return again(Math.min(FIRST_POLL_MS * 2 ** polls, LONGEST_POLL_MS), { ...payload, polls: polls + 1 });
      if (row.wanted) await mediaOf(database, companyId, productId).set({ state, failure: null }).execute();
      else
        await database
          .deleteFrom('shopify_media')
          .where((eb) => eb.and({ ...ofProduct, wanted: 0 }))
          .execute();
    } catch (error) {
      if (isTransient(error)) throw error;
      await fail(database, payload, toMessage(error));
    }
    return undefined;
  },
};
