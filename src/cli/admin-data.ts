// The operator's tasks on a company's data as a whole, and on everyone's sign-in.
import { existsSync } from 'node:fs';
import { resolve } from 'node:path';
import { isNameOf } from '../contracts/company';
import { removeFiles, removeRecords, stopPayments } from '../server/account/delete-company';
import { exportOf } from '../server/account/export';
import { lockDataFolder, requireUnused } from '../server/adapters/database/locks';
import { writeDurably } from '../server/adapters/files/write-durably';
import { cognitoPoolOf } from '../server/adapters/identity-settings';
import { keyringOf } from '../server/adapters/sealed';
import { rotateKey } from '../server/adapters/user-pool/keys';
import { logFailure } from '../server/monitoring/log';
import type { Settings } from '../server/settings';
import { eraseDeleted } from '../server/storage/erase';
import { reseal } from '../server/storage/sealing';
import { describeCompany, findCompany } from './admin-companies';
import type { TaskInput } from './admin-tasks';
import { UsageError } from './usage-error';
import type { Row } from './table';

export async function exportCompany({ database, files, args: [company, path] }: TaskInput): Promise<Row[]> {
  const { id, name } = await findCompany(database, company!);
  const file = resolve(path!);
  if (existsSync(file)) throw new Error(`${file} exists already. Name a new file.`);
  await writeDurably(file, await exportOf({ database, files }, id));
  return [{ id, name, file }];
}

export async function deleteCompany({ database, files, settings, args: [wanted], options }: TaskInput): Promise<Row[]> {
  const company = await findCompany(database, wanted!);
  if (options.confirm === undefined || !isNameOf(company, options.confirm))
    throw new UsageError(`This deletes all of "${company.name}" for good. To go on, give that name with --confirm.`);
  const stores = { database, settings, files };
  const described = await describeCompany(database, company.id);
  if (!options['leave-stripe']) {
    if (company.subscription && !settings.PLINTH_STRIPE_KEY)
      throw new Error(
        'The company has a subscription. Set the Stripe settings, or cancel it there and add --leave-stripe.',
      );
    await stopPayments(stores, company.id);
  }
  await removeRecords(stores, company.id);
  await removeFiles(stores, company.id);
  await eraseDeleted(stores).catch(logFailure('The next sweep erases what was deleted'));
  return [{ ...described, state: 'deleted' }];
}

function checkOwnPool(settings: Settings): void {
  if (cognitoPoolOf(settings)) throw new Error('Cognito keeps the keys and sessions of this Plinth. Do this there.');
}

export async function newSigningKey({ database, settings, options }: TaskInput): Promise<Row[]> {
  checkOwnPool(settings);
  const key = await rotateKey({ database, keyring: await keyringOf(settings) }, Boolean(options.now));
  return [{ key, earlier: options.now ? 'refused from now on' : 'accepted for an hour' }];
}

export async function signEveryoneOut({ database, settings }: TaskInput): Promise<Row[]> {
  checkOwnPool(settings);
  const { numDeletedRows } = await database.deleteFrom('pool_sessions').executeTakeFirst();
  return [{ sessions: Number(numDeletedRows) }];
}

export async function resealSecrets(input: TaskInput): Promise<Row[]> {
  const { database, settings, options } = input;
  const forget = Boolean(options.forget);
  // A mistyped key looks like a lost one. Refuse while a server is running, since that one has the right key.
  const unlock = forget ? lockDataFolder(settings) : undefined;
  try {
    if (forget) await requireUnused(database);
    if (forget && options.confirm !== 'lost')
      throw new UsageError(
        'This drops for good all passwords and tokens that these keys do not open. To go on, add --confirm lost.',
      );
    const counts = await reseal(database, settings, forget);
    await eraseDeleted(input).catch(logFailure('The next sweep erases what the earlier keys sealed'));
    return [counts];
  } finally {
    unlock?.();
  }
}
