import type { Kysely } from 'kysely';
import { childOf, key, optional, schemaOf, startingAt, type Columns } from '../schema';

export async function up(database: Kysely<unknown>): Promise<void> {
  const { table, addColumns, index } = schemaOf(database);

  await table('theme_fields', { company_id: ['text', childOf('companies.id')], name: ['text'], value: ['text'] }, [
    'company_id',
    'name',
  ]);

  await addColumns('releases', { published_by: ['text', startingAt('')], withdrawn: ['integer', startingAt(0)] });
  await addColumns('models', { build_stamp: ['text', optional], audited_at: ['bigint', startingAt(0)] });

  const ofModel: Columns = { model_id: ['text', childOf('models.id')], created_at: ['bigint'] };
  await table('builds', { ...ofModel, stamp: ['text'], manifest: ['text'], findings: ['text'] }, ['model_id', 'stamp']);
  await table('review_links', {
    token: ['text', key],
    ...ofModel,
    stamp: ['text', optional],
    created_by: ['text'],
    expires_at: ['bigint'],
  });
  await index('review_links', 'model_id');
}
