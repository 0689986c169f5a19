import { sql, SqliteIntrospector, type Kysely } from 'kysely';
import { optional, schemaOf } from '../schema';

export async function up(database: Kysely<unknown>): Promise<void> {
  const isSqlite = database.introspection instanceof SqliteIntrospector;
  const format = `substr(source, ${isSqlite ? 'instr' : 'strpos'}(source, '"format":"') + 10, 3)`;
  await schemaOf(database).addColumns('models', { released_revision: ['integer', optional] });
  const statements = [
    `update models set released_revision =
      (select revision from releases where id = coalesce(models.release_id, models.deleted_release_id))`,
    `create index models_by_format on models (company_id, (${format}), created_at, id)`,
    'create index models_with_changes on models (company_id, created_at, id) where released_revision <> revision',
    'create index models_with_warnings on models (company_id, created_at, id) where audit_warnings > 0',
  ];
  for (const statement of statements) await sql.raw(statement).execute(database);
}
