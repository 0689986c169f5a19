import type { Kysely } from 'kysely';
import { schemaOf, startingAt } from '../schema';

export async function up(database: Kysely<unknown>): Promise<void> {
  await schemaOf(database).addColumns('models', { audit_warnings: ['integer', startingAt(0)] });
}
