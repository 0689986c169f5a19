import type { Database } from '../../../../server/platform/database/connect';

export async function pushedPaths(
  database: Database,
  companyId: string,
  collection?: string,
): Promise<Map<string, string>> {
  const all = database.selectFrom('pushed_models').select(['model_id', 'path']).where('company_id', '=', companyId);
  const rows = await (collection ? all.where('collection', '=', collection) : all).execute();
  return new Map(rows.map(({ model_id, path }) => [model_id, path]));
}
