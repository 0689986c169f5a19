import type { Kysely } from 'kysely';
import { optional, schemaOf } from '../../../../server/platform/database/schema';

export async function up(database: Kysely<unknown>): Promise<void> {
  await schemaOf(database).addColumns('generations', { published: ['integer', optional] });
}
