// A model that its owner took to another company keeps its public addresses, which name the old one.
import type { Database } from '../../platform/database/connect';
import type { ModelRef } from '../../platform/storage-keys';

export async function noteFormerOwner(transaction: Database, model: ModelRef, formerId: string): Promise<void> {
  const { companyId: company_id, modelId: model_id } = model;
  await transaction.updateTable('former_owners').set({ company_id }).where('model_id', '=', model_id).execute();
  await transaction.insertInto('former_owners').values({ former_id: formerId, model_id, company_id }).execute();
}

export async function formerOwnersOf(database: Database, modelId: string): Promise<string[]> {
  const rows = await database.selectFrom('former_owners').select('former_id').where('model_id', '=', modelId).execute();
  return rows.map(({ former_id }) => former_id);
}

/** Whether an address that names this company is one of the model's. */
export async function isOrWasOwner(database: Database, companyId: string, model: ModelRef): Promise<boolean> {
  return companyId === model.companyId || (await formerOwnersOf(database, model.modelId)).includes(companyId);
}

/** The company that has the models of a deleted one, if they were moved. */
export async function successorOf(database: Database, formerId: string): Promise<string | undefined> {
  const rows = database.selectFrom('former_owners').select('company_id').where('former_id', '=', formerId);
  return (await rows.limit(1).executeTakeFirst())?.company_id;
}
