import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { nameFromPath } from '../../contracts/files';
import { SHIPPED_FORMATS } from '../../contracts/formats';
import { importModel } from '../../pipeline/import/import-model';
import { importOptionsOf } from '../import-flags';
import { findInputs } from '../inputs';
import { UsageError } from '../usage-error';
import { folderNames, writeModel } from '../write-model';

export const usage = 'plinth convert <file|folder|zip>... --out DIR [--unit m|cm|mm|in|ft] [--up y|z] [--wall]';

export async function run(args: string[]): Promise<void> {
  const text = { type: 'string' } as const;
  const { values, positionals } = parseArgs({
    args,
    allowPositionals: true,
    options: { out: text, unit: text, up: text, wall: { type: 'boolean' } },
  });
  if (!positionals.length || !values.out) throw new UsageError('convert needs a model and --out');
  const options = { ...importOptionsOf(values), wall: values.wall };
  const { models, notices, failures } = await findInputs(positionals, SHIPPED_FORMATS);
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
