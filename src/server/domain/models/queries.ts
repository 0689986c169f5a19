// What other folders and plugins may ask of the models' table. These see deleted models too, unless they say otherwise.
import type { Selectable, Updateable } from 'kysely';
import type { SceneDocument } from '../../../contracts/document';
import type { Database } from '../../platform/database/connect';
import { fromJson } from '../../platform/database/json';
import type { ModelRef } from '../../platform/storage-keys';
import type { ModelsTable, PluginColumns } from './tables';

export type StoredModelRow = Selectable<ModelsTable>;

const ofCompany = (database: Database, companyId: string) =>
  database.selectFrom('models').where('models.company_id', '=', companyId);

/** Without its document, which may be tens of megabytes. */
export function findStoredModel(database: Database, { companyId, modelId }: ModelRef) {
  return modelSummaries(database, companyId)
    .select(['upload', 'source', 'updated_at'])
    .where('id', '=', modelId)
    .executeTakeFirst();
}

export async function findDocument(
  database: Database,
  { companyId, modelId }: ModelRef,
): Promise<SceneDocument | undefined> {
  return fromJson(
    await ofCompany(database, companyId).select(['id', 'document']).where('id', '=', modelId).executeTakeFirst(),
    'document',
  );
}

/** The company that has a model with this id. */
export async function ownerOf(database: Database, modelId: string): Promise<string | undefined> {
  const row = await database.selectFrom('models').select('company_id').where('id', '=', modelId).executeTakeFirst();
  return row?.company_id;
}

/** A company's models without their documents. Join it as `modelSummaries(…).as('model')`. */
export function modelSummaries(database: Database, companyId: string) {
  return ofCompany(database, companyId).select([
    'models.id',
    'models.name',
    'models.revision',
    'models.release_id',
    'models.released_revision',
    'models.created_at',
    'models.deleted_at',
  ]);
}

const existing = (database: Database, companyId: string) =>
  ofCompany(database, companyId).where('deleted_at', 'is', null);

/** Of those that are not deleted. */
export async function modelNames(
  database: Database,
  companyId: string,
  ids: string[],
): Promise<Pick<StoredModelRow, 'id' | 'name'>[]> {
  return ids.length ? existing(database, companyId).select(['id', 'name']).where('id', 'in', ids).execute() : [];
}

/** Those of these names that a model has which is not deleted. */
export async function takenNames(database: Database, companyId: string, names: string[]): Promise<string[]> {
  const rows = names.length
    ? await existing(database, companyId).select('name').where('name', 'in', names).execute()
    : [];
  return rows.map(({ name }) => name);
}

/** Of those that are not deleted. Published ones come first, and then the newest. */
export async function draftsOf(
  database: Database,
  companyId: string,
  ids: string[],
): Promise<Pick<StoredModelRow, 'id' | 'document' | 'upload'>[]> {
  if (!ids.length) return [];
  return existing(database, companyId)
    .select(['id', 'document', 'upload'])
    .where('id', 'in', ids)
    .orderBy(({ eb }) => eb('release_id', 'is', null))
    .orderBy('created_at', 'desc')
    .execute();
}

/** Of those that are converted and not deleted. */
export function searchTextsOf(
  database: Database,
  companyId: string,
): Promise<Pick<StoredModelRow, 'id' | 'search_text'>[]> {
  return existing(database, companyId).select(['id', 'search_text']).where('source', 'is not', null).execute();
}

export async function countStoredModels(database: Database, companyId: string): Promise<number> {
  const { count } = await ofCompany(database, companyId)
    .select(({ fn }) => fn.countAll().as('count'))
    .executeTakeFirstOrThrow();
  return Number(count);
}

export function uploadsOf(
  database: Database,
  companyId: string,
): Promise<Pick<StoredModelRow, 'id' | 'name' | 'upload'>[]> {
  return ofCompany(database, companyId).select(['id', 'name', 'upload']).execute();
}

/** Changes whenever one of the company's models may have gained a file. */
export function modelsStamp(database: Database, companyId: string): Promise<unknown> {
  return ofCompany(database, companyId)
    .select(['id', 'revision', 'upload', 'source', 'release_id'])
    .orderBy('id')
    .execute();
}

/** Locks the row until the transaction ends. */
export function lockStoredModel(transaction: Database, modelId: string): Promise<StoredModelRow | undefined> {
  return transaction
    .updateTable('models')
    .set(({ ref }) => ({ revision: ref('revision') }))
    .where('id', '=', modelId)
    .returningAll()
    .executeTakeFirst();
}

export async function setPluginColumns(
  database: Database,
  modelId: string,
  columns: Updateable<PluginColumns>,
): Promise<void> {
  await database.updateTable('models').set(columns).where('id', '=', modelId).execute();
}
