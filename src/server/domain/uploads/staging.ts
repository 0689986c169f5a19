import { randomUUID } from 'node:crypto';
import { baseName, fileTooBig, MAX_FILES_PER_MODEL } from '../../../contracts/files';
import { InvalidInput } from '../../../core';
import { Refusal } from '../../../pipeline/refusal';
import type { Backend } from '../../platform/backend';
import { HttpError } from '../../platform/errors/http-error';
import { requirePresent } from '../../platform/files/store-id';
import { logFailure } from '../../platform/monitoring/log';
import { assetLimitOf } from '../../platform/settings/settings';
import { keys, type ModelRef } from '../../platform/storage-keys';
import { fileLimitOf } from './file-limit';
import { uploadMessages } from './messages';
import { copyStaged, stagedSize, type StagedFile } from './staged-content';

const ABANDONED_AFTER_MS = 24 * 3_600_000;
const MAX_STAGED_FILES = 5000;

/** A file as the user sent it. `id` names it in the store; `path` is only ever compared, never opened. */
export interface UploadedFile {
  id: string;
  path: string;
  bytes: number;
}

export function stagedFor({ database }: Backend, { companyId, modelId }: ModelRef) {
  return database
    .selectFrom('staged_files')
    .selectAll()
    .where('company_id', '=', companyId)
    .where('model_id', '=', modelId)
    .orderBy('created_at')
    .execute();
}

/** Staged files count against no quota yet, so a company may stage only as many bytes as the largest possible model. */
export async function checkRoom(
  backend: Backend,
  companyId: string,
  more: { files: number; bytes: number },
): Promise<void> {
  const { count, granted } = await backend.database
    .selectFrom('staged_files')
    .select(({ fn }) => [fn.countAll<number>().as('count'), fn.sum<string | null>('granted_bytes').as('granted')])
    .where('company_id', '=', companyId)
    .executeTakeFirstOrThrow();
  const room = MAX_FILES_PER_MODEL * (await fileLimitOf(backend, companyId));
  if (Number(count) + more.files > MAX_STAGED_FILES || Number(granted) + more.bytes > room)
    throw new HttpError(429, uploadMessages.tooManyUnfinished());
}

export function checkFileCount(count: number): void {
  if (count > MAX_FILES_PER_MODEL)
    throw new HttpError(413, uploadMessages.tooManyFiles({ limit: MAX_FILES_PER_MODEL }));
}

/** Reserves a place for one file of at most `bytes`, and returns its key. The same path again gets the same place. */
export async function stageFile(backend: Backend, model: ModelRef, path: string, bytes = 0): Promise<string> {
  const staged = await stagedFor(backend, model);
  const same = staged.find((file) => file.path === path);
  if (!same) checkFileCount(staged.length + 1);
  // The place of a file that came in parts cannot take a whole one.
  if (same?.upload_id) await drop(backend, [same]);
  const known = same?.upload_id ? undefined : same;
  const id = known?.id ?? randomUUID();
  const before = known?.granted_bytes ?? 0;
  if (!known || bytes > before)
    await checkRoom(backend, model.companyId, { files: known ? 0 : 1, bytes: bytes - before });
  // An earlier grant still works, so the larger one counts.
  const fresh = { granted_bytes: Math.max(bytes, before) };
  await backend.database
    .insertInto('staged_files')
    .values({ id, company_id: model.companyId, model_id: model.modelId, path, created_at: Date.now(), ...fresh })
    .onConflict((conflict) => conflict.column('id').doUpdateSet(fresh))
    .execute();
  return keys.staged(model.companyId, id);
}

/**
 * Copies the staged files to the model and measures the copies: a grant can be used again until it expires,
 * so only a copy is sure to stay as it was measured. Each copy gets a new id, so requests that race share nothing.
 */
async function claimStaged(
  backend: Backend,
  model: ModelRef,
  staged: StagedFile[],
  { claimed, maxBytes }: { claimed: UploadedFile[]; maxBytes: number },
): Promise<void> {
  const { files } = backend;
  const check = (path: string, bytes: number | undefined): void => {
    if (bytes === undefined) throw new HttpError(400, uploadMessages.notArrived({ file: baseName(path) }));
    if (bytes > maxBytes) throw new HttpError(413, fileTooBig(path, bytes, maxBytes));
  };
  await requirePresent(files);
  for (const file of staged) check(file.path, await stagedSize(files, file));

  for (const file of staged) {
    const id = randomUUID();
    await copyStaged(files, file, keys.upload(model, id));
    const bytes = (await files.size(keys.upload(model, id))) ?? 0;
    claimed.push({ id, path: file.path, bytes });
    check(file.path, bytes);
  }
}

const isRefusal = (error: unknown): boolean =>
  error instanceof Refusal || error instanceof InvalidInput || (error instanceof HttpError && error.statusCode < 500);

/**
 * Hands the staged files to `work`. They leave the staging area when it succeeds, and are removed if it refuses them.
 * A fault of the server removes nothing: the caller may try again, and a commit whose answer was lost may have happened.
 */
export async function withClaimed<T>(
  backend: Backend,
  model: ModelRef,
  work: (files: UploadedFile[]) => Promise<T>,
  maxBytes = Infinity,
): Promise<T> {
  const files: UploadedFile[] = [];
  const staged = await stagedFor(backend, model);
  const clear = (): Promise<void> => drop(backend, staged).catch(logFailure('Staged files were left for the sweep'));
  try {
    await claimStaged(backend, model, staged, { claimed: files, maxBytes });
    const result = await work(files);
    await clear();
    return result;
  } catch (error) {
    if (!isRefusal(error)) throw error;
    for (const { id } of files) await backend.files.remove(keys.upload(model, id));
    await clear();
    throw error;
  }
}

/** The same for files that are then read whole, such as a texture. They have a limit of their own. */
export const withClaimedAssets = <T>(
  backend: Backend,
  model: ModelRef,
  work: (files: UploadedFile[]) => Promise<T>,
): Promise<T> => withClaimed(backend, model, work, assetLimitOf(backend.settings));

export async function drop({ files, database }: Backend, rows: { id: string; company_id: string }[]): Promise<void> {
  for (const { id, company_id } of rows) {
    await files.remove(keys.staged(company_id, id));
    await database.deleteFrom('staged_files').where('id', '=', id).execute();
  }
}

/** `modelId` may also be the id of an upload in parts. */
export async function dropStaged(backend: Backend, { companyId, modelId }: ModelRef): Promise<void> {
  const rows = backend.database
    .selectFrom('staged_files')
    .selectAll()
    .where('company_id', '=', companyId)
    .where((eb) => eb('model_id', '=', modelId).or('upload_id', '=', modelId));
  await drop(backend, await rows.execute());
}

export async function sweepUploads(backend: Backend): Promise<void> {
  const abandoned = backend.database
    .selectFrom('staged_files')
    .selectAll()
    .where('created_at', '<', Date.now() - ABANDONED_AFTER_MS);
  await drop(backend, await abandoned.execute());
}
