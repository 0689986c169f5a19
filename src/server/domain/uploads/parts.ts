// Uploads in parts. A part is an ordinary granted upload, so it takes the same way to every kind of store.
import { createHash, randomUUID } from 'node:crypto';
import type { DeclaredFile } from '../../../contracts/api/uploads';
import { baseName } from '../../../contracts/files';
import { bytesOfPart, countParts } from '../../../contracts/parts/part-sizes';
import type { Backend } from '../../platform/backend';
import type { Database } from '../../platform/database/connect';
import { HttpError } from '../../platform/errors/http-error';
import type { UploadForm } from '../../platform/files/file-store';
import type { ModelRef } from '../../platform/storage-keys';
import { lockCompany } from '../companies/quota';
import { uploadMessages } from './messages';
import { missingParts, partKey, partsOf, type StagedFile } from './staged-content';
import { checkFileCount, checkRoom, drop, stagedFor } from './staging';

interface UploadRef {
  companyId: string;
  uploadId: string;
}

/** The same sender with the same files gets the same id, so a client need remember nothing in order to resume. */
export function uploadIdOf(sender: string[], files: readonly DeclaredFile[]): string {
  const described = files.map(({ name, bytes, checksum }) => JSON.stringify([name, bytes, checksum])).toSorted();
  const hex = createHash('sha256')
    .update(JSON.stringify([sender, described]))
    .digest('hex');
  return hex.replace(/^(.{8})(.{4})(.{3})(.{3})(.{12}).*/, '$1-$2-8$3-a$4-$5');
}

const filesOf = (database: Database, { companyId, uploadId }: UploadRef) =>
  database.selectFrom('staged_files').selectAll().where('company_id', '=', companyId).where('upload_id', '=', uploadId);

/** Stages whichever of the files are not staged yet. Returns the parts that each still lacks. */
export async function beginParts(
  backend: Backend,
  upload: UploadRef,
  declared: readonly DeclaredFile[],
): Promise<number[][]> {
  const { companyId, uploadId } = upload;
  const now = Date.now();
  const { rows, fresh } = await backend.database.transaction().execute(async (database) => {
    await lockCompany(database, companyId);
    const known = new Map((await filesOf(database, upload).execute()).map((row) => [row.path, row]));
    const all = declared.map(({ name: path, bytes }, at): StagedFile => ({
      id: known.get(path)?.id ?? randomUUID(),
      company_id: companyId,
      model_id: uploadId,
      upload_id: uploadId,
      path,
      granted_bytes: bytes,
      // Keeps their order, and keeps an upload that is resumed from the sweep.
      created_at: now + at,
    }));
    const added = all.filter(({ path }) => !known.has(path));
    const bytes = added.reduce((sum, row) => sum + row.granted_bytes, 0);
    if (added.length) await checkRoom({ ...backend, database }, companyId, { files: added.length, bytes });
    await database
      .insertInto('staged_files')
      .values(all)
      .onConflict((conflict) =>
        conflict.column('id').doUpdateSet(({ ref }) => ({ created_at: ref('excluded.created_at') })),
      )
      .execute();
    return { rows: all, fresh: new Set(added) };
  });
  const missing: number[][] = [];
  for (const row of rows) missing.push(fresh.has(row) ? partsOf(row) : await missingParts(backend.files, row));
  return missing;
}

export async function grantPart(backend: Backend, upload: UploadRef, name: string, part: number): Promise<UploadForm> {
  const file = await filesOf(backend.database, upload).where('path', '=', name).executeTakeFirst();
  if (!file) throw new HttpError(404, uploadMessages.notBegun());
  const parts = countParts(file.granted_bytes);
  if (part >= parts) throw new HttpError(400, uploadMessages.noSuchPart({ file: baseName(name), last: parts - 1 }));
  return backend.grants.upload({ key: partKey(file, part), name, maxBytes: bytesOfPart(file.granted_bytes, part) });
}

/**
 * Stages a complete upload under a model's id. Until then it is apart from the model, so that a long or an abandoned
 * upload disturbs no other for the same model.
 */
export async function finishParts(backend: Backend, upload: UploadRef, model: ModelRef): Promise<void> {
  const rows = await filesOf(backend.database, upload).execute();
  if (!rows.length) throw new HttpError(404, uploadMessages.notBegun());
  for (const row of rows)
    if ((await missingParts(backend.files, row)).length)
      throw new HttpError(409, uploadMessages.notArrived({ file: baseName(row.path) }));

  const paths = new Set(rows.map(({ path }) => path));
  const others = (await stagedFor(backend, model)).filter((row) => row.upload_id !== upload.uploadId);
  const replaced = others.filter(({ path }) => paths.has(path));
  checkFileCount(rows.length + others.length - replaced.length);
  await drop(backend, replaced);
  await backend.database
    .updateTable('staged_files')
    .set({ model_id: model.modelId })
    .where('company_id', '=', upload.companyId)
    .where('upload_id', '=', upload.uploadId)
    .execute();
}
