import type { Kysely } from 'kysely';
import { optional, schemaOf } from '../schema';

export async function up(database: Kysely<unknown>): Promise<void> {
  await schemaOf(database).addColumns('staged_files', { upload_id: ['text', optional] });
}
