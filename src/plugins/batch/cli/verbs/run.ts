import { readFile } from 'node:fs/promises';
import { parseArgs } from 'node:util';
import { CONNECTION_FLAGS, CONNECTION_USAGE, Remote } from '../../../../cli/remote/client';
import { UsageError } from '../../../../cli/usage-error';
import { decodeText } from '../../../../contracts/text';
import { parseMacro, type Macro } from '../../../macros/contract/macro';
import { startBatch } from '../../contract';
import { TARGET_FLAGS, targetOf } from '../filter';
import { followBatch, reportBatch } from '../follow-batch';

export const usage = `plinth run <macro.json> (--filter TEXT | --model ID | --all) [--every-variant] [--publish | --republish]
    [--dry-run] [--json] ${CONNECTION_USAGE}`;

async function readMacro(path: string): Promise<Macro> {
  const bytes = await readFile(path).catch(() => Promise.reject(new Error(`${path}: there is no such file.`)));
  try {
    return parseMacro(decodeText(bytes));
  } catch (error) {
    throw new Error(`${path}: ${(error as Error).message}`, { cause: error });
  }
}

export async function run(args: string[]): Promise<void> {
  const flag = { type: 'boolean' } as const;
  const { values, positionals } = parseArgs({
    args,
    allowPositionals: true,
    options: {
      ...CONNECTION_FLAGS,
      ...TARGET_FLAGS,
      all: flag,
      'every-variant': flag,
      publish: flag,
      republish: flag,
      'dry-run': flag,
      json: flag,
    },
  });
  if (positionals.length !== 1) throw new UsageError('run needs one macro file');
  if (Boolean(values.filter ?? values.model) === Boolean(values.all))
    throw new UsageError('Say which models to run it on: one of --filter, --model and --all');
  if (values.publish && values.republish) throw new UsageError('Give --publish or --republish, not both');
  const target = targetOf(values);
  const macro = await readMacro(positionals[0]!);
  if (values.publish || values.republish)
    macro.steps.push({ command: values.publish ? 'publishing.publish' : 'publishing.republish' });

  const remote = await Remote.connect(values);
  const body = { macro, ...target, everyVariant: values['every-variant'], dryRun: values['dry-run'] };
  reportBatch(await followBatch(remote, await remote.call(startBatch, { body }), macro.name), values.json);
}
