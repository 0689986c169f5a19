// What earlier releases stored about live models.
import { expect, it, onTestFinished } from 'vitest';
import { findLive } from '../../../src/server/domain/lookup/product-keys';
import { claimId } from '../../../src/server/domain/models/used-ids';
import { readRelease } from '../../../src/server/domain/publishing/live';
import { isWithdrawn } from '../../../src/server/domain/publishing/turns';
import { STORED } from '../../../src/server/features';
import { migrate } from '../../../src/server/platform/database/migrate';
import { contentHash } from '../../../src/server/platform/storage-keys';
import { emptyDatabase } from '../../support/empty-database';

async function databaseAt(migration) {
  const { database, drop } = await emptyDatabase({ migrated: false });
  onTestFinished(drop);
  await migrate(database, STORED, (name) => name <= migration);
  const tables = await database.introspection.getTables();

  /** Whatever else a table requires is zero. */
  async function insert(table, values) {
    const required = tables
      .find(({ name }) => name === table)
      .columns.filter((column) => !column.isNullable && !column.hasDefaultValue);
    await database
      .insertInto(table)
      .values({ ...Object.fromEntries(required.map(({ name }) => [name, 0])), ...values })
      .execute();
  }

  /** Each release is its revision, the variants of its document, and those of its manifest. */
  async function addModel(id, draft, releases, { live = true, slices = {} } = {}) {
    const documentOf = (variants) => JSON.stringify({ format: 1, slices: {}, variants });
    const release_id = live ? `${id} ${releases.length - 1}` : null;
    await insert('models', { id, company_id: 'shop', release_id, document: documentOf(draft) });
    for (const [at, [revision, saved, variants]] of releases.entries()) {
      const manifest = JSON.stringify({ slices, variants });
      await insert('releases', {
        id: `${id} ${at}`,
        model_id: id,
        created_at: at,
        revision,
        document: documentOf(saved),
        manifest,
      });
    }
  }
  await insert('companies', { id: 'shop' });
  return { database, insert, addModel };
}

const variant = (index, sku = '') => ({ index, sku, slices: {} });

it('finds the models that were published before there was a lookup', async () => {
  const { database, addModel } = await databaseAt('009-generations');
  // More than are read at once.
  for (let count = 0; count < 210; count++) {
    const slices = { details: { value: { productUrl: `https://shop.example/?p=${count}` } } };
    const variants = [variant(0), variant(2, `Halı-${count}`), variant(3, `halı-${count}`)];
    await addModel(`model-${count}`, variants, [[1, variants, variants]], { live: count > 0, slices });
  }
  await migrate(database, STORED);

  const wanted = [
    { sku: 'HALI-99' },
    { url: 'https://shop.example?p=20' },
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

it('keeps what was held back, deleted or unpublished, and a store’s links', async () => {
  const { database, insert, addModel } = await databaseAt('015-authenticators');
  const [first, second, third] = [0, 1, 2].map((index) => variant(index));
  const all = [first, second, third];
  const edited = [first, { ...second, slices: { lighting: {} } }, third];
  await addModel('never live', all, [[1, all, [first]]]);
  await addModel('edited', edited, [
    [1, all, all],
    [1, edited, all],
  ]);
  await addModel(
    'shrunk',
    [first],
    [
      [1, all, all],
      [2, [first], [first]],
    ],
  );
  await addModel('unpublished', all, [[1, all, all]], { live: false });
  await addModel('draft', all, [], { live: false });

  const url = 'https://shop.example/products/halı';
  const listing = JSON.stringify({ variants: [{ sku: 'KİLİM-02' }] });
  await insert('shopify_products', {
    company_id: 'shop',
    product_id: 7,
    listing,
    plan: JSON.stringify({ link: { url } }),
  });
  for (const key of [
    `sku:${contentHash('KİLİM-02'.toLowerCase())}`,
    `url:${contentHash('shop.example/products/halı')}`,
  ])
    await insert('product_keys', { company_id: 'shop', key, source: 'store:7', query: '', model_id: 'shrunk' });
  await migrate(database, STORED);

  const rows = await database
    .selectFrom('models')
    .leftJoin('releases', 'releases.id', 'release_id')
    .selectAll('models')
    .select('held_back')
    .execute();
  expect(
    Object.fromEntries(
      rows.map((row) => [row.id, [row.held_back, JSON.parse(row.document).retired, isWithdrawn(row)]]),
    ),
  ).toEqual({
    'never live': ['[1,2]', undefined, false],
    edited: ['[1]', undefined, false],
    shrunk: ['[]', [1, 2], false],
    unpublished: [null, undefined, true],
    draft: [null, undefined, false],
  });
  expect((await readRelease(database, 'edited', 'edited 0')).document).toMatchObject({
    format: 1,
    variants: [{ index: 0 }, { index: 1 }, { index: 2 }],
  });
  expect(
    await Promise.all([{ sku: 'kilim-02' }, { url }].map((each) => findLive(database, 'shop', each))),
  ).toMatchObject(Array(2).fill({ model: 'shrunk' }));
  expect([await claimId(database, 'draft'), await claimId(database, 'new')]).toEqual([false, true]);
});
