// What a spreadsheet last said of a product, to tell a change in it from one that a person made.
import { lockCompany } from '../../../server/domain/companies/quota';
import { modelMessages } from '../../../server/domain/models/messages';
import type { Upload } from '../../../server/domain/models/records';
import { findStoredModel } from '../../../server/domain/models/queries';
import { countUploads, uploadIn } from '../../../server/domain/models/upload-files';
import type { Database } from '../../../server/platform/database/connect';
import { HttpError } from '../../../server/platform/errors/http-error';
import type { ProductFacts } from '../contract/review';
import { findGeneration } from './generations';

interface Imported {
  /** Of the order. */
  reference: string;
  facts: ProductFacts;
  /** Holds until that order is done. */
  before?: ProductFacts;
}

declare module '../../../server/domain/models/records' {
  interface Upload {
    imported?: Imported;
  }
}

export async function lastImport(
  database: Database,
  companyId: string,
  { imported }: Upload,
): Promise<ProductFacts | undefined> {
  if (!imported) return undefined;
  const generation = await findGeneration(database, companyId, imported.reference);
  return generation && generation.state !== 'done' ? imported.before : imported.facts;
}

export function storeImport(
  database: Database,
  companyId: string,
  reference: string,
  facts: ProductFacts,
): Promise<void> {
  return database.transaction().execute(async (transaction) => {
    await lockCompany(transaction, companyId);
    const generation = await findGeneration(transaction, companyId, reference);
    const model = generation && { companyId, modelId: generation.modelId };
    const row = model && (await findStoredModel(transaction, model));
    if (!row) throw new HttpError(404, modelMessages.notFound());
    const { imported } = uploadIn(row);
    const before =
      imported?.reference === reference ? imported.before : await lastImport(transaction, companyId, uploadIn(row));
    await countUploads(transaction, model, {
      change: (upload) => ({ ...upload, imported: { reference, facts, before } }),
      force: true,
    });
  });
}
