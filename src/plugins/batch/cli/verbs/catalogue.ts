import { writeFile } from 'node:fs/promises';
import { parseArgs } from 'node:util';
import { encodingOf } from '../../../../cli/import-flags';
import { CONNECTION_FLAGS, CONNECTION_USAGE, Remote } from '../../../../cli/remote/client';
import { UsageError } from '../../../../cli/usage-error';
import { saveMapping } from '../../../../contracts/api/mappings';
import { extensionOf } from '../../../../contracts/files';
import type { Mapping } from '../../../../contracts/mapping';
import { exportCatalogue } from '../../contract';
import { parseFilter, TARGET_FLAGS } from '../filter';
import { reportBatch } from '../follow-batch';
import { importFile } from '../import-catalogue';

export const usage = `plinth catalogue export <file.xlsx|file.csv> [--filter TEXT] ${CONNECTION_USAGE}
plinth catalogue import <file.xlsx|file.csv> [--dry-run] [--republish] [--overwrite] [--encoding NAME] [--json]
  [--column HEADER=MEANING]... ${CONNECTION_USAGE}`;

function fileAmong(positionals: string[]): string {
  if (positionals.length !== 1) throw new UsageError('catalogue needs one .xlsx or .csv file');
  return positionals[0]!;
}

/** `Item Code=sku` reads a column as the SKU, and `Notes=` leaves one unused. */
function columnsIn(flags: string[]): Mapping['columns'] {
  const answers = flags.map((flag) => {
    const [, header, meaning] = /^(.+)=([^=]*)$/.exec(flag) ?? [];
    if (!header) throw new UsageError(`--column takes HEADER=MEANING, such as "Item Code=sku", and not "${flag}"`);
    return [header, meaning!.trim() || null] as const;
  });
  return Object.fromEntries(answers);
}

async function exportTo(args: string[]): Promise<void> {
  const options = { ...CONNECTION_FLAGS, filter: TARGET_FLAGS.filter };
  const { values, positionals } = parseArgs({ args, allowPositionals: true, options });
  const path = fileAmong(positionals);
  const query = {
    ...parseFilter(values.filter ?? []),
    ...(extensionOf(path) === 'xlsx' && { format: 'xlsx' as const }),
  };
  const remote = await Remote.connect(values);
  const { csv, xlsx = '', models } = await remote.call(exportCatalogue, { ...remote.company, query });
  await writeFile(path, csv ?? Buffer.from(xlsx, 'base64'));
  console.log(`Wrote ${models} ${models === 1 ? 'model' : 'models'} to ${path}`);
}

async function importFrom(args: string[]): Promise<void> {
  const flag = { type: 'boolean' } as const;
  const options = {
    ...CONNECTION_FLAGS,
    'dry-run': flag,
    republish: flag,
    overwrite: flag,
    json: flag,
    encoding: { type: 'string' },
    column: { type: 'string', multiple: true },
  } as const;
  const { values, positionals } = parseArgs({ args, allowPositionals: true, options });
  const { 'dry-run': dryRun, republish, overwrite, json } = values;
  const path = fileAmong(positionals);
  const encoding = encodingOf(values);
  const mapping = values.column && { columns: columnsIn(values.column) };
  const remote = await Remote.connect(values);
  reportBatch(await importFile(remote, path, { dryRun, republish, overwrite, encoding, mapping }), json);
  if (mapping && !dryRun)
    await remote.call(saveMapping, { params: { ...remote.company.params, use: 'catalogue' }, body: mapping });
}

export async function run([action, ...args]: string[]): Promise<void> {
  if (action !== 'export' && action !== 'import') throw new UsageError('catalogue needs export or import');
  await (action === 'export' ? exportTo : importFrom)(args);
}
