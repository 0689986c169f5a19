import { readFile } from 'node:fs/promises';
import { join, resolve } from 'node:path';
import { parseArgs } from 'node:util';
import { STORED } from '../../server/features';
import { describeDamage, findDamage } from '../../server/platform/backup/find-damage';
import { summaryOf, type Manifest } from '../../server/platform/backup/format';
import { rowsIn } from '../../server/platform/backup/inspection';
import { verifyBackup } from '../../server/platform/backup/read-backup';
import { restore } from '../../server/platform/backup/restore';
import { tightenTree } from '../../server/platform/owner-only';
import { readKeyring, SECRET_KEY_FILE } from '../../server/platform/secrets/sealed';
import { readSettings, type Settings } from '../../server/platform/settings/settings';
import { UsageError } from '../usage-error';

export const usage = `plinth restore FOLDER [--data DIR] [--check | --partial]
  It fills an empty Plinth. With --check it only tests that the backup is whole.
  With --partial it leaves out stored files that have changed inside the backup.`;

async function reportRestore(settings: Settings, manifest: Manifest, folder: string): Promise<void> {
  console.log(`Restored ${summaryOf(manifest)}, as they were at ${manifest.createdAt}`);
  const keyFile = join(folder, SECRET_KEY_FILE);
  const key = manifest.secretKey && (await readFile(keyFile, 'utf8')).trim();
  if (key && settings.DATABASE_URL && !settings.PLINTH_SECRET_KEY?.includes(key))
    console.log(`Add the key in ${keyFile} to PLINTH_SECRET_KEY on every server and worker. None starts without it.`);
}

async function lacksKey({ PLINTH_SECRET_KEY }: Settings, folder: string): Promise<boolean> {
  const { ids } = await readKeyring({ PLINTH_DATA: folder, PLINTH_SECRET_KEY });
  for await (const { id } of rowsIn(folder, 'sealing_keys')) if (!ids.includes(id!)) return true;
  return false;
}

export async function run(args: string[]): Promise<void> {
  const options = { data: { type: 'string' }, check: { type: 'boolean' }, partial: { type: 'boolean' } } as const;
  const { values, positionals } = parseArgs({ args, options, allowPositionals: true });
  if (positionals.length !== 1) throw new UsageError("Name the backup's folder");
  const settings = readSettings(process.env, { PLINTH_DATA: values.data });
  const folder = resolve(positionals[0]!);
  const { manifest, changed } = await (values.check
    ? verifyBackup(folder, STORED)
    : restore(settings, STORED, folder, { partial: values.partial }));
  // A backup that others may read would expose its keys.
  await tightenTree(folder);
  if (!values.check) await reportRestore(settings, manifest, folder);
  if (await lacksKey(settings, folder))
    console.log(
      'It was sealed with a key that is neither in it nor in PLINTH_SECRET_KEY. No server starts without that key.',
    );
  const damage = await findDamage(folder, manifest, STORED, changed);
  if (damage.length) throw new Error(describeDamage(damage));
  if (values.check) console.log(`The backup is whole: ${summaryOf(manifest)}`);
}
