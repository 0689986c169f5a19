import type { Kysely } from 'kysely';
import { optional, schemaOf, startingAt } from '../../../../server/platform/database/schema';

export async function up(database: Kysely<unknown>): Promise<void> {
  await schemaOf(database).addColumns('shopify_stores', {
    alias: ['text', optional],
    checked_at: ['bigint', startingAt(0)],
  });
}
