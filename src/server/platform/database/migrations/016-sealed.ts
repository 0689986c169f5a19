import { sql, type Kysely } from 'kysely';
import { key, schemaOf } from '../schema';

/** A migration has no key, so the start that follows it seals these columns. Renamed, no earlier version can fill them. */
export async function up(database: Kysely<unknown>): Promise<void> {
  const { table } = schemaOf(database);
  await database.schema.alterTable('pool_users').renameColumn('verifier', 'sealed_verifier').execute();
  await database.schema.alterTable('pool_keys').renameColumn('pem', 'sealed_pem').execute();
  await table('sealing_keys', { id: ['text', key] });
  await table('installation', { name: ['text', key], value: ['text'] });
  // A step of a sign-in holds a hash of the verifier, against which a password could be guessed.
  await sql`delete from pool_challenges`.execute(database);
}
