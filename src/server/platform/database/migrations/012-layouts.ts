import type { Kysely } from 'kysely';
import { childOf, key, schemaOf } from '../schema';

export async function up(database: Kysely<unknown>): Promise<void> {
  await schemaOf(database).table('layouts', {
    id: ['text', key],
    company_id: ['text', childOf('companies.id')],
    sub: ['text'],
    name: ['text'],
    folded_name: ['text'],
    shared: ['integer'],
    layout: ['text'],
    created_at: ['bigint'],
  });
  await database.schema
    .createIndex('layouts_by_name')
    .on('layouts')
    .columns(['company_id', 'sub', 'folded_name'])
    .unique()
    .execute();
}
