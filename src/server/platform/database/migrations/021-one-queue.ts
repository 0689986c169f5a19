import { sql, type Kysely } from 'kysely';
import { optional, schemaOf, startingAt } from '../schema';

const STATEMENTS = [
  // Tasks have no model, and SQLite cannot make a column optional.
  'drop index jobs_by_model_id',
  'alter table jobs drop column model_id',
  'alter table jobs add column model_id text',
  'update jobs set model_id = ordering_key',

  "update jobs set shown = 1 where kind in ('import', 'convert', 'generate', 'publish')",
  "update jobs set priority = 0 where kind = 'publish'",
  "update jobs set incidental = 1 where kind in ('build', 'draft-file')",
  "update jobs set incidental = 1, priority = 2 where kind in ('audit', 'tidy')",
  `insert into jobs (id, type, company_id, kind, key, payload, state, run_at, job_id, asked_for, attempts, leased_until,
      error, created_at, step, progress, warnings)
    select id, 'task', company_id, kind, key, payload, state, run_at, job_id, asked_for, attempts, 0,
      error, created_at, 'waiting', 0, '[]' from tasks`,
  'drop table tasks',
  "update jobs set state = 'queued', holder = null, leased_until = 0, step = 'waiting', progress = 0 where state = 'running'",

  'drop index jobs_by_turn',
  'create index jobs_by_turn on jobs (company_id, type, started_at)',
  'create index jobs_by_model_id on jobs (model_id)',
  "create index jobs_waiting on jobs (type, company_id, priority, run_at, created_at) where state = 'queued'",
  "create index jobs_in_order on jobs (ordering_key, company_id) where state in ('queued', 'running')",
  "create unique index jobs_running on jobs (ordering_key, company_id) where state = 'running'",
  'create unique index jobs_by_key on jobs (company_id, kind, key) where key is not null',
];

export async function up(database: Kysely<unknown>): Promise<void> {
  await schemaOf(database).addColumns('jobs', {
    type: ['text', startingAt('job')],
    ordering_key: ['text', optional],
    priority: ['integer', startingAt(1)],
    incidental: ['integer', startingAt(0)],
    shown: ['integer', startingAt(0)],
    makes: ['text', optional],
    run_at: ['bigint', startingAt(0)],
    key: ['text', optional],
    job_id: ['text', optional],
    asked_for: ['bigint', optional],
  });
  await sql`update jobs set ordering_key = model_id`.execute(database);
  for (const statement of STATEMENTS) await sql.raw(statement).execute(database);
}
