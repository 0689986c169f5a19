import { randomUUID } from 'node:crypto';
import { addAsset, addSource, convertModel, getAsset } from '../../../contracts/api/models';
import { FROM_PHOTO, type ImportOptions } from '../../../contracts/conversion';
import { FIRST_SOURCE } from '../../../contracts/document';
import type { Job } from '../../../contracts/job';
import { variantOf } from '../../../core';
import { Refusal } from '../../../pipeline/refusal';
import type { Backend } from '../../platform/backend';
import { HttpError } from '../../platform/errors/http-error';
import { offload } from '../../platform/offload/offload';
import { enqueue } from '../../platform/queue/queue';
import { contentHash, keys, type ModelRef } from '../../platform/storage-keys';
import type { Api } from '../access/api';
import type { Author } from '../companies/actors';
import { fileLimitOf } from '../uploads/file-limit';
import { uploadMessages } from '../uploads/messages';
import { withClaimed, withClaimedAssets, type UploadedFile } from '../uploads/staging';
import type { UploadedAsset } from './asset-files';
import { convertJob } from './convert-job';
import { uploadOf } from './create';
import { clearName, thumbnailName } from './drafts';
import { modelMessages } from './messages';
import { prepareAsset } from './models-offload';
import { documentOf, refOf, requireModel, type ModelRow } from './records';
import { sourceJob } from './source-job';
import { requireSource, type FurtherSource } from './sources';
import { addToUpload } from './upload-files';

/** The files and options of a source that is to be converted again, with more files or other options. */
async function uploadBehind(backend: Backend, row: ModelRow, name: string): Promise<Omit<FurtherSource, 'file'>> {
  const source = await requireSource(backend, row, name);
  if (source.conversion.format === FROM_PHOTO) throw new HttpError(409, modelMessages.madeFromPhoto());
  if (!source.upload.files.length) throw new HttpError(404, modelMessages.noSuchSource());
  return source;
}

/** Converts the original's upload again. */
export async function convertAgain(
  backend: Backend,
  row: ModelRow,
  { sub, actor }: Author,
  given: ImportOptions,
): Promise<Job> {
  const { database, jobs } = backend;
  const model = refOf(row);
  const from = variantOf(documentOf(row), 0).source;
  const { upload, options, revisions } = await uploadBehind(backend, row, from ?? FIRST_SOURCE);
  const maxFileBytes = await fileLimitOf(backend, model.companyId);
  const job = await withClaimed(backend, model, (added) =>
    database.transaction().execute(async (transaction) => {
      await addToUpload(transaction, model, added);
      return enqueue(transaction, convertJob, {
        ...model,
        from,
        maxFileBytes,
        by: sub,
        actor,
        options: { ...options, ...given },
        revisions,
        added,
        upload: { ...upload, files: [...upload.files, ...added] },
      });
    }),
  );
  jobs.wake();
  return job;
}

export function conversionRoutes(api: Api, backend: Backend): void {
  const { database, files, jobs } = backend;

  api(convertModel, async ({ caller, params, body }) =>
    convertAgain(backend, await requireModel(database, caller.companyId, params.uuid), caller, body),
  );

  api(addSource, async ({ caller, params, body: { from, entry, skipped, ...options } }) => {
    const row = await requireModel(database, caller.companyId, params.uuid);
    const model = refOf(row);
    const earlier = from === undefined ? undefined : await uploadBehind(backend, row, from);
    const maxFileBytes = await fileLimitOf(backend, model.companyId);
    const source = `${contentHash(randomUUID())}.json`;
    const job = await withClaimed(backend, model, (added) =>
      database.transaction().execute(async (transaction) => {
        const upload = earlier
          ? { ...earlier.upload, files: [...earlier.upload.files, ...added] }
          : uploadOf(added, backend.plugins.formats, { entry, skipped });
        await addToUpload(transaction, model, added, { [source]: upload.files });
        return enqueue(transaction, sourceJob, {
          ...model,
          actor: caller.actor,
          source,
          maxFileBytes,
          added,
          upload,
          options: { ...earlier?.options, ...options },
          revisions: earlier?.revisions,
        });
      }),
    );
    jobs.wake();
    return { source, jobId: job.id };
  });

  async function storeAsset(model: ModelRef, kind: UploadedAsset['kind'], { id, path }: UploadedFile): Promise<string> {
    const content = await files.read(keys.upload(model, id));
    const { name, bytes = content, thumbnail, clear } = await offload(backend, prepareAsset, { kind, path, content });
    await files.write(keys.draft(model, name), bytes);
    if (thumbnail) await files.write(keys.draft(model, thumbnailName(name)), thumbnail);
    if (clear) await files.write(keys.draft(model, clearName(name)), clear);
    return name;
  }

  api(getAsset, async ({ caller, params, absolute }) => {
    const model = refOf(await requireModel(database, caller.companyId, params.uuid));
    return { url: absolute(backend.grants.download(keys.draft(model, params.file))) };
  });

  api(addAsset, async ({ caller, params, body }) => {
    const model = refOf(await requireModel(database, caller.companyId, params.uuid));
    return withClaimedAssets(backend, model, async (added) => {
      if (added.length !== 1) throw new HttpError(400, uploadMessages.oneAsset({ files: added.length }));
      const file = await storeAsset(model, body.kind, added[0]!).catch((error: unknown) => {
        throw error instanceof Refusal ? new HttpError(400, error.detail) : error;
      });
      await database.transaction().execute((transaction) => addToUpload(transaction, model, added, { [file]: added }));
      return { file };
    });
  });
}
