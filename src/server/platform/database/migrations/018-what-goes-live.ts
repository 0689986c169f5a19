import { sql, type Kysely } from 'kysely';
import { compareStructural } from 'mobx';
import type { SceneDocument } from '../../../../contracts/document';
import type { Release, ReleaseVariant } from '../../../../contracts/release';
import { keysOf, releaseSource, skuKey, urlKey } from '../product-keys';
import { contentHash } from '../../storage-keys';
import { childOf, key, optional, schemaOf, startingAt, type Columns } from '../schema';

type Database = Kysely<unknown>;

interface ModelRow {
  id: string;
  company_id: string;
  document: string;
  live_id: string | null;
}

interface ReleaseRow {
  id: string;
  revision: number;
  document: string;
  manifest: string;
}

const PAGE = 200;

async function addSchema(database: Database): Promise<void> {
  const { table, addColumns } = schemaOf(database);
  await addColumns('companies', { turn: ['integer', startingAt(0)] });
  await addColumns('models', {
    published_turn: ['integer', startingAt(0)],
    withdrawn_turn: ['integer', startingAt(0)],
    uploads_due: ['bigint', optional],
    imported: ['text', optional],
    saved_by: ['text', optional],
    pushed_revision: ['integer', optional],
    push_waits: ['integer', startingAt(0)],
  });
  await addColumns('releases', { held_back: ['text', startingAt('[]')] });
  await addColumns('jobs', { cancelled: ['integer', startingAt(0)] });
  await addColumns('batch_items', { notes: ['text', startingAt('[]')] });
  await addColumns('pushed_models', { source: ['text', optional], new_variants: ['text', startingAt('[]')] });
  await table('used_ids', { hash: ['text', key] });

  const ofCompany: Columns = { company_id: ['text', childOf('companies.id')] };
  const ofFolder: Columns = { ...ofCompany, collection: ['text'] };
  await table('pushed_folders', { ...ofFolder, origin: ['text'] }, ['company_id', 'collection']);
  await table('pushed_deleted', { model_id: ['text', key], ...ofFolder, path: ['text'], fingerprint: ['text'] });
  await table('shopify_shelved', { ...ofCompany, shop: ['text'], product_id: ['bigint'], product: ['text'] }, [
    'company_id',
    'shop',
    'product_id',
  ]);
}

const STATEMENTS = [
  'create index models_with_uploads_due on models (uploads_due) where uploads_due is not null',
  'create index pushed_deleted_by_company_id on pushed_deleted (company_id, collection)',
  'update companies set turn = 1',
  'update models set saved_by = updated_by',
  // A model that has releases and none live was unpublished on purpose.
  `update models set withdrawn_turn = 1
    where release_id is null and deleted_release_id is null and id in (select model_id from releases)`,
  `update models set uploads_due = 0 where upload like '%"assets"%' or upload like '%"generated"%'`,
  `update models set imported = '{"unknown":true}' where id in (select model_id from pushed_models)`,
  `insert into pushed_deleted (model_id, company_id, collection, path, fingerprint)
    select model_id, models.company_id, collection, path, fingerprint
    from pushed_models join models on models.id = model_id where deleted_at is not null`,
];

async function* pagesOf<T extends { id: string }>(database: Database, query: string): AsyncGenerator<T[]> {
  for (let after = ''; ;) {
    const page = sql<T>`select * from (${sql.raw(query)}) as found where id > ${after} order by id limit ${PAGE}`;
    const { rows } = await page.execute(database);
    if (!rows.length) return;
    yield rows;
    after = rows.at(-1)!.id;
  }
}

/** Jobs outlive a model by a month, so they name the latest models that were deleted for good. */
async function noteUsedIds(database: Database): Promise<void> {
  const queries = [
    'select id from models',
    'select token as id from review_links',
    "select distinct model_id as id from jobs where state = 'done'",
  ];
  for (const query of queries) {
    for await (const page of pagesOf<{ id: string }>(database, query)) {
      const hashes = page.map(({ id }) => sql`(${contentHash(id)})`);
      await sql`insert into used_ids (hash) values ${sql.join(hashes)} on conflict do nothing`.execute(database);
    }
  }
}

const liveVariants = ({ manifest }: ReleaseRow): ReleaseVariant[] => (JSON.parse(manifest) as Release).variants;

/** A release that kept older variants took the revision of the one before, and holds those variants' files. */
function heldBackIn(release: ReleaseRow, previous: ReleaseRow | undefined): number[] {
  const { variants } = JSON.parse(release.document) as SceneDocument;
  const live = liveVariants(release);
  const partial = previous?.revision === release.revision ? previous : undefined;
  const before = partial ? (JSON.parse(partial.document) as SceneDocument).variants : [];
  const older = partial ? liveVariants(partial) : [];
  return variants.flatMap((variant) => {
    const isIt = ({ index }: { index: number }): boolean => index === variant.index;
    const now = live.find(isIt);
    const old = older.find(isIt);
    const wasKept =
      old && compareStructural({ ...now, slices: { ...now?.slices, ...old.slices } }, { ...old, slices: now?.slices });
    return !now || (wasKept && !compareStructural(variant, before.find(isIt))) ? variant.index : [];
  });
}

/** Notes the variants that were deleted or held back, and keys the live SKUs by the new rule for letter case. */
async function readReleases(database: Database, model: ModelRow): Promise<void> {
  const { rows } = await sql<ReleaseRow>`select id, revision, document, manifest from releases
    where model_id = ${model.id} order by created_at`.execute(database);
  const document = JSON.parse(model.document) as SceneDocument;
  const published = new Set(rows.flatMap(liveVariants).map(({ index }) => index));
  const retired = [...published].filter((index) => !document.variants.some((variant) => variant.index === index));
  if (retired.length)
    await sql`update models set document = ${JSON.stringify({ ...document, retired })} where id = ${model.id}`.execute(
      database,
    );

  for (const [at, release] of rows.entries()) {
    const heldBack = heldBackIn(release, rows[at - 1]);
    if (!heldBack.length) continue;
    await sql`update releases set held_back = ${JSON.stringify(heldBack)} where id = ${release.id}`.execute(database);
    if (release.id === model.live_id)
      await sql`update models set released_revision = -1 where id = ${model.id}`.execute(database);
  }

  const { rows: keyed } = await sql`delete from product_keys where source = ${`release:${model.id}`}
    and company_id = ${model.company_id} returning key`.execute(database);
  const live = rows.find(({ id }) => id === model.live_id);
  for (const each of live && keyed.length ? keysOf(JSON.parse(live.manifest) as Release) : [])
    await sql`insert into product_keys (company_id, key, source, query, model_id, variant) values
      (${model.company_id}, ${each.key}, ${releaseSource(model.id, each.variant)}, ${each.query}, ${model.id}, ${each.variant})`.execute(
      database,
    );
}

interface ProductRow {
  company_id: string;
  product_id: number;
  listing: string;
  plan: string;
}

/** Keys a store's SKUs and pages by the new rule for letter case, which differs only for Turkish İ and ı. */
async function rekeyStoreProducts(database: Database): Promise<void> {
  const { rows } = await sql<ProductRow>`select company_id, product_id, listing, plan from shopify_products
    where listing like '%İ%' or listing like '%ı%' or plan like '%ı%'`.execute(database);
  for (const { company_id, product_id, listing, plan } of rows) {
    const own = sql`company_id = ${company_id} and source = ${`store:${product_id}`}`;
    const rekey = (pattern: string, key: string | undefined): Promise<unknown> =>
      sql`update product_keys set key = ${key} where ${own} and key like ${pattern}
        and not exists (select 1 from product_keys where ${own} and key = ${key})`.execute(database);
    for (const { sku } of (JSON.parse(listing) as { variants: { sku: string }[] }).variants)
      if (skuKey(sku)) await rekey(`sku:${contentHash(sku.trim().normalize().toLowerCase())}`, skuKey(sku));
    const page = urlKey((JSON.parse(plan) as { link?: { url: string } }).link?.url ?? '');
    if (page) await rekey('url:%', page.key);
  }
}

export async function up(database: Database): Promise<void> {
  await addSchema(database);
  for (const statement of STATEMENTS) await sql.raw(statement).execute(database);
  await noteUsedIds(database);
  await rekeyStoreProducts(database);
  const released = `select id, company_id, document, coalesce(release_id, deleted_release_id) as live_id from models
    where exists (select 1 from releases where model_id = models.id)`;
  for await (const page of pagesOf<ModelRow>(database, released))
    for (const model of page) await readReleases(database, model);
}
