import type { Delivery } from '../../../contracts/api/uploads';
import { importOptionsSchema, type ImportOptions } from '../../../contracts/conversion';
import { acceptedFormats, extensionOf, modelsAmong, nameFromPath } from '../../../contracts/files';
import type { Format } from '../../../contracts/formats';
import { MAX_NAME_LENGTH } from '../../../contracts/model';
import { fold } from '../../../contracts/text';
import { emptyDocument } from '../../../core';
import type { Backend } from '../../platform/backend';
import type { Database } from '../../platform/database/connect';
import { toJson } from '../../platform/database/json';
import { HttpError } from '../../platform/errors/http-error';
import { enqueue } from '../../platform/queue/queue';
import type { ModelRef } from '../../platform/storage-keys';
import type { Caller } from '../access/api';
import { takeQuota } from '../companies/quota';
import { fileLimitOf } from '../uploads/file-limit';
import { uploadMessages } from '../uploads/messages';
import { withClaimed, type UploadedFile } from '../uploads/staging';
import { importJob } from './import-job';
import { modelMessages } from './messages';
import type { Upload } from './records';
import { claimId } from './used-ids';

export function uploadOf(
  files: UploadedFile[],
  formats: readonly Format[],
  { entry: named, skipped }: Delivery,
): Upload {
  if (!files.length) throw new HttpError(400, uploadMessages.noFiles());
  const paths = files.map(({ path }) => path);
  if (named && !paths.includes(named)) throw new HttpError(400, uploadMessages.notArrived({ file: named }));
  const among = named ? [named] : paths;
  const entry = modelsAmong(among, formats)[0]?.path ?? among.find((path) => extensionOf(path) === 'zip');
  if (!entry) throw new HttpError(400, acceptedFormats(formats));
  return { entry, files, skipped };
}

/** Adds a model that has no source yet, and takes its share of the quota. */
export async function insertModel(
  transaction: Database,
  { companyId, modelId }: ModelRef,
  by: string,
  { name, categories = [], upload }: { name: string; categories?: string[]; upload: Upload },
): Promise<void> {
  const bytes = upload.files.reduce((sum, file) => sum + file.bytes, 0);
  await takeQuota(transaction, companyId, { bytes, models: 1 });
  const inserted = await transaction
    .insertInto('models')
    .values({
      id: modelId,
      company_id: companyId,
      name,
      search_text: fold(name),
      categories: toJson(categories),
      colours: toJson([]),
      upload: toJson(upload),
      uploaded_bytes: bytes,
      document: toJson(emptyDocument()),
      revision: 0,
      created_at: Date.now(),
      updated_at: Date.now(),
      updated_by: by,
    })
    .onConflict((conflict) => conflict.doNothing())
    .returning('id')
    .executeTakeFirst();
  if (!inserted) throw new HttpError(409, modelMessages.idTaken());
  if (!(await claimId(transaction, modelId))) throw new HttpError(409, modelMessages.idUsed());
}

/** Makes a model of the files staged under its id. Returns the id of the job that converts them. */
export async function createModel(
  backend: Backend,
  caller: Caller,
  given: { id: string; name?: string; categories?: string[] } & ImportOptions & Delivery,
  beforeCommit?: (transaction: Database) => Promise<void>,
): Promise<string> {
  const model = { companyId: caller.companyId, modelId: given.id };
  const maxFileBytes = await fileLimitOf(backend, model.companyId);
  return withClaimed(backend, model, async (files) => {
    const upload = uploadOf(files, backend.plugins.formats, given);
    const name = given.name ?? nameFromPath(upload.entry).slice(0, MAX_NAME_LENGTH);
    const job = await backend.database.transaction().execute(async (transaction) => {
      await insertModel(transaction, model, caller.sub, { name, categories: given.categories, upload });
      // In this transaction, or a crash just after the commit would add these files to the model's next upload.
      await transaction
        .deleteFrom('staged_files')
        .where('company_id', '=', model.companyId)
        .where('model_id', '=', model.modelId)
        .execute();
      const queued = await enqueue(transaction, importJob, {
        ...model,
        actor: caller.actor,
        upload,
        maxFileBytes,
        options: importOptionsSchema.parse(given),
      });
      await beforeCommit?.(transaction);
      return queued;
    });
    backend.jobs.wake();
    return job.id;
  });
}
