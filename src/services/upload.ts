import { quotaMessages } from '../contracts/account/messages';
import { getUsage } from '../contracts/api/account';
import { deleteModel, purgeModel, searchModels } from '../contracts/api/library';
import { addAsset, addSource, getScene } from '../contracts/api/models';
import { checkStorage } from '../contracts/api/uploads';
import { warningsOf, type ImportOptions } from '../contracts/conversion';
import type { DeliveredFile } from '../contracts/file-content';
import type { Job } from '../contracts/job';
import { MessageError, type Message } from '../contracts/message';
import type { Model } from '../contracts/model';
import { uploadFiles } from '../contracts/parts/upload-files';
import { uploadNewModel } from '../contracts/parts/upload-model';
import type { ChosenFile, ModelFiles } from '../contracts/upload-plan';
import type { Resolve } from '../core';
import { API, type Api } from './api';
import { OPEN_MODEL } from './open-model';
import { QUERIES, type Queries } from './queries';

export type { ChosenFile };

/** How long an upload waits for a lost connection. Only a new model's can be cancelled meanwhile. */
const PATIENCE_MS = { asset: 3000, source: 120_000, model: 900_000 };

export interface UploadOptions extends ModelFiles {
  companyId: string;
  name: string;
  signal: AbortSignal;
  onSent(share: number): void;
  onWaiting(isWaiting: boolean): void;
  onConverting(job?: Job): void;
}

/** `crypto.randomUUID` is missing on plain HTTP, which is how a shop first tries Plinth on its own network. */
export function randomUuid(): string {
  const hex = Array.from(crypto.getRandomValues(new Uint8Array(15)), (byte) => byte.toString(16).padStart(2, '0')).join(
    '',
  );
  return hex.replace(/^(.{8})(.{4})(.{3})(.{3})(.{12})$/, '$1-$2-4$3-a$4-$5');
}

export const totalBytes = (files: readonly DeliveredFile[]): number =>
  files.reduce((sum, { file }) => sum + file.size, 0);

/** Stages textures, photos or the like under an id, for the call that then takes them. */
export function sendFiles(
  api: Api,
  uuid: string,
  files: readonly ChosenFile[],
  { signal }: { signal?: AbortSignal } = {},
): Promise<void> {
  const options = { modelUuid: uuid, scope: uuid, asset: true, signal, patienceMs: PATIENCE_MS.asset };
  return files.length ? uploadFiles(api, files, { ...options, take: async () => undefined }) : Promise.resolve();
}

/** Uploads a file for an edit to refer to, and returns the name to store. */
export async function uploadAsset(
  api: Api,
  { id: uuid }: Model,
  kind: 'poster' | 'usdz' | 'texture',
  file: ChosenFile,
): Promise<string> {
  await sendFiles(api, uuid, [file]);
  return (await api.call(addAsset, { params: { uuid }, body: { kind } })).file;
}

/** Converts a further model for the open one, or one of those again. Returns the name by which a variant shows it. */
export async function uploadSource(
  get: Resolve,
  files: readonly ChosenFile[],
  body: ImportOptions & { from?: string } = {},
): Promise<string> {
  const api = get(API);
  const model = get(OPEN_MODEL);
  const { id: uuid } = model.record!;
  const take = () => api.call(addSource, { params: { uuid }, body });
  const { source, jobId } = await (files.length
    ? uploadFiles(api, files, { modelUuid: uuid, scope: uuid, patienceMs: PATIENCE_MS.source, take })
    : take());
  await get(QUERIES).finishJob(jobId);
  void get(QUERIES).invalidate(getUsage);
  if (model.id === uuid) await model.refreshSources();
  return source;
}

async function requireRoom(api: Api, companyId: string, bytes: number, signal: AbortSignal): Promise<void> {
  const kilobytes = Math.round(bytes / 1000);
  const full = await api.call(checkStorage, { params: { companyId, kilobytes } }, { signal });
  if (!full.noRemainingModelQuota && !full.noRemainingStorage) return;
  const { quota, used } = await api.call(getUsage, { params: { companyId } }, { signal });
  throw new MessageError(
    full.noRemainingModelQuota
      ? quotaMessages.modelLimit({ limit: quota.models })
      : quotaMessages.storageLimit({ limit: quota.storageBytes, used: used.storageBytes }),
  );
}

/** Sends one model's files and waits until it is converted. A refusal or a cancel leaves nothing behind. */
export async function uploadModel(
  api: Api,
  queries: Queries,
  { companyId, name, files, skipped, signal, onSent, onWaiting, onConverting }: UploadOptions,
): Promise<{ model: Model; warnings: Message[] }> {
  await requireRoom(api, companyId, totalBytes(files), signal);
  const uuid = randomUuid();
  const { jobId, ...model } = await uploadNewModel(
    api,
    { files, skipped },
    { id: uuid, companyId, name },
    { signal, patienceMs: PATIENCE_MS.model, onSent, onWaiting, onArrived: onConverting },
  );
  try {
    const warnings = jobId
      ? (await queries.finishJob(jobId, onConverting, signal, PATIENCE_MS.model)).warningDetails
      : warningsOf((await api.call(getScene, { params: { uuid } }, { signal })).conversion);
    return { model, warnings };
  } catch (error) {
    // The server itself removes a model that it refuses.
    if (signal.aborted)
      for (const removal of [deleteModel, purgeModel])
        await api.call(removal, { params: { uuid } }).catch(() => undefined);
    throw error;
  } finally {
    void queries.invalidate(searchModels, getUsage);
  }
}
