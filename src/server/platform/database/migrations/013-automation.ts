import type { Kysely } from 'kysely';
import { childOf, key, optional, schemaOf, startingAt, unique, type Columns } from '../schema';

export async function up(database: Kysely<unknown>): Promise<void> {
  const { table, index } = schemaOf(database);
  const owned: Columns = { id: ['text', key], company_id: ['text', childOf('companies.id')], created_at: ['bigint'] };

  await table('macros', { ...owned, macro: ['text'], revision: ['integer'], updated_at: ['bigint'] });
  await table('batches', {
    ...owned,
    name: ['text'],
    plan: ['text'],
    dry_run: ['integer'],
    state: ['text'],
    continued: ['integer'],
    ignored: ['text'],
    created_by: ['text'],
  });
  await table(
    'batch_items',
    {
      batch_id: ['text', childOf('batches.id')],
      position: ['integer'],
      company_id: ['text', childOf('companies.id')],
      model_id: ['text', optional],
      name: ['text'],
      own: ['text', optional],
      state: ['text'],
      saved: ['integer', startingAt(0)],
      job_id: ['text', optional],
      changes: ['text', startingAt('[]')],
      outcomes: ['text', startingAt('[]')],
      error: ['text', optional],
    },
    ['batch_id', 'position'],
  );
  await index('batch_items', 'batch_id', 'state', 'position');
  await table('api_keys', {
    ...owned,
    name: ['text'],
    key_hash: ['text', unique],
    hint: ['text'],
    scopes: ['text'],
    created_by: ['text', childOf('members.sub')],
    expires_at: ['bigint', optional],
    used_at: ['bigint', optional],
  });
  await table('webhooks', { ...owned, url: ['text'], events: ['text'], sealed_secret: ['text'] });
  await table('webhook_deliveries', {
    ...owned,
    webhook_id: ['text', childOf('webhooks.id')],
    type: ['text'],
    data: ['text'],
    state: ['text'],
    attempts: ['integer'],
    status: ['integer', optional],
    error: ['text', optional],
    next_at: ['bigint', optional],
  });
  await index('webhook_deliveries', 'webhook_id', 'created_at');
  await table('pushed_models', {
    model_id: ['text', (column) => childOf('models.id')(column).primaryKey()],
    company_id: ['text', childOf('companies.id')],
    collection: ['text'],
    path: ['text'],
    fingerprint: ['text'],
    pushed_at: ['bigint'],
  });
  await index('pushed_models', 'company_id', 'collection');
  for (const name of ['macros', 'batches', 'api_keys', 'webhooks']) await index(name, 'company_id', 'created_at');
}
