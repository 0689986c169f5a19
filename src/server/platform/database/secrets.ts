import type { Keyring } from '../secrets/keyring';
import type { Database } from './connect';

/** The rows of `secrets` that are sealed. The others grant no access. */
export const SEALED_SECRETS = ['file-grants', 'pool-pepper', 'pool-signing-key'] as const;

/** A value made once for an installation. Of two servers that start together, both end up with the same one. */
export async function keptSecret(
  database: Database,
  name: string,
  create: () => string | Promise<string>,
): Promise<string> {
  const stored = database.selectFrom('secrets').select('value').where('name', '=', name);
  if (!(await stored.executeTakeFirst())) {
    await database
      .insertInto('secrets')
      .values({ name, value: await create() })
      .onConflict((conflict) => conflict.doNothing())
      .execute();
  }
  return (await stored.executeTakeFirstOrThrow()).value;
}

/** `keptSecret` for a value that a copy of the database must not reveal. */
export async function sealedSecret(
  database: Database,
  keyring: Keyring,
  name: (typeof SEALED_SECRETS)[number],
  create: () => string,
): Promise<string> {
  const purpose = `secret:${name}`;
  return keyring.unseal(purpose, await keptSecret(database, name, () => keyring.seal(purpose, create())));
}
