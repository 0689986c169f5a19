import { FIRST_SOURCE } from '../../../contracts/document';
import type { Backend } from '../../platform/backend';
import { logFailure } from '../../platform/monitoring/log';
import type { ModelRef } from '../../platform/storage-keys';
import { lockCompany } from '../companies/quota';
import { findModel, type Upload } from './records';
import { readSource } from './sources';
import { countUploads, idsOf, uploadIn } from './upload-files';

/** What an upload needs that an earlier release did not note: the files of its further sources, and of its photos. */
async function unnotedNeeds({ files }: Backend, model: ModelRef, upload: Upload): Promise<Record<string, string[]>> {
  const needs: Record<string, string[]> = {};
  for (const name of upload.sources ?? [])
    if (!upload.needs?.[name]) needs[name] = idsOf((await readSource(files, model, name)).upload.files);
  if (!upload.generated || upload.needs?.[FIRST_SOURCE]) return needs;
  const photo = upload.files.findLast(({ path }) => path === upload.entry);
  for (const { id } of upload.files) needs[id === photo?.id ? FIRST_SOURCE : id] = [id];
  return needs;
}

/** Stops counting uploads that no draft came to name, and lets go of those that have been unused for a month. */
export async function sweepUnusedUploads(backend: Backend, stopping: AbortSignal, now = Date.now()): Promise<void> {
  const { database } = backend;
  const due = await database
    .selectFrom('models')
    .select(['id as modelId', 'company_id as companyId'])
    .where('uploads_due', '<=', now)
    .execute();
  for (const model of due) {
    const row = stopping.aborted ? undefined : await findModel(database, model);
    const needs =
      row &&
      (await unnotedNeeds(backend, model, uploadIn(row)).catch(logFailure('Uploads were not counted', { ...model })));
    if (!needs) continue;
    await database.transaction().execute(async (transaction) => {
      await lockCompany(transaction, model.companyId);
      const change = (upload: Upload): Upload => ({ ...upload, needs: { ...needs, ...upload.needs } });
      await countUploads(transaction, model, { change, force: true, now });
    });
  }
}
