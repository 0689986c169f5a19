import { z } from 'zod';
import { languageSchema, type Language } from '../../../contracts/language';
import type { Database } from '../../platform/database/connect';
import { fromJson } from '../../platform/database/json';

/** The language that a user chose in the workbench, if they ever did. */
export async function languageOf(database: Database, sub: string): Promise<Language | undefined> {
  const row = await database
    .selectFrom('preferences')
    .select('value')
    .where('sub', '=', sub)
    .where('key', '=', 'language')
    .executeTakeFirst();
  return row && languageSchema.safeParse(fromJson(row, 'value', z.unknown())).data;
}
