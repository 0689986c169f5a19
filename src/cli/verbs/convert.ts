import { join, resolve } from 'node:path';
import { parseArgs } from 'node:util';
import { nameFromPath } from '../../contracts/files';
import { SHIPPED_FORMATS, type Format } from '../../contracts/formats';
import { importModel } from '../../pipeline/import/import-model';
import { IMPORT_FLAGS, IMPORT_USAGE, importOptionsOf } from '../import-flags';
import { findInputs } from '../inputs';
import { UsageError } from '../usage-error';
import { folderNames, writeModel } from '../write-model';

export const usage = `plinth convert <file|folder|zip>... --out DIR [--wall] [--plugins FILE]
  ${IMPORT_USAGE}`;

/** The server's code loads only for a list of plugins, whose formats it adds. */
async function formatsWith(list = process.env.PLINTH_PLUGINS): Promise<readonly Format[]> {
  if (!list) return SHIPPED_FORMATS;
  const { loadPluginModels, readPluginList } = await import('../../server/platform/plugins/plugins');
  return (await loadPluginModels(await readPluginList(resolve(list)))).formats;
}

export async function run(args: string[]): Promise<void> {
  const text = { type: 'string' } as const;
  const { values, positionals } = parseArgs({
    args,
    allowPositionals: true,
    options: { ...IMPORT_FLAGS, out: text, plugins: text, wall: { type: 'boolean' } },
  });
  if (!positionals.length || !values.out) throw new UsageError('convert needs a model and --out');
  const options = { ...importOptionsOf(values), wall: values.wall };
  const { models, notices, failures } = await findInputs(positionals, await formatsWith(values.plugins));
  const fail = ({ message }: Error): void => {
    console.error(message);
    process.exitCode = 1;
  };

  for (const notice of notices) console.log(notice);
  failures.forEach(fail);
  for (const [at, name] of folderNames(models.map(({ path }) => nameFromPath(path))).entries()) {
    console.log(`Converting ${name}`);
    const { files, path } = models[at]!;
    const folder = models.length > 1 ? join(values.out, name) : values.out;
    await importModel(files, path, options)
      .then((imported) => writeModel(imported, folder, options))
      .catch(fail);
  }
}
