// Removes what crashes, refusals and old edits leave in the store. Only the files of a company that the database
// knows are looked at, so a wrong or an empty database removes nothing.
import type { Backend } from '../../platform/backend';
import { tablesOf, type Table } from '../../platform/database/catalogue';
import type { StoredFile } from '../../platform/files/file-store';
import { log, logFailure } from '../../platform/monitoring/log';
import { enqueue } from '../../platform/queue/queue';
import type { ModelRef } from '../../platform/storage-keys';
import { fileAreasOf } from '../companies/hooks';
import { hadJobSince, hasJobUnderWay } from '../models/model-jobs';
import { pinnedSources } from '../models/pins';
import { findStoredModel, uploadsOf } from '../models/queries';
import { lockModel } from '../models/records';
import { readSource } from '../models/sources';
import { uploadIn } from '../models/upload-files';
import { tidyJob } from '../publishing/tidy-job';
import { mentionsBy, nameOf, namesIn } from './mentions';

const DAY_MS = 86_400_000;
/** Drafts and parts are kept longer: an open editor's undo may need a draft file, and a later build can reuse a part. */
const MONTH_MS = 30 * DAY_MS;

type Unused = (name: string, file: StoredFile, age: number) => boolean;

interface Spare {
  drafts: string[];
  parts: string[];
}

/** A further source is described by a draft file, which names more files. */
async function addSources({ files, database }: Backend, companyId: string, mentioned: Set<string>): Promise<void> {
  const mention = (value: unknown): void => namesIn(JSON.stringify(value)).forEach((name) => mentioned.add(name));
  for (const row of await uploadsOf(database, companyId))
    for (const name of uploadIn(row).sources ?? [])
      mention(await readSource(files, { companyId, modelId: row.id }, name));
  // A pinned revision needs the converted files only. The uploads behind them no longer count against the quota.
  for (const [modelId, names] of await pinnedSources(database, companyId))
    for (const name of names)
      mention({ ...(await readSource(files, { companyId, modelId }, name)), upload: undefined });
}

/** A build may reuse an old part at any moment, so a job removes them, and only if the model has not changed lately. */
async function tidy({ database, features }: Backend, model: ModelRef, spare: Spare, since: number): Promise<void> {
  const { modelId } = model;
  await database.transaction().execute(async (transaction) => {
    if (!(await lockModel(transaction, modelId))) return;
    if (await hasJobUnderWay({ database: transaction, features }, modelId)) return;
    if (await hadJobSince(transaction, modelId, since - DAY_MS)) return;
    if ((await findStoredModel(transaction, model))!.updated_at > since - DAY_MS) return;
    await enqueue(transaction, tidyJob, { ...model, ...spare });
  });
}

async function collectModels(backend: Backend, companyId: string, unused: Unused, since: number): Promise<void> {
  const spares = new Map<string, Spare>();
  for await (const file of backend.files.list(`models/${companyId}`)) {
    const [, , modelId = '', area, name = ''] = file.key.split('/');
    if (unused(modelId, file, DAY_MS) || (area === 'uploads' && unused(name, file, DAY_MS))) {
      await backend.files.remove(file.key);
    } else if ((area === 'draft' || area === 'parts') && unused(name, file, MONTH_MS)) {
      spares.getOrInsert(modelId, { drafts: [], parts: [] })[area === 'draft' ? 'drafts' : 'parts'].push(name);
    }
  }
  for (const [modelId, spare] of spares) await tidy(backend, { companyId, modelId }, spare, since);
  if (spares.size) backend.jobs.wake();
}

async function collectCompany(backend: Backend, tables: Table[], companyId: string, started: number): Promise<void> {
  const { files, features } = backend;
  const mentioned = await mentionsBy(backend, tables, companyId);
  await addSources(backend, companyId, mentioned);
  let found = 0;
  const unused: Unused = (file, { modifiedAt }, age) => {
    const name = nameOf(file);
    const spare = name !== undefined && !mentioned.has(name) && modifiedAt < started - age;
    if (spare) found++;
    return spare;
  };
  for (const area of ['staging', ...fileAreasOf(features)])
    for await (const file of files.list(`${area}/${companyId}`))
      if (unused(file.key.split('/')[2]!, file, DAY_MS)) await files.remove(file.key);
  await collectModels(backend, companyId, unused, started);
  if (found) log.info({ companyId, files: found }, 'Found files that nothing refers to');
}

/** Looks through each company's files once a day. */
export async function collectFiles(backend: Backend, stopping: AbortSignal, now = Date.now()): Promise<void> {
  const { database, files } = backend;
  const before = now - DAY_MS;
  const due = await database
    .selectFrom('companies')
    .leftJoin('file_collections', 'file_collections.company_id', 'companies.id')
    .select('companies.id')
    .where(({ eb, fn }) => eb(fn.coalesce('collected_at', 'companies.created_at'), '<', before))
    .execute();
  if (!due.length) return;
  const tables = await tablesOf(database);
  for (const { id } of due) {
    if (stopping.aborted) return;
    const done = { collected_at: now };
    await collectCompany(backend, tables, id, now)
      .then(() =>
        database
          .insertInto('file_collections')
          .values({ company_id: id, ...done })
          .onConflict((conflict) => conflict.column('company_id').doUpdateSet(done))
          .execute(),
      )
      .catch(logFailure("A company's files were not collected", { companyId: id }));
  }
  await files.dropUnfinished(before);
}
