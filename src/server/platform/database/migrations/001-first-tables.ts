import type { Kysely } from 'kysely';
import { childOf, key, optional, schemaOf, unique, type Columns } from '../schema';

export async function up(database: Kysely<unknown>): Promise<void> {
  const { table, index } = schemaOf(database);

  await table('secrets', { name: ['text', key], value: ['text'] });

  await table('pool_users', {
    sub: ['text', key],
    email: ['text', unique],
    name: ['text'],
    salt: ['text'],
    verifier: ['text'],
    confirmed: ['integer'],
    failures: ['integer'],
    locked_until: ['bigint'],
    created_at: ['bigint'],
  });
  const user: Columns = { sub: ['text', childOf('pool_users.sub')] };
  const expiring: Columns = { expires_at: ['bigint'] };
  await table('pool_codes', { ...user, purpose: ['text'], code_hash: ['text'], attempts: ['integer'], ...expiring }, [
    'sub',
    'purpose',
  ]);
  await table('pool_challenges', { id: ['text', key], state: ['text'], ...expiring });
  await table('pool_sessions', {
    id: ['text', key],
    ...user,
    token_hash: ['text', unique],
    created_at: ['bigint'],
    ...expiring,
  });
  await index('pool_sessions', 'sub');

  await table('companies', {
    id: ['text', key],
    name: ['text'],
    plan: ['text'],
    profile: ['text'],
    storage_bytes: ['bigint'],
    model_count: ['integer'],
    created_at: ['bigint'],
  });
  const ofCompany: Columns = { company_id: ['text', childOf('companies.id')], created_at: ['bigint'] };
  await table('members', { sub: ['text', key], ...ofCompany, email: ['text'], name: ['text'], role: ['text'] });
  await index('members', 'company_id');
  await table('preferences', { sub: ['text'], key: ['text'], value: ['text'] }, ['sub', 'key']);

  await table('staged_files', { id: ['text', key], ...ofCompany, model_id: ['text'], path: ['text'] });
  await index('staged_files', 'model_id');
  await table('models', {
    id: ['text', key],
    ...ofCompany,
    name: ['text'],
    search_text: ['text'],
    categories: ['text'],
    colours: ['text'],
    upload: ['text'],
    uploaded_bytes: ['bigint'],
    source: ['text', optional],
    document: ['text'],
    revision: ['integer'],
    release_id: ['text', optional],
    updated_at: ['bigint'],
    updated_by: ['text'],
  });
  await index('models', 'company_id', 'created_at', 'id');
  await table('releases', {
    id: ['text', key],
    model_id: ['text', childOf('models.id')],
    revision: ['integer'],
    document: ['text'],
    manifest: ['text'],
    created_at: ['bigint'],
  });
  await index('releases', 'model_id', 'created_at');

  // A job outlives its model, so that a refused upload can still say why.
  await table('jobs', {
    id: ['text', key],
    ...ofCompany,
    model_id: ['text'],
    kind: ['text'],
    payload: ['text'],
    state: ['text'],
    attempts: ['integer'],
    leased_until: ['bigint'],
    step: ['text'],
    progress: ['double precision'],
    error: ['text', optional],
    warnings: ['text'],
  });
  await index('jobs', 'state', 'created_at');
  await index('jobs', 'model_id');
}
