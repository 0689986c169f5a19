// Files that join a model's upload later, and their share of the quota.
import { returnQuota, takeQuota } from '../account/quota';
import type { Database } from '../adapters/database/connect';
import type { ModelRef } from '../storage-keys';
import type { UploadedFile } from '../uploads/staging';
import { findModel, requireModel, type ModelRow, type Upload } from './records';

const bytesOf = (files: UploadedFile[]): number => files.reduce((sum, file) => sum + file.bytes, 0);

export const holds = ({ files, assets = [] }: Upload, file: UploadedFile): boolean =>
  [...files, ...assets].some(({ id }) => id === file.id);

async function store(transaction: Database, row: ModelRow, upload: Upload, moreBytes: number): Promise<void> {
  await transaction
    .updateTable('models')
    .set({ upload: JSON.stringify(upload), uploaded_bytes: row.uploaded_bytes + moreBytes })
    .where('id', '=', row.id)
    .execute();
}

export async function addToUpload(
  transaction: Database,
  { companyId, modelId }: ModelRef,
  added: UploadedFile[],
  list: 'files' | 'assets',
): Promise<Upload> {
  // First, because it locks the company's row: the upload read below is then the latest.
  await takeQuota(transaction, companyId, { bytes: bytesOf(added), models: 0 });
  const row = await requireModel(transaction, companyId, modelId);
  const before = JSON.parse(row.upload) as Upload;
  const upload = { ...before, [list]: [...(before[list] ?? []), ...added] };
  await store(transaction, row, upload, bytesOf(added));
  return upload;
}

export async function takeFromUpload(transaction: Database, model: ModelRef, given: UploadedFile[]): Promise<void> {
  const row = await findModel(transaction, model);
  if (!row) return;
  const before = JSON.parse(row.upload) as Upload;
  const taken = given.filter((file) => holds(before, file));
  await returnQuota(transaction, model.companyId, { bytes: bytesOf(taken), models: 0 });
  const kept = (file: UploadedFile): boolean => !taken.some(({ id }) => id === file.id);
  await store(
    transaction,
    row,
    { ...before, files: before.files.filter(kept), assets: before.assets?.filter(kept) },
    -bytesOf(taken),
  );
}

export async function addSourceName(transaction: Database, model: ModelRef, name: string): Promise<void> {
  const upload = await addToUpload(transaction, model, [], 'assets');
  const row = await requireModel(transaction, model.companyId, model.modelId);
  await store(transaction, row, { ...upload, sources: [...(upload.sources ?? []), name] }, 0);
}
