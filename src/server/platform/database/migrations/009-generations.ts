import type { Kysely } from 'kysely';
import { childOf, optional, schemaOf } from '../schema';

export async function up(database: Kysely<unknown>): Promise<void> {
  const { table, index } = schemaOf(database);
  await table(
    'generations',
    {
      company_id: ['text', childOf('companies.id')],
      reference: ['text'],
      model_id: ['text'],
      state: ['text'],
      job_id: ['text', optional],
      provider_task: ['text', optional],
      error: ['text', optional],
      warnings: ['text'],
      credits: ['integer'],
      created_at: ['bigint'],
    },
    ['company_id', 'reference'],
  );
  await index('generations', 'model_id');
}
