// What the database records about the installation as a whole.
import type { Database } from './connect';

type Fact =
  /** The id that the file store carries too. */
  | 'store-id'
  /** Where that store was last found. Set once it carries the id. */
  | 'store-place'
  /** Set, to a new value each time, while the database's file may hold what was deleted. */
  | 'unerased';

declare module './tables' {
  interface Tables {
    installation: { name: Fact; value: string };
  }
}

export async function readFact(database: Database, name: Fact): Promise<string | undefined> {
  const row = await database.selectFrom('installation').select('value').where('name', '=', name).executeTakeFirst();
  return row?.value;
}

export async function writeFact(database: Database, name: Fact, value: string): Promise<void> {
  await database
    .insertInto('installation')
    .values({ name, value })
    .onConflict((conflict) => conflict.column('name').doUpdateSet({ value }))
    .execute();
}
