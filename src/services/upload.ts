import { deleteModel, postModel } from '../contracts/api/models';
import { cancelUpload, checkStorage, presign } from '../contracts/api/uploads';
import type { Job } from '../contracts/job';
import type { Model } from '../contracts/model';
import { QUOTA_MESSAGES } from '../contracts/plans';
import type { Api } from './api';

/** A file with its path within what the user chose or dropped. */
export interface ChosenFile {
  path: string;
  file: Blob;
}

export interface UploadOptions {
  companyId: string;
  name: string;
  files: readonly ChosenFile[];
  signal: AbortSignal;
  onSent(share: number): void;
  onConverting(job?: Job): void;
}

/** `crypto.randomUUID` is missing on plain HTTP, which is how a shop first tries Plinth on its own network. */
function randomUuid(): string {
  const hex = Array.from(crypto.getRandomValues(new Uint8Array(15)), (byte) => byte.toString(16).padStart(2, '0')).join(
    '',
  );
  return hex.replace(/^(.{8})(.{4})(.{3})(.{3})(.{12})$/, '$1-$2-4$3-a$4-$5');
}

export const totalBytes = (files: readonly ChosenFile[]): number => files.reduce((sum, { file }) => sum + file.size, 0);

/** Sends one model's files and waits until it is converted. A failure or a cancel leaves nothing behind. */
export async function uploadModel(
  api: Api,
  { companyId, name, files, signal, onSent, onConverting }: UploadOptions,
): Promise<Model> {
  const bytes = totalBytes(files);
  const quota = await api.call(
    checkStorage,
    { params: { companyId, kilobytes: Math.round(bytes / 1000) } },
    { signal },
  );
  if (quota.noRemainingModelQuota) throw new Error(QUOTA_MESSAGES.models);
  if (quota.noRemainingStorage) throw new Error(QUOTA_MESSAGES.storage);

  const uuid = randomUuid();
  let made = false;
  try {
    let sent = 0;
    for (const { path, file } of files) {
      const { url, fields } = await api.call(
        presign,
        { body: { name: path, customerUuid: companyId, modelUuid: uuid, bytes: file.size } },
        { signal },
      );
      const data = new FormData();
      for (const [field, value] of Object.entries({ ...fields, file })) data.append(field, value);
      await api.request({
        method: 'POST',
        url,
        data,
        signal,
        onUploadProgress: ({ progress = 0 }) => onSent((sent + progress * file.size) / (bytes || 1)),
      });
      sent += file.size;
    }
    onConverting();
    // Not cancellable: cut off half-way, it might make a model that nobody then removes.
    const { jobId = '', ...model } = await api.call(postModel, { body: { id: uuid, companyId, name } });
    made = true;
    await api.finish(jobId, onConverting, signal);
    return model;
  } catch (error) {
    // The server removes a model that it refuses, and sweeps up the files of an upload that never ends.
    if (!made) await api.call(cancelUpload, { params: { uuid } }).catch(() => undefined);
    else if (signal.aborted) await api.call(deleteModel, { params: { uuid } }).catch(() => undefined);
    throw error;
  }
}
