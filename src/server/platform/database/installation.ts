// What the database records about the installation as a whole.
import type { Database } from './connect';

type Fact =
  /** The id that the file store carries too. */
  | 'store-id'
  /** The store's last known location. Set once the store holds the id. */
  | 'store-place'
  /** Set while the database file may still contain deleted data. Each deletion writes a new value. */
  | 'unerased'
  /** The outside plugins whose rules block Publish: each one's id, by its folder's name. */
  | 'blocking-plugins';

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
