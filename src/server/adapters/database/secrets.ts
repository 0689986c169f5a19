import type { Database } from './connect';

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
