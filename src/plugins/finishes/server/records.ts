import type { Database } from '../../../server/platform/database/connect';
import { fromJson } from '../../../server/platform/database/json';
import type { Finish } from '../contract/finish';

export const FILE_AREA = 'finishes';

export const finishFolder = (companyId: string, finishId: string): string => `${FILE_AREA}/${companyId}/${finishId}`;

export async function finishesOf(database: Database, companyId: string): Promise<Finish[]> {
  const rows = await database
    .selectFrom('finishes')
    .select('finish')
    .where('company_id', '=', companyId)
    .orderBy('created_at')
    .execute();
  return rows.map((row) => fromJson(row, 'finish'));
}
