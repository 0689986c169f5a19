import type { Kysely } from 'kysely';
import { childOf, optional, schemaOf, startingAt } from '../schema';

export async function up(database: Kysely<unknown>): Promise<void> {
  await schemaOf(database).table(
    'pool_authenticators',
    {
      sub: ['text', childOf('pool_users.sub')],
      sealed_offer: ['text', optional],
      sealed_secret: ['text', optional],
      enabled: ['integer', startingAt(0)],
      used_step: ['bigint', startingAt(0)],
    },
    ['sub'],
  );
}
