// The operator's tasks on a company's data as a whole, and on everyone's sign-in.
import { existsSync } from 'node:fs';
import { resolve } from 'node:path';
import { isNameOf } from '../contracts/company';
import { removeFiles, removeRecords, settleObligations } from '../server/domain/account/delete-company';
import { exportOf } from '../server/domain/account/export';
import { companyDataOf } from '../server/domain/companies/hooks';
import { lockDataFolder, requireUnused } from '../server/platform/database/locks';
import { HttpError } from '../server/platform/errors/http-error';
import { cognitoPoolOf } from '../server/platform/identity/settings';
import { rotateKey } from '../server/platform/identity/user-pool/keys';
import { logFailure } from '../server/platform/monitoring/log';
import { keyringOf } from '../server/platform/secrets/sealed';
import type { Settings } from '../server/platform/settings/settings';
import { eraseDeleted } from '../server/platform/storage/erase';
import { reseal } from '../server/platform/storage/sealing';
import { writeDurably } from '../server/platform/write-durably';
import { findCompany } from './admin-companies';
import type { TaskInput } from './admin-task';
import type { Row } from './table';
import { UsageError } from './usage-error';

export async function exportCompany({ database, files, args: [company, path] }: TaskInput): Promise<Row[]> {
  const { id, name } = await findCompany(database, company!);
  const file = resolve(path!);
  if (existsSync(file)) throw new Error(`${file} exists already. Name a new file.`);
  await writeDurably(file, await exportOf({ database, files }, id));
  return [{ id, name, file }];
}

export async function deleteCompany(input: TaskInput): Promise<Row[]> {
  const {
    database,
    args: [wanted],
    options,
  } = input;
  const company = await findCompany(database, wanted!);
  if (options.confirm === undefined || !isNameOf(company, options.confirm))
    throw new UsageError(`This deletes all of "${company.name}" for good. To go on, give that name with --confirm.`);
  const described = await input.describeCompany(company.id);
  await settleObligations(input, company.id, Object.keys(options)).catch((error: unknown) => {
    if (!(error instanceof HttpError) || error.statusCode !== 409) throw error;
    const waivers = companyDataOf(input.features).flatMap(({ obligation }) =>
      obligation ? `--${obligation.waiver}` : [],
    );
    throw new Error(`${error.message}\nIf you have ended it yourself, add ${waivers.join(' or ')}.`);
  });
  await removeRecords(input, company.id);
  await removeFiles(input, company.id);
  await eraseDeleted(input).catch(logFailure('The next sweep erases what was deleted'));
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
  using _lock = forget ? lockDataFolder(settings) : undefined;
  if (forget) await requireUnused(database);
  if (forget && options.confirm !== 'lost')
    throw new UsageError(
      'This drops for good all passwords and tokens that these keys do not open. To go on, add --confirm lost.',
    );
  const counts = await reseal({ database, settings, stored: input.features.stored }, forget);
  await eraseDeleted(input).catch(logFailure('The next sweep erases what the earlier keys sealed'));
  return [counts];
}
