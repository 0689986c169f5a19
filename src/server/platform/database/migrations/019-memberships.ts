import { sql, type Kysely } from 'kysely';
import { childOf, key, schemaOf } from '../schema';

export async function up(database: Kysely<unknown>): Promise<void> {
  const { table, index } = schemaOf(database);
  await table('removals', { sub: ['text', key], company_id: ['text', childOf('companies.id')], email: ['text'] });
  await index('removals', 'email');
  await index('members', 'email');
  await table(
    'former_owners',
    { former_id: ['text'], model_id: ['text', childOf('models.id')], company_id: ['text', childOf('companies.id')] },
    ['former_id', 'model_id'],
  );
  await index('former_owners', 'model_id');
  await table('cognito_invitees', { sub: ['text', key], email: ['text'] });
  // Nothing says which of a Cognito pool's members came by a copied link, so all keep the address that they have.
  await sql`insert into cognito_invitees (sub, email)
    select sub, email from members where sub not in (select sub from pool_users)`.execute(database);
}
