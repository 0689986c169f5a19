import {
  beginUpload,
  cancelUpload,
  checkStorage,
  finishUpload,
  presign,
  presignPart,
} from '../../../contracts/api/uploads';
import { exportAdvice } from '../../../contracts/closed-formats';
import { baseName, extensionOf, fileTooBig, isAccepted } from '../../../contracts/files';
import { PART_BYTES } from '../../../contracts/parts/part-sizes';
import type { Backend } from '../../platform/backend';
import { HttpError } from '../../platform/errors/http-error';
import { assetLimitOf } from '../../platform/settings/settings';
import type { ModelRef } from '../../platform/storage-keys';
import type { Api } from '../access/api';
import { shortfall } from '../companies/quota';
import { fileLimitOf } from '../uploads/file-limit';
import { uploadMessages } from '../uploads/messages';
import { beginParts, finishParts, grantPart, uploadIdOf } from '../uploads/parts';
import { checkFileCount, dropStaged, stageFile } from '../uploads/staging';
import { modelMessages } from './messages';
import { ownerOf } from './queries';

export function uploadRoutes(api: Api, backend: Backend): void {
  const { database, grants, settings } = backend;

  /** Refuses files for their kind or their size, or for want of room, before they are sent. */
  async function admit(companyId: string, files: { name: string; bytes: number }[], limit: number): Promise<void> {
    for (const { name, bytes } of files) {
      if (!isAccepted(name, backend.plugins.formats) && !['hdr', 'exr'].includes(extensionOf(name)))
        throw new HttpError(400, exportAdvice(name) ?? uploadMessages.unsupportedFile({ file: baseName(name) }));
      if (bytes > limit) throw new HttpError(413, fileTooBig(name, bytes, limit));
    }
    const bytes = files.reduce((sum, file) => sum + file.bytes, 0);
    const { storage } = await shortfall(database, companyId, { bytes, models: 0 });
    if (storage) throw new HttpError(402, storage);
  }

  /** A model of the company's, or an id that no model has yet. */
  async function targetOf(companyId: string, modelId: string): Promise<ModelRef> {
    const owner = await ownerOf(database, modelId);
    if (owner && owner !== companyId) throw new HttpError(404, modelMessages.notFound());
    return { companyId, modelId };
  }

  api(checkStorage, async ({ caller, params }) => {
    const { storage, models } = await shortfall(database, caller.companyId, {
      bytes: params.kilobytes * 1000,
      models: 1,
    });
    return { noRemainingStorage: Boolean(storage), noRemainingModelQuota: Boolean(models) };
  });

  api(presign, async ({ caller: { companyId }, body: { name, modelUuid, bytes }, absolute }) => {
    const limit = await fileLimitOf(backend, companyId);
    await admit(companyId, [{ name, bytes: bytes ?? 1 }], limit);
    const key = await stageFile(backend, await targetOf(companyId, modelUuid), name, bytes ?? limit);
    const { url, fields } = await grants.upload({ key, name, maxBytes: bytes ?? limit });
    return { url: absolute(url), fields };
  });

  api(beginUpload, async ({ caller: { companyId, sub }, body: { files, asset, scope = '' } }) => {
    checkFileCount(files.length);
    const twice = files.find(({ name }, at) => files.findIndex((other) => other.name === name) < at);
    if (twice) throw new HttpError(400, uploadMessages.namedTwice({ file: twice.name }));
    await admit(companyId, files, asset ? assetLimitOf(settings) : await fileLimitOf(backend, companyId));
    const id = uploadIdOf([companyId, sub, scope], files);
    return { id, partBytes: PART_BYTES, missing: await beginParts(backend, { companyId, uploadId: id }, files) };
  });

  api(presignPart, async ({ caller: { companyId }, params, body: { name, part }, absolute }) => {
    const { url, fields } = await grantPart(backend, { companyId, uploadId: params.uuid }, name, part);
    return { url: absolute(url), fields };
  });

  api(finishUpload, async ({ caller: { companyId }, params, body }) => {
    await finishParts(backend, { companyId, uploadId: params.uuid }, await targetOf(companyId, body.modelUuid));
    return {};
  });

  api(cancelUpload, async ({ caller, params }) => {
    await dropStaged(backend, { companyId: caller.companyId, modelId: params.uuid });
    return {};
  });
}
