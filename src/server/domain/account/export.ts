// All that Plinth keeps of one company, as a zip that is made while it is read.
import { Readable } from 'node:stream';
import { sql, type RawBuilder } from 'kysely';
import { ZipFile } from 'yazl';
import type { Backend } from '../../platform/backend';
import { ofCompany, rowsOf, tablesOf, type Row, type Table } from '../../platform/database/catalogue';
import type { Database } from '../../platform/database/connect';
import { yieldToEventLoop } from '../../platform/offload/yield';
import { withoutTasks } from '../../platform/queue/reports';
import { folderPaths } from './export-paths';

type Stores = Pick<Backend, 'database' | 'files'>;

const SECRET_COLUMN = /^sealed_|(^|_)(token|secret|hash|password|verifier|nonce)s?(_|$)/;
/** Its rows grant access. */
const UNLISTED_TABLES = ['export_links'];

function ownRows(tables: Table[], table: Table, companyId: string): RawBuilder<boolean> | undefined {
  if (table.name === 'preferences') return sql`sub in (select sub from members where company_id = ${companyId})`;
  const own = UNLISTED_TABLES.includes(table.name) ? undefined : ofCompany(tables, table, companyId);
  return own && withoutTasks(table, own);
}

const withoutSecrets = (row: Row): Row =>
  Object.fromEntries(Object.entries(row).filter(([column]) => !SECRET_COLUMN.test(column)));

async function* linesOf(database: Database, table: Table, where: RawBuilder<boolean>): AsyncGenerator<Buffer> {
  for await (const page of rowsOf(database, table, where))
    yield Buffer.from(page.map((row) => `${JSON.stringify(withoutSecrets(row))}\n`).join(''));
}

/** A failure destroys the stream, so that a partial export cannot pass for a complete one. */
export async function exportOf({ database, files }: Stores, companyId: string): Promise<Readable> {
  const zip = new ZipFile();
  const output = zip.outputStream as Readable;
  let reading: Readable | undefined;
  const fail = (error: Error): void => void output.destroy(error);
  zip.on('error', fail);
  output.on('close', () => reading?.destroy());
  const add = (path: string, open: () => Readable | Promise<Readable>, options: object): void =>
    zip.addReadStreamLazy(path, options, (give) => {
      const opened = output.destroyed ? undefined : Promise.resolve().then(open);
      opened?.then((stream) => give(null, (reading = stream.on('error', fail))), fail);
    });

  const tables = await tablesOf(database);
  const pathOf = await folderPaths(database, companyId);
  const stored = [];
  for (const area of await files.folders(''))
    for await (const file of files.list(`${area}/${companyId}`)) stored.push({ ...file, path: pathOf(file.key) });

  const listed = stored.map(({ key, path, bytes }) => ({ path, key, bytes }));
  const manifest = { format: 1, companyId, exportedAt: new Date().toISOString(), files: listed };
  zip.addBuffer(Buffer.from(JSON.stringify(manifest, null, 2)), 'manifest.json');
  for (const table of tables) {
    const where = ownRows(tables, table, companyId);
    if (where) add(`tables/${table.name}.jsonl`, () => Readable.from(linesOf(database, table, where)), {});
  }
  for (const { key, path, modifiedAt } of stored) {
    // A file may have been deleted since it was listed.
    const open = async (): Promise<Readable> =>
      (await files.size(key)) === undefined ? Readable.from([]) : files.stream(key);
    add(path, open, { compress: false, mtime: new Date(modifiedAt) });
    await yieldToEventLoop();
  }
  zip.end();
  return output;
}
