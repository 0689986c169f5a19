import { sql, type Kysely } from 'kysely';
import { optional, schemaOf } from '../schema';

export async function up(database: Kysely<unknown>): Promise<void> {
  await schemaOf(database).addColumns('releases', { left_out: ['text', optional] });
  await sql`create index releases_left_out on releases (id) where left_out is not null`.execute(database);
}
