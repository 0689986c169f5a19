// Reads the tables from the database's own schema, so that there is no list to keep up to date.
import { sql, type Kysely, type RawBuilder } from 'kysely';
import type { Database } from './connect';
import { isSqlite } from './dialect';

export type Row = Record<string, unknown>;

export interface Table {
  name: string;
  /** The writable columns. */
  columns: string[];
  primaryKey: string[];
  /** Its foreign keys. */
  parents: { column: string; table: string; references: string }[];
}

interface Queries {
  columns: RawBuilder<{ owner: string; name: string; place_in_key: number }>;
  parents: RawBuilder<{ owner: string; name: string; parent: string; target: string }>;
  triggers: RawBuilder<{ source: string }>;
}

const SQLITE: Queries = {
  columns: sql`select t.name as owner, c.name, c.pk as place_in_key
    from pragma_table_list t, pragma_table_info(t.name) c
    where t.schema = 'main' and t.type = 'table' order by t.name, c.cid`,
  parents: sql`select t.name as owner, k."from" as name, k."table" as parent, k."to" as target
    from pragma_table_list t, pragma_foreign_key_list(t.name) k where t.schema = 'main'`,
  triggers: sql`select sql as source from sqlite_master where type = 'trigger'`,
};

const POSTGRES: Queries = {
  columns: sql`select t.relname as owner, c.attname as name, coalesce(array_position(k.conkey, c.attnum), 0) as place_in_key
    from pg_class t join pg_attribute c on c.attrelid = t.oid
    left join pg_constraint k on k.conrelid = t.oid and k.contype = 'p'
    where t.relnamespace = to_regnamespace(quote_ident(current_schema())) and t.relkind = 'r'
      and c.attnum > 0 and not c.attisdropped and c.attgenerated = ''
      and not exists (select from pg_depend d where d.objid = t.oid and d.deptype = 'e')
    order by t.relname, c.attnum`,
  parents: sql`select t.relname as owner, c.attname as name, p.relname as parent, r.attname as target
    from pg_constraint k join pg_class t on t.oid = k.conrelid join pg_class p on p.oid = k.confrelid
    join pg_attribute c on c.attrelid = t.oid and c.attnum = k.conkey[1]
    join pg_attribute r on r.attrelid = p.oid and r.attnum = k.confkey[1]
    where k.contype = 'f' and t.relnamespace = to_regnamespace(quote_ident(current_schema()))`,
  triggers: sql`select p.prosrc as source from pg_trigger t join pg_proc p on p.oid = t.tgfoid where not t.tgisinternal`,
};

const ROWS_PER_PAGE = 200;

/** For tables that are known only by name. */
export const untyped = (database: Database): Kysely<Record<string, Row>> =>
  database as unknown as Kysely<Record<string, Row>>;

/** Every table that holds data of its own, each after those it refers to. Indexes that triggers fill are left out. */
export async function tablesOf(database: Database): Promise<Table[]> {
  const queries = isSqlite(database) ? SQLITE : POSTGRES;
  const columns = (await queries.columns.execute(database)).rows;
  const parents = (await queries.parents.execute(database)).rows;
  const triggers = (await queries.triggers.execute(database)).rows;
  const derived = triggers.flatMap(({ source }) => source.match(/(?<=insert\s+into\s+"?)\w+/gi) ?? []);

  const ordered = [] as Table[];
  const seen = new Set(derived);
  function add(name: string): void {
    if (seen.has(name) || /^(sqlite|kysely)_/.test(name)) return;
    seen.add(name);
    const own = columns.filter(({ owner }) => owner === name);
    const keys = parents.filter(({ owner }) => owner === name);
    for (const { parent } of keys) add(parent);
    ordered.push({
      name,
      columns: own.map((column) => column.name),
      primaryKey: own
        .filter((column) => column.place_in_key > 0)
        .toSorted((a, b) => a.place_in_key - b.place_in_key)
        .map((column) => column.name),
      parents: keys.map((key) => ({ column: key.name, table: key.parent, references: key.target })),
    });
  }
  for (const { owner } of columns) add(owner);
  return ordered;
}

/** The condition that selects a company's rows, by the table's own column or its parents'. Undefined if it has none. */
export function ofCompany(tables: Table[], table: Table, companyId: string): RawBuilder<boolean> | undefined {
  if (table.name === 'companies') return sql`id = ${companyId}`;
  if (table.columns.includes('company_id')) return sql`company_id = ${companyId}`;
  for (const { column, table: name, references } of table.parents) {
    const parent = tables.find((each) => each.name === name && each !== table);
    const picked = parent && ofCompany(tables, parent, companyId);
    if (picked)
      return sql`${sql.ref(column)} in (select ${sql.ref(references)} from ${sql.table(name)} where ${picked})`;
  }
  return undefined;
}

/** A table's rows, a page at a time. */
export async function* rowsOf(database: Database, table: Table, where?: RawBuilder<boolean>): AsyncIterable<Row[]> {
  const { name, columns, primaryKey } = table;
  let all = untyped(database).selectFrom(name).select(columns).limit(ROWS_PER_PAGE);
  for (const column of primaryKey.length ? primaryKey : columns) all = all.orderBy(column);
  if (where) all = all.where(where);

  const key = sql.join(primaryKey.map((column) => sql.ref(column)));
  for (let next = all, offset = ROWS_PER_PAGE; ; offset += ROWS_PER_PAGE) {
    const page: Row[] = await next.execute();
    if (page.length === ROWS_PER_PAGE) {
      const last = sql.join(primaryKey.map((column) => page.at(-1)![column]));
      next = primaryKey.length ? all.where(sql<boolean>`(${key}) > (${last})`) : all.offset(offset);
    }
    const more = page.length === ROWS_PER_PAGE;
    if (page.length) yield page;
    if (!more) return;
  }
}
