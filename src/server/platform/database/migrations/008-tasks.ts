import type { Kysely } from 'kysely';
import { childOf, key, optional, schemaOf, startingAt } from '../schema';

export async function up(database: Kysely<unknown>): Promise<void> {
  const { table, addColumns, index } = schemaOf(database);

  await addColumns('jobs', { holder: ['text', optional], started_at: ['bigint', startingAt(0)] });
  await database.schema.createIndex('jobs_by_turn').on('jobs').columns(['company_id', 'started_at']).execute();
  await table('file_collections', { company_id: ['text', childOf('companies.id')], collected_at: ['bigint'] }, [
    'company_id',
  ]);

  await table('tasks', {
    id: ['text', key],
    company_id: ['text', childOf('companies.id')],
    kind: ['text'],
    key: ['text', optional],
    payload: ['text'],
    state: ['text'],
    run_at: ['bigint'],
    job_id: ['text', optional],
    asked_for: ['bigint', optional],
    attempts: ['integer'],
    holder: ['text', optional],
    leased_until: ['bigint'],
    error: ['text', optional],
    created_at: ['bigint'],
  });
  await index('tasks', 'state', 'run_at');
  await database.schema
    .createIndex('tasks_by_key')
    .on('tasks')
    .columns(['company_id', 'kind', 'key'])
    .unique()
    .execute();
}
