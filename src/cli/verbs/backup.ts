import { resolve } from 'node:path';
import { parseArgs } from 'node:util';
import { STORED } from '../../server/features';
import { backUp } from '../../server/platform/backup/back-up';
import { describeDamage } from '../../server/platform/backup/find-damage';
import { summaryOf } from '../../server/platform/backup/format';
import { readSettings } from '../../server/platform/settings/settings';
import { UsageError } from '../usage-error';

export const usage = 'plinth backup NEW_FOLDER [--data DIR]';

export async function run(args: string[]): Promise<void> {
  const { values, positionals } = parseArgs({ args, options: { data: { type: 'string' } }, allowPositionals: true });
  if (positionals.length !== 1) throw new UsageError('Name one new folder for the backup');
  const settings = readSettings(process.env, { PLINTH_DATA: values.data });
  const folder = resolve(positionals[0]!);
  const { manifest, damage, keyFault } = await backUp(settings, STORED, folder);
  console.log(`Backed up ${summaryOf(manifest)} to ${folder}`);
  if (settings.PLINTH_SECRET_KEY)
    console.log('PLINTH_SECRET_KEY is not in the backup. A restored Plinth needs it too.');
  const faults = [
    damage.length && describeDamage(damage),
    keyFault && `Wrong setting: ${keyFault}. Without that key, this backup cannot be used.`,
  ].filter(Boolean);
  if (faults.length) throw new Error(faults.join('\n'));
}
