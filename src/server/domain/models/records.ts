import type { Selectable } from 'kysely';
import type { Colour, Conversion, ImportOptions } from '../../../contracts/conversion';
import type { SceneDocument } from '../../../contracts/document';
import type { SkippedFile } from '../../../contracts/file-content';
import type { Facts } from '../../../contracts/facts';
import type { Release } from '../../../contracts/release';
import type { Database } from '../../platform/database/connect';
import { fromJson, toJson, type Json } from '../../platform/database/json';
import type { Tables } from '../../platform/database/tables';
import { HttpError } from '../../platform/errors/http-error';
import type { ModelRef } from '../../platform/storage-keys';
import { returnQuota } from '../companies/quota';
import type { UploadedFile } from '../uploads/staging';
import { modelMessages } from './messages';
import { freeId } from './used-ids';

/** The files as they were sent, and the path of the one that is the model. */
export interface Upload {
  entry: string;
  /** If two have the same path, the later one wins. */
  files: UploadedFile[];
  /** Files of the delivery that its sender left out. */
  skipped?: SkippedFile[];
  /** Files that edits refer to, such as a poster. */
  assets?: UploadedFile[];
}

/** A change to a source's 3D data, which the plugin's `pipeline/revise.ts` can make again. */
export interface Revision {
  plugin: string;
  change: unknown;
}

/** What import made of an upload. `file` and `thumbnail` are in the model's draft folder. */
export interface Source {
  file: string;
  /** A lighter copy of `file`, if that is too heavy for a browser. */
  editorFile?: string;
  thumbnail: string;
  facts: Facts;
  conversion: Conversion;
  options: ImportOptions;
  revisions?: Revision[];
}

export type ModelRow = Selectable<Tables['models']> & {
  /** Of its live release. */
  manifest: Json<Release> | null;
  live_revision: number | null;
  held_back: Json<number[]> | null;
  left_out: Json<string[]> | null;
};

export const refOf = (row: ModelRow): ModelRef => ({ companyId: row.company_id, modelId: row.id });
export const documentOf = (row: ModelRow): SceneDocument => fromJson(row, 'document');

export function sourceOf(row: ModelRow): Source {
  if (!row.source) throw new HttpError(409, modelMessages.stillConverting());
  return fromJson(row, 'source')!;
}

/** A company's models, each with its live release. `deleted` selects the deleted ones instead. */
export function modelsOf(database: Database, companyId: string, { deleted = false } = {}) {
  return database
    .selectFrom('models')
    .leftJoin('releases', 'releases.id', 'models.release_id')
    .selectAll('models')
    .select(['releases.manifest', 'releases.revision as live_revision', 'releases.held_back', 'releases.left_out'])
    .where('models.company_id', '=', companyId)
    .where('models.deleted_at', deleted ? 'is not' : 'is', null);
}

export function findModel(database: Database, { companyId, modelId }: ModelRef): Promise<ModelRow | undefined> {
  return modelsOf(database, companyId).where('models.id', '=', modelId).executeTakeFirst();
}

/** Answers 404 for another company's model too, so that its id reveals nothing. */
export async function requireModel(database: Database, companyId: string, modelId: string): Promise<ModelRow> {
  const row = await findModel(database, { companyId, modelId });
  if (!row) throw new HttpError(404, modelMessages.notFound());
  return row;
}

/** Removes the record and frees its quota. The caller removes the files, once the transaction has committed. */
export async function removeModel(transaction: Database, { companyId, modelId }: ModelRef): Promise<void> {
  const removed = await transaction
    .deleteFrom('models')
    .where('id', '=', modelId)
    .where('company_id', '=', companyId)
    .returning(['uploaded_bytes', 'deleted_at', 'source'])
    .executeTakeFirst();
  // Nobody has seen a model that was never converted, so its upload may be tried again.
  if (removed && !removed.source) await freeId(transaction, modelId);
  // Deleting has freed the quota already.
  if (removed && !removed.deleted_at)
    await returnQuota(transaction, companyId, { bytes: removed.uploaded_bytes, models: 1 });
}

/** Changes the picture and the colours that the library has for a converted model. */
export async function showInLibrary(
  transaction: Database,
  modelId: string,
  { thumbnail, colours }: { thumbnail: string; colours?: Colour[] },
): Promise<void> {
  const row = await transaction
    .selectFrom('models')
    .select('source')
    .where('id', '=', modelId)
    .executeTakeFirstOrThrow();
  await transaction
    .updateTable('models')
    .set({ source: toJson({ ...fromJson(row, 'source')!, thumbnail }), colours: colours && toJson(colours) })
    .where('id', '=', modelId)
    .execute();
}

/** Locks a model's row until the transaction ends, so that its builds, releases and sweeps happen one after another. */
export async function lockModel(transaction: Database, modelId: string) {
  return transaction
    .updateTable('models')
    .set(({ ref }) => ({ audited_at: ref('audited_at') }))
    .where('id', '=', modelId)
    .where('deleted_at', 'is', null)
    .returning(['revision', 'withdrawn_turn'])
    .executeTakeFirst();
}
