// The files that were uploaded for a model, and their share of the quota. A file counts while the draft needs it.
import type { Updateable } from 'kysely';
import { FIRST_SOURCE, type SceneDocument } from '../../../contracts/document';
import { filesOfDocument } from '../../../core';
import type { Database } from '../../platform/database/connect';
import { fromJson, toJson } from '../../platform/database/json';
import { SHIPPED_SLICES } from '../../platform/plugins/shipped-models';
import type { ModelRef } from '../../platform/storage-keys';
import { lockCompany, returnQuota, takeQuota } from '../companies/quota';
import type { UploadedFile } from '../uploads/staging';
import { requireModel, type ModelRow, type Upload } from './records';
import type { ModelsTable } from './tables';

declare module './records' {
  interface Upload {
    /** The ids of the uploaded files that each source or asset was made from, by its name. */
    needs?: Record<string, string[]>;
    /** Since when the draft has not named it. */
    unusedSince?: Record<string, number>;
  }
}

const DAY_MS = 86_400_000;
/** Until then an undo, or edits that a browser kept, may name it again. */
const KEEP_UNUSED_MS = 30 * DAY_MS;

const bytesOf = (files: UploadedFile[]): number => files.reduce((sum, file) => sum + file.bytes, 0);
export const idsOf = (files: UploadedFile[]): string[] => files.map(({ id }) => id);
export const uploadIn = (row: Pick<ModelRow, 'upload'>): Upload => fromJson(row, 'upload');

export const holds = ({ files, assets = [] }: Upload, file: UploadedFile): boolean =>
  [...files, ...assets].some(({ id }) => id === file.id);

/** Unless a later entry says otherwise, the first source needs the first upload's files. */
export const needsOf = ({ files, needs }: Upload): Record<string, string[]> => ({
  [FIRST_SOURCE]: idsOf(files),
  ...needs,
});

function without(upload: Upload, names: string[]): Upload {
  if (!names.length) return upload;
  const all = needsOf(upload);
  const needs = Object.fromEntries(Object.entries(all).filter(([name]) => !names.includes(name)));
  const needed = new Set(Object.values(needs).flat());
  const spare = new Set(names.flatMap((name) => all[name]!).filter((id) => !needed.has(id)));
  const isKept = ({ id }: UploadedFile): boolean => !spare.has(id);
  return {
    ...upload,
    needs: { [FIRST_SOURCE]: [], ...needs },
    files: upload.files.filter(isKept),
    assets: upload.assets?.filter(isKept),
    sources: upload.sources?.filter((name) => !names.includes(name)),
  };
}

/** What to store of a model whose draft is `document`. It forgets what has been unused for a month. */
function counted(
  given: Upload,
  document: SceneDocument,
  now: number,
): Updateable<ModelsTable> & { uploaded_bytes: number } {
  const named = new Set([
    ...filesOfDocument(document, SHIPPED_SLICES),
    ...document.variants.map(({ source }) => source ?? FIRST_SOURCE),
  ]);
  const unused = Object.entries(needsOf(given))
    .filter(([name, ids]) => !named.has(name) && (ids.length || name !== FIRST_SOURCE))
    .map(([name]) => [name, given.unusedSince?.[name] ?? now] as const);
  const waiting = unused.filter(([, since]) => since + KEEP_UNUSED_MS > now);
  const upload = without(
    given,
    unused.filter((each) => !waiting.includes(each)).map(([name]) => name),
  );

  const needs = Object.entries(needsOf(upload));
  const free = new Set(needs.flatMap(([, ids]) => ids));
  for (const [name, ids] of needs) if (named.has(name)) for (const id of ids) free.delete(id);
  return {
    upload: toJson({ ...upload, unusedSince: waiting.length ? Object.fromEntries(waiting) : undefined }),
    uploaded_bytes: bytesOf([...upload.files, ...(upload.assets ?? [])].filter(({ id }) => !free.has(id))),
    uploads_due: waiting.length ? Math.min(...waiting.map(([, since]) => since)) + KEEP_UNUSED_MS : null,
  };
}

/**
 * Counts a model's uploads by its saved draft, after an optional `change` to them. The company must be locked.
 * Throws a 402 if the draft names more than there is room for, unless `force` is set.
 */
export async function countUploads(
  transaction: Database,
  { companyId, modelId }: ModelRef,
  { change = (upload: Upload): Upload => upload, force = false, now = Date.now() } = {},
): Promise<void> {
  const row = await transaction
    .selectFrom('models')
    .select(['upload', 'uploaded_bytes', 'document', 'deleted_at'])
    .where('id', '=', modelId)
    .executeTakeFirst();
  if (!row) return;
  const columns = counted(change(uploadIn(row)), fromJson(row, 'document'), now);
  const bytes = columns.uploaded_bytes - row.uploaded_bytes;
  // A deleted model has given its quota back.
  if (bytes && row.deleted_at === null)
    await (force
      ? returnQuota(transaction, companyId, { bytes: -bytes, models: 0 })
      : takeQuota(transaction, companyId, { bytes, models: 0 }));
  await transaction.updateTable('models').set(columns).where('id', '=', modelId).execute();
}

/** New files count at once. `needs` names what is made from them, and from any older files. */
export async function addToUpload(
  transaction: Database,
  { companyId, modelId }: ModelRef,
  added: UploadedFile[],
  needs: Record<string, UploadedFile[]> = {},
): Promise<void> {
  // First, because it locks the company's row: the upload read below is then the latest.
  await takeQuota(transaction, companyId, { bytes: bytesOf(added), models: 0 });
  const row = await requireModel(transaction, companyId, modelId);
  const before = uploadIn(row);
  const upload: Upload = {
    ...before,
    assets: [...(before.assets ?? []), ...added],
    needs: {
      ...before.needs,
      ...Object.fromEntries(Object.entries(needs).map(([name, files]) => [name, idsOf(files)])),
    },
    unusedSince: Object.fromEntries(Object.entries(before.unusedSince ?? {}).filter(([name]) => !needs[name])),
  };
  // The same file may be uploaded twice. The earlier copy then needs a name of its own, or it would count for ever.
  for (const name of Object.keys(needs))
    if (before.needs?.[name]?.[0]) upload.needs![`was ${before.needs[name][0]}`] = before.needs[name];
  await transaction
    .updateTable('models')
    .set({
      upload: toJson(upload),
      uploaded_bytes: row.uploaded_bytes + bytesOf(added),
      uploads_due: Math.min(row.uploads_due ?? Infinity, Date.now() + DAY_MS),
    })
    .where('id', '=', modelId)
    .execute();
}

export async function takeFromUpload(transaction: Database, model: ModelRef, taken: UploadedFile[]): Promise<void> {
  const isKept = (file: UploadedFile): boolean => !taken.some(({ id }) => id === file.id);
  await lockCompany(transaction, model.companyId);
  await countUploads(transaction, model, {
    change: (upload) => ({ ...upload, files: upload.files.filter(isKept), assets: upload.assets?.filter(isKept) }),
    force: true,
  });
}

/** Lets variants name a source that has been converted from these files. */
export async function addSourceName(
  transaction: Database,
  model: ModelRef,
  name: string,
  files: UploadedFile[],
): Promise<void> {
  await lockCompany(transaction, model.companyId);
  const upload = uploadIn(await requireModel(transaction, model.companyId, model.modelId));
  const sources = [...new Set([...(upload.sources ?? []), name])];
  await transaction
    .updateTable('models')
    .set({ upload: toJson({ ...upload, sources, needs: { ...upload.needs, [name]: idsOf(files) } }) })
    .where('id', '=', model.modelId)
    .execute();
}
