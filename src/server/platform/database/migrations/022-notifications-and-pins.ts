import { sql, type Kysely } from 'kysely';
import { childOf, key, optional, schemaOf } from '../schema';

export async function up(database: Kysely<unknown>): Promise<void> {
  const { table, index, addColumns } = schemaOf(database);
  await addColumns('jobs', { actor: ['text', optional] });

  await table('notifications', {
    id: ['text', key],
    company_id: ['text', childOf('companies.id')],
    sub: ['text', (column) => column.references('members.sub').onDelete('cascade')],
    scope: ['text'],
    model_id: ['text', (column) => column.references('models.id').onDelete('cascade')],
    content: ['text'],
    created_at: ['bigint'],
  });
  await index('notifications', 'company_id', 'created_at');
  await index('notifications', 'model_id');

  await table(
    'pinned_revisions',
    {
      model_id: ['text', childOf('models.id')],
      name: ['text'],
      revision: ['integer'],
      document: ['text'],
      source: ['text', optional],
    },
    ['model_id', 'name'],
  );
  await sql`insert into pinned_revisions (model_id, name, revision, document)
    select model_id, 'release:' || id, revision, document from releases`.execute(database);
  await database.schema.alterTable('releases').dropColumn('document').execute();
}
