import { sql, type Kysely } from 'kysely';
import type { Release } from '../../../../contracts/release';
import { keysOf } from '../product-keys';
import { childOf, optional, schemaOf, startingAt, type Columns } from '../schema';

interface Live {
  id: string;
  company_id: string;
  manifest: string;
}

async function keyLiveModels(database: Kysely<unknown>): Promise<void> {
  for (let after: string | undefined = ''; after !== undefined;) {
    const { rows }: { rows: Live[] } = await sql<Live>`
      select models.id, models.company_id, manifest from models join releases on releases.id = models.release_id
      where models.id > ${after} order by models.id limit 200`.execute(database);
    for (const { id, company_id, manifest } of rows) {
      for (const { key, query, variant } of keysOf(JSON.parse(manifest) as Release))
        await sql`insert into product_keys (company_id, key, source, query, model_id, variant)
          values (${company_id}, ${key}, ${`release:${id}`}, ${query}, ${id}, ${variant}) on conflict do nothing`.execute(
          database,
        );
    }
    after = rows.at(-1)?.id;
  }
}

export async function up(database: Kysely<unknown>): Promise<void> {
  const { table, index } = schemaOf(database);
  const ofCompany: Columns = { company_id: ['text', childOf('companies.id')] };

  await table(
    'product_keys',
    {
      ...ofCompany,
      key: ['text'],
      source: ['text'],
      query: ['text'],
      model_id: ['text', childOf('models.id')],
      variant: ['integer', optional],
    },
    ['company_id', 'key', 'source'],
  );
  await index('product_keys', 'source', 'company_id');
  await index('product_keys', 'model_id');
  await keyLiveModels(database);

  await table(
    'shopify_stores',
    {
      ...ofCompany,
      shop: ['text', startingAt('')],
      settings: ['text', startingAt('{}')],
      connection: ['text', optional],
      connected_shop: ['text', (column) => column.unique()],
      sealed_secret: ['text', optional],
      sealed_tokens: ['text', optional],
      renewing_until: ['bigint', startingAt(0)],
      webhooks: ['integer', startingAt(0)],
      sync_id: ['text', startingAt('')],
      reading: ['text', optional],
      read_at: ['bigint', startingAt(0)],
      previewed: ['integer', startingAt(0)],
      synced_at: ['bigint', optional],
      synced_by: ['text', optional],
      failure: ['text', optional],
    },
    ['company_id'],
  );
  await index('shopify_stores', 'shop');

  await table(
    'shopify_products',
    {
      ...ofCompany,
      product_id: ['bigint'],
      sync_id: ['text'],
      title: ['text'],
      search_text: ['text'],
      listing: ['text'],
      link: ['text', optional],
      model_id: ['text', optional],
      link_stamp: ['text', optional],
      made: ['text', optional],
      making: ['text', optional],
      failed_stamp: ['text', optional],
      plan: ['text'],
      action: ['text'],
      credits: ['integer'],
      state: ['text'],
      notes: ['text', optional],
    },
    ['company_id', 'product_id'],
  );
  await index('shopify_products', 'company_id', 'state', 'action', 'product_id');
  await index('shopify_products', 'model_id');

  await table(
    'shopify_media',
    {
      ...ofCompany,
      product_id: ['bigint'],
      wanted: ['integer'],
      state: ['text'],
      files: ['text', startingAt('[]')],
      failure: ['text', optional],
    },
    ['company_id', 'product_id'],
  );

  await table('shopify_deliveries', { ...ofCompany, id: ['text'], created_at: ['bigint'] }, ['company_id', 'id']);
}
