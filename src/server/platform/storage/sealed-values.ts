// Where the database holds sealed values.
import { randomBytes } from 'node:crypto';
import { sql, type RawBuilder } from 'kysely';
import { rowsOf, tablesOf, untyped, type Row } from '../database/catalogue';
import type { Database } from '../database/connect';
import { SEALED_SECRETS } from '../database/secrets';
import type { StoredBy } from '../features';

export interface SealedColumn {
  table: string;
  column: string;
  /** A value's purpose is this word and the row's value in that column. */
  purpose: [word: string, owner: string];
  where?: RawBuilder<boolean>;
  /** What takes the place of a value whose key is lost. Without it, the row goes. */
  whenLost?(seal: (text: string) => string): Row;
}

const OWN: SealedColumn[] = [
  { table: 'secrets', column: 'value', purpose: ['secret', 'name'], where: sql`name in (${sql.join(SEALED_SECRETS)})` },
  { table: 'pool_keys', column: 'sealed_pem', purpose: ['signing-key', 'id'] },
  {
    table: 'pool_users',
    column: 'sealed_verifier',
    purpose: ['verifier', 'sub'],
    whenLost: (seal) => ({ sealed_verifier: seal(randomBytes(32).toString('hex')) }),
  },
  { table: 'pool_authenticators', column: 'sealed_secret', purpose: ['authenticator', 'sub'] },
  {
    table: 'pool_authenticators',
    column: 'sealed_offer',
    purpose: ['authenticator', 'sub'],
    whenLost: () => ({ sealed_offer: null }),
  },
];

export const sealedColumnsOf = (stored: readonly StoredBy[]): SealedColumn[] => [
  ...OWN,
  ...stored.flatMap(({ sealed = [] }) => sealed),
];

export interface StoredValue {
  purpose: string;
  value: string;
  replace(value: string): Promise<void>;
  forget(seal: (text: string) => string): Promise<void>;
}

/** Every value that is sealed, or is to be. One that changes after it was read is not replaced. */
export async function* sealedValues(database: Database, stored: readonly StoredBy[]): AsyncIterable<StoredValue> {
  const tables = await tablesOf(database);
  for (const { table: name, column, purpose, where, whenLost } of sealedColumnsOf(stored)) {
    const table = tables.find((each) => each.name === name && each.columns.includes(column));
    if (!table) continue;
    const [word, owner] = purpose;
    const update = untyped(database).updateTable(name);
    for await (const page of rowsOf(database, table, where)) {
      for (const row of page.filter((each) => each[column] !== null)) {
        const same = [...table.primaryKey, column].map((each) => sql`${sql.ref(each)} = ${row[each]}`);
        const unchanged = sql<boolean>`${sql.join(same, sql` and `)}`;
        yield {
          purpose: `${word}:${String(row[owner])}`,
          value: String(row[column]),
          replace: async (value) => void (await update.set(column, value).where(unchanged).execute()),
          async forget(seal) {
            if (whenLost) await update.set(whenLost(seal)).where(unchanged).execute();
            else await untyped(database).deleteFrom(name).where(unchanged).execute();
          },
        };
      }
    }
  }
}
