import { z } from 'zod';
import type { SceneDocument } from '../../../contracts/document';
import { categoriesSchema, modelNameSchema } from '../../../contracts/model';
import { modelFieldMessages } from '../../../contracts/model/messages';
import type { Listing } from '../../../contracts/outputs';
import {
  nextIndex,
  readListing,
  upgradeDocument,
  validate,
  withRetired,
  writeListing,
  type Fields,
} from '../../../core';
import type { Backend } from '../../platform/backend';
import type { Database } from '../../platform/database/connect';
import { fromJson, toJson } from '../../platform/database/json';
import { HttpError } from '../../platform/errors/http-error';
import { offload } from '../../platform/offload/offload';
import type { Author } from '../companies/actors';
import { lockCompany } from '../companies/quota';
import { announce, listenersOf } from '../events/model-events';
import { modelMessages } from './messages';
import { checkScene, writeFields, type VariantFields } from './models-offload';
import { documentOf, refOf, requireModel, type ModelRow } from './records';
import { searchTextOf } from './search-text';
import { sourceNamesOf } from './sources';
import { countUploads, uploadIn } from './upload-files';

const listingSchema = z.object({ name: modelNameSchema, categories: categoriesSchema });

/** The name and categories are columns, because the library needs them whatever plugins are on. */
export function listingOf(row: ModelRow): Pick<Listing, 'name' | 'categories'> {
  return { name: row.name, categories: fromJson(row, 'categories') };
}

/** The stored document, with the listing handed to the slice that edits it. */
export function currentDocument({ plugins }: Pick<Backend, 'plugins'>, row: ModelRow): SceneDocument {
  return writeListing(upgradeDocument(documentOf(row), plugins.slices), plugins.slices, 0, listingOf(row));
}

export interface Change {
  document: SceneDocument;
  /** The revision that the change was made to. */
  revision: number;
  /** The name and categories to use where no slice holds them. */
  listing?: Fields;
}

/** Do not call it in a transaction, since the check may wait for another process. */
export async function saveDocument(backend: Backend, author: Author, row: ModelRow, change: Change): Promise<ModelRow> {
  return saveChecked(backend, author, row, {
    ...change,
    document: await offload(backend, checkScene, change.document),
  });
}

/** Saves a document that has been through `checkScene`. */
export async function saveChecked(
  { database, plugins, features }: Pick<Backend, 'database' | 'plugins' | 'features'>,
  { sub, actor }: Author,
  row: ModelRow,
  { document: given, revision, listing }: Change,
): Promise<ModelRow> {
  const reused = given.variants.find(({ index }) => given.retired?.includes(index));
  if (reused) throw new HttpError(400, modelMessages.indexRetired({ index: reused.index, free: nextIndex(given) }));
  const document = withRetired(given, documentOf(row));
  const fields = { ...listingOf(row), ...listing, ...readListing(document, plugins.slices, 0) };
  const { name, categories } = validate(listingSchema, fields, 'details');
  if (!name) throw new HttpError(400, modelFieldMessages.nameRequired());
  const foreign = document.variants.find(({ source }) => source && !sourceNamesOf(row).includes(source));
  if (foreign) throw new HttpError(400, modelMessages.foreignSource({ index: foreign.index }));
  const hasMoreUploads = uploadIn(row).needs !== undefined;
  const save = async (transaction: Database): Promise<void> => {
    if (hasMoreUploads) await lockCompany(transaction, row.company_id);
    const { numUpdatedRows } = await transaction
      .updateTable('models')
      .set({
        name,
        search_text: searchTextOf(name, document),
        categories: toJson(categories),
        document: toJson(document),
        revision: revision + 1,
        updated_at: Date.now(),
        updated_by: sub,
        saved_by: sub,
      })
      .where('id', '=', row.id)
      .where('revision', '=', revision)
      .executeTakeFirst();
    if (!numUpdatedRows) throw new HttpError(409, modelMessages.savedElsewhere());
    if (hasMoreUploads) await countUploads(transaction, refOf(row));
    await announce({ features }, transaction, { ...refOf(row), type: 'saved', revision: revision + 1, actor });
  };
  // The retired indices were read at the row's revision.
  if (revision !== row.revision) throw new HttpError(409, modelMessages.savedElsewhere());
  const isOneStatement = !hasMoreUploads && !listenersOf({ features }, 'saved').length;
  await (database.isTransaction || isOneStatement ? save(database) : database.transaction().execute(save));
  return requireModel(database, row.company_id, row.id);
}

/** Saves settings given by the specification's names, each set for its variant. */
export async function saveSettings(
  backend: Backend,
  author: Author,
  row: ModelRow,
  sets: VariantFields[],
  revision = row.revision,
): Promise<ModelRow> {
  const document = await offload(backend, writeFields, { document: currentDocument(backend, row), sets });
  return saveDocument(backend, author, row, {
    document,
    revision,
    listing: Object.assign({}, ...sets.map(({ fields }) => fields)) as Fields,
  });
}
