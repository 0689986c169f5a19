import type { z } from 'zod';
import { filterSchema, searchModels } from '../../../contracts/api/library';
import { matching } from '../../../server/domain/library/matching';
import type { Database } from '../../../server/platform/database/connect';

export interface ParsedTarget {
  models?: string[];
  filter?: z.output<typeof filterSchema>;
}

/** A query for the company's models among `models`, or those that `filter` finds, in the library's order. */
export async function targeted(database: Database, companyId: string, { models, filter }: ParsedTarget) {
  const found = await matching(database, companyId, { ...searchModels.query.parse({}), ...filter });
  const chosen = models ? found.models.where('models.id', 'in', models) : found.models;
  // Wrapped, because Kysely refuses to have a query builder awaited.
  return { query: chosen.orderBy('models.created_at', 'desc').orderBy('models.id', 'desc') };
}
