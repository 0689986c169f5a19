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
import { HttpError } from '../../platform/errors/http-error';
import { offload } from '../../platform/offload/offload';
import type { Member } from '../companies/members';
import { lockCompany } from '../companies/quota';
import { modelMessages } from './messages';
import { checkScene, writeFields, type VariantFields } from './models-offload';
import { documentOf, refOf, requireModel, type ModelRow } from './records';
import { searchTextOf } from './search-text';
import { sourceNamesOf } from './sources';
import { countUploads, uploadIn } from './upload-files';

const listingSchema = z.object({ name: modelNameSchema, categories: categoriesSchema });

/** The name and categories are columns, because the library needs them whatever plugins are on. */
export function listingOf(row: ModelRow): Pick<Listing, 'name' | 'categories'> {
  return { name: row.name, categories: JSON.parse(row.categories) as string[] };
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
export async function saveDocument(backend: Backend, caller: Member, row: ModelRow, change: Change): Promise<ModelRow> {
  return saveChecked(backend, caller, row, {
    ...change,
    document: await offload(backend, checkScene, change.document),
  });
}

/** Saves a document that has been through `checkScene`. */
export async function saveChecked(
  { database, plugins }: Pick<Backend, 'database' | 'plugins'>,
  caller: Pick<Member, 'sub'>,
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
        categories: JSON.stringify(categories),
        document: JSON.stringify(document),
        revision: revision + 1,
        updated_at: Date.now(),
        updated_by: caller.sub,
        saved_by: caller.sub,
      })
      .where('id', '=', row.id)
      .where('revision', '=', revision)
      .executeTakeFirst();
    if (!numUpdatedRows) throw new HttpError(409, modelMessages.savedElsewhere());
    if (hasMoreUploads) await countUploads(transaction, refOf(row));
  };
  // The retired indices were read at the row's revision.
  if (revision !== row.revision) throw new HttpError(409, modelMessages.savedElsewhere());
  await (database.isTransaction || !hasMoreUploads ? save(database) : database.transaction().execute(save));
  return requireModel(database, row.company_id, row.id);
}

/** Saves settings given by the specification's names, each set for its variant. */
export async function saveSettings(
  backend: Backend,
  caller: Member,
  row: ModelRow,
  sets: VariantFields[],
  revision = row.revision,
): Promise<ModelRow> {
  const document = await offload(backend, writeFields, { document: currentDocument(backend, row), sets });
  return saveDocument(backend, caller, row, {
    document,
    revision,
    listing: Object.assign({}, ...sets.map(({ fields }) => fields)) as Fields,
  });
}
