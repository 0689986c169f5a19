import { join } from 'node:path';
import { sql } from 'kysely';
import { tablesOf, untyped, type Row } from '../database/catalogue';
import type { Database } from '../database/connect';
import { isSqlite } from '../database/dialect';
import { decodeRow, linesOf, tablePath, type Manifest } from './format';

const ROWS_PER_STATEMENT = 200;

interface Column {
  name: string;
  type: string;
  sequence: string | null;
}

async function postgresColumns(transaction: Database, table: string): Promise<Column[]> {
  if (isSqlite(transaction)) return [];
  const { rows } = await sql<Column>`select column_name as name, data_type as type,
      pg_get_serial_sequence(quote_ident(table_name), column_name) as sequence
    from information_schema.columns where table_schema = current_schema() and table_name = ${table}`.execute(
    transaction,
  );
  return rows;
}

/** SQLite takes two things that PostgreSQL does not: NUL in text, and a fraction in a column of integers. */
function fitted(row: Row, columns: Column[]): Row {
  for (const { name, type } of columns) {
    const value = row[name];
    if (typeof value === 'string') row[name] = value.replaceAll('\0', '\uFFFD');
    else if (typeof value === 'number' && /^(integer|bigint|smallint)$/.test(type)) row[name] = Math.round(value);
  }
  return row;
}

async function loadTable(transaction: Database, name: string, folder: string): Promise<void> {
  const columns = await postgresColumns(transaction, name);
  const rows: Row[] = [];
  const insert = (): Promise<unknown> => untyped(transaction).insertInto(name).values(rows.splice(0)).execute();
  for await (const line of linesOf(join(folder, tablePath(name))))
    if (rows.push(fitted(decodeRow(line), columns)) === ROWS_PER_STATEMENT) await insert();
  if (rows.length) await insert();
  for (const { name: column, sequence } of columns)
    if (sequence)
      await sql`select setval(${sequence}, max(${sql.ref(column)})) from ${sql.table(name)}`.execute(transaction);
}

/** Replaces what the tables hold with the backup's rows. */
export async function loadTables(transaction: Database, manifest: Manifest, folder: string): Promise<void> {
  const names = (await tablesOf(transaction)).map(({ name }) => name);
  const saved = manifest.tables.map(({ name }) => name);
  const unknown = saved.filter((name) => !names.includes(name));
  if (unknown.length) throw new Error(`The backup has tables that Plinth did not make: ${unknown.join(', ')}`);
  const wanted = names.filter((name) => saved.includes(name));
  for (const name of wanted.toReversed()) await untyped(transaction).deleteFrom(name).execute();
  for (const name of wanted) await loadTable(transaction, name, folder);
}
