import type { Kysely } from 'kysely';
import { optional, schemaOf, startingAt } from '../../../../server/platform/database/schema';

export async function up(database: Kysely<unknown>): Promise<void> {
  await schemaOf(database).addColumns('webhooks', {
    gone_at: ['bigint', optional],
    quiet_until: ['bigint', startingAt(0)],
  });
}
