// `plinth admin`. It works on the database itself, so the server may be running or not.
import { parseArgs } from 'node:util';
import { requireData } from '../../server/adapters/database/connect';
import { handToOwner } from '../../server/data-folder';
import { configureLog } from '../../server/monitoring/log';
import { readSettings } from '../../server/settings';
import { openStorage } from '../../server/storage/open-storage';
import { TASKS } from '../admin-tasks';
import { UsageError } from '../usage-error';
import { asTable } from '../table';

const text = { type: 'string' } as const;
const OPTIONS = {
  data: text,
  json: { type: 'boolean' },
  users: text,
  storage: text,
  models: text,
  add: text,
  take: text,
  set: text,
  note: text,
  confirm: text,
  'leave-stripe': { type: 'boolean' },
  now: { type: 'boolean' },
  forget: { type: 'boolean' },
} as const;

export const usage = `plinth admin companies | quotes
plinth admin plan COMPANY PLAN [--users N] [--storage 20GB] [--models N]
plinth admin credits COMPANY [--add N | --take N | --set N] [--note TEXT]
plinth admin reset-password EMAIL | reset-two-step EMAIL
plinth admin export COMPANY FILE.zip
plinth admin delete COMPANY --confirm NAME [--leave-stripe]
plinth admin rotate-key [--now] | sign-out-all | reseal [--forget --confirm lost]
  COMPANY is an id, a name or a member's email. Each task also takes --data DIR and --json.`;

export async function run(args: string[]): Promise<void> {
  const { values, positionals } = parseArgs({ args, options: OPTIONS, allowPositionals: true });
  const [name = '', ...words] = positionals;
  const { data, json, ...given } = values;
  const options = Object.fromEntries(Object.entries(given).map(([option, value]) => [option, String(value)]));
  const task = TASKS.get(name);
  if (!task) throw new UsageError(name ? `plinth admin cannot "${name}"` : 'Say what plinth admin is to do');
  if (words.length !== task.args.length)
    throw new UsageError(`plinth admin ${name} takes ${task.args.join(' and ') || 'no further words'}`);
  const unknown = Object.keys(options).find((option) => !task.options?.includes(option));
  if (unknown) throw new UsageError(`plinth admin ${name} has no --${unknown}`);

  const settings = readSettings(process.env, { PLINTH_DATA: data });
  configureLog({ ...settings, PLINTH_LOG_LEVEL: 'warn', PLINTH_LOG_FORMAT: 'text' });
  requireData(settings);
  const { reserve, ...storage } = await openStorage(settings, { withKeys: !task.checksKeys });
  const release = reserve.borrow();
  const rows = await task
    .run({ ...storage, args: words, options })
    .finally(release)
    .finally(() => handToOwner(settings))
    .finally(() => storage.database.destroy());
  console.log(json ? JSON.stringify(rows, null, 2) : asTable(rows));
}
