// `plinth admin`. It works on the database itself, so the server may be running or not.
import { parseArgs } from 'node:util';
import { readServerSettings } from '../../server/features';
import { requireData, type Database } from '../../server/platform/database/connect';
import { configureLog } from '../../server/platform/monitoring/log';
import { handToOwner } from '../../server/platform/storage/data-folder';
import { openStorage } from '../../server/platform/storage/open-storage';
import { describeCompany } from '../admin-companies';
import type { AdminTasks } from '../admin-task';
import { OWN_TASKS } from '../admin-tasks';
import { asTable, type Row } from '../table';
import { UsageError } from '../usage-error';

const OF_PLUGINS = import.meta.glob<AdminTasks>('../../plugins/*/cli/admin.ts', { import: 'default', eager: true });
const GROUPS = [OWN_TASKS, ...Object.values(OF_PLUGINS)];
const TASKS = new Map(GROUPS.flatMap(({ tasks }) => Object.entries(tasks)));

const OPTIONS: Record<string, { type: 'string' | 'boolean' }> = { data: { type: 'string' }, json: { type: 'boolean' } };
for (const { options = [], flags = [] } of TASKS.values()) {
  for (const option of options) OPTIONS[option] = { type: 'string' };
  for (const flag of flags) OPTIONS[flag] = { type: 'boolean' };
}

export const usage = `${GROUPS.map((group) => group.usage).join('\n')}
  COMPANY is an id, a name or a member's email. Each task also takes --data DIR and --json.`;

async function describeFully(database: Database, id: string): Promise<Row> {
  const row = await describeCompany(database, id);
  for (const group of GROUPS) Object.assign(row, await group.describeCompany?.(database, id));
  return row;
}

export async function run(args: string[]): Promise<void> {
  const { values, positionals } = parseArgs({ args, options: OPTIONS, allowPositionals: true });
  const [name = '', ...words] = positionals;
  const { data, json, ...given } = values;
  const options = Object.fromEntries(Object.entries(given).map(([option, value]) => [option, String(value)]));
  const task = TASKS.get(name);
  if (!task) throw new UsageError(name ? `plinth admin cannot "${name}"` : 'Say what plinth admin is to do');
  if (words.length !== task.args.length)
    throw new UsageError(`plinth admin ${name} takes ${task.args.join(' and ') || 'no further words'}`);
  const unknown = Object.keys(options).find(
    (option) => !task.options?.includes(option) && !task.flags?.includes(option),
  );
  if (unknown) throw new UsageError(`plinth admin ${name} has no --${unknown}`);

  const { settings, features } = await readServerSettings(process.env, { PLINTH_DATA: data as string | undefined });
  configureLog({ ...settings, PLINTH_LOG_LEVEL: 'warn', PLINTH_LOG_FORMAT: 'text' });
  requireData(settings);
  const { reserve, ...storage } = await openStorage(settings, features.stored, { withKeys: !task.checksKeys });
  const release = reserve.borrow();
  const rows = await task
    .run({ ...storage, features, args: words, options, describeCompany: (id) => describeFully(storage.database, id) })
    .finally(release)
    .finally(() => handToOwner(settings))
    .finally(() => storage.database.destroy());
  console.log(json ? JSON.stringify(rows, null, 2) : asTable(rows));
}
