import { LARGE_FILE_BYTES, SMALL_FILE_BYTES } from '../../../contracts/files';
import type { Backend } from '../../platform/backend';

/** The largest file of a model that a company may upload, inside a zip too. */
export async function fileLimitOf(
  { database, settings }: Pick<Backend, 'database' | 'settings'>,
  companyId: string,
): Promise<number> {
  if (settings.PLINTH_MAX_FILE_BYTES) return settings.PLINTH_MAX_FILE_BYTES;
  const { plan, paid_plan: paid } = await database
    .selectFrom('companies')
    .select(['plan', 'paid_plan'])
    .where('id', '=', companyId)
    .executeTakeFirstOrThrow();
  return [plan, paid ?? plan].every((each) => each === 'BASIC') ? SMALL_FILE_BYTES : LARGE_FILE_BYTES;
}
