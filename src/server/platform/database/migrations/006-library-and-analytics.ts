import { sql, SqliteIntrospector, type Kysely } from 'kysely';
import { childOf, optional, required, schemaOf } from '../schema';

/**
 * A trigram index that triggers keep. It has keys of its own, because VACUUM may renumber the rows of `models`.
 * Two spaces follow each text, so that every letter begins a trigram and a shorter word is found as a prefix.
 */
const FOR_SQLITE = [
  // With what the filters read, a search never opens a row that it will not show.
  'drop index models_by_company_id',
  `create index models_by_company_id on models
    (company_id, created_at, id, deleted_at, search_text, categories, colours, release_id, audit_warnings)`,
  'create table model_keys (key integer primary key, model_id text not null unique)',
  `create virtual table model_search using fts5(text, content = '', contentless_delete = 1, tokenize = 'trigram case_sensitive 1')`,
  'create virtual table model_trigrams using fts5vocab(model_search, instance)',
  'insert into model_keys (model_id) select id from models',
  `insert into model_search (rowid, text) select key, search_text || '  ' from model_keys join models on id = model_id`,
  `create trigger model_added after insert on models begin
    insert into model_keys (model_id) values (new.id);
    insert into model_search (rowid, text) select key, new.search_text || '  ' from model_keys where model_id = new.id;
  end`,
  `create trigger model_renamed after update of search_text on models when new.search_text <> old.search_text begin
    update model_search set text = new.search_text || '  ' where rowid = (select key from model_keys where model_id = new.id);
  end`,
  `create trigger model_removed after delete on models begin
    delete from model_search where rowid = (select key from model_keys where model_id = old.id);
    delete from model_keys where model_id = old.id;
  end`,
];

/** Where the server lacks pg_trgm, or the role may not add it, search gives the same results by scanning. */
const FOR_POSTGRES = [
  `do $$ begin
    create extension if not exists pg_trgm;
    create index model_search on models using gin (search_text gin_trgm_ops);
  exception when insufficient_privilege or undefined_file or undefined_object or feature_not_supported then null;
  end $$`,
];

export async function up(database: Kysely<unknown>): Promise<void> {
  const isSqlite = database.introspection instanceof SqliteIntrospector;

  await schemaOf(database).addColumns('models', {
    deleted_at: ['bigint', optional],
    deleted_release_id: ['text', optional],
  });
  const statements = [
    'create index models_deleted on models (deleted_at) where deleted_at is not null',
    'create index models_changed on models (company_id, updated_at, id)',
    ...(isSqlite ? FOR_SQLITE : FOR_POSTGRES),
  ];
  for (const statement of statements) await sql.raw(statement).execute(database);

  await database.schema
    .createTable('event_counts')
    .addColumn('company_id', 'text', childOf('companies.id'))
    .addColumn('series', 'text', required)
    .addColumn('span', 'integer', required)
    .addColumn('start', 'integer', required)
    .addColumn('label', 'text', required)
    .addColumn('views', 'integer', required)
    .addColumn('ar_views', 'integer', required)
    .addColumn('collections', 'integer', required)
    .addPrimaryKeyConstraint('event_counts_key', ['company_id', 'series', 'span', 'start', 'label'])
    .modifyEnd(sql.raw(isSqlite ? 'without rowid' : ''))
    .execute();
}
