import { sql } from 'kysely';
import { expect, it, onTestFinished } from 'vitest';
import { findLive } from '../../src/server/lookup/product-keys';
import { emptyDatabase } from '../support/empty-database';

const MIGRATIONS = Object.entries(
  import.meta.glob('../../src/server/adapters/database/migrations/*.ts', { eager: true }),
);

it('finds the models that were published before there was a lookup', async () => {
  const { database, drop } = await emptyDatabase({ embedded: true, migrated: false });
  onTestFinished(drop);
  const at = MIGRATIONS.findIndex(([path]) => path.includes('010-'));
  for (const [, { up }] of MIGRATIONS.slice(0, at)) await up(database);

  /** Whatever else a table requires is zero. */
  async function insert(table, values) {
    const { rows } =
      await sql`select name from pragma_table_info(${table}) where "notnull" and dflt_value is null`.execute(database);
    await database
      .insertInto(table)
      .values({ ...Object.fromEntries(rows.map(({ name }) => [name, 0])), ...values })
      .execute();
  }
  await insert('companies', { id: 'shop' });
  // More than are read at once.
  for (let count = 0; count < 210; count++) {
    const id = `model-${count}`;
    const slices = { details: { value: { productUrl: `https://shop.example/?p=${count}` } } };
    const variants = [{ index: 0 }, { index: 2, sku: `Halı-${count}` }, { index: 3, sku: `halı-${count}` }];
    await insert('models', { id, company_id: 'shop', release_id: count ? id : null });
    await insert('releases', { id, model_id: id, manifest: JSON.stringify({ slices, variants }) });
  }
  await MIGRATIONS[at][1].up(database);

  const wanted = [
    { sku: 'halı-99' },
    { sku: 'none', url: 'https://shop.example?p=20' },
    { sku: 'halı-0' },
    { url: 'https://shop.example' },
  ];
  expect(await Promise.all(wanted.map((each) => findLive(database, 'shop', each)))).toEqual([
    { model: 'model-99', variant: 2 },
    { model: 'model-20', variant: null },
    undefined,
    undefined,
  ]);
});
