import { planNamed, planSchema, UNLIMITED, type Quota } from '../contracts/plans';
import { overrideQuota } from '../server/domain/companies/quota';
import { STORED } from '../server/features';
import { resetPassword, resetTwoStep } from '../server/platform/identity/operator-resets';
import { allCompanies, findCompany } from './admin-companies';
import { deleteCompany, exportCompany, newSigningKey, resealSecrets, signEveryoneOut } from './admin-data';
import { wholeNumber, type AdminTasks, type TaskInput } from './admin-task';
import type { Row } from './table';
import { UsageError } from './usage-error';

const BYTES = { mb: 1e6, gb: 1e9, tb: 1e12 };

/** Null leaves the limit to the plan. */
function parseLimit(option: string, limit: keyof Quota, text: string | undefined): number | null {
  if (text === undefined) return null;
  if (text === 'unlimited') return UNLIMITED[limit];
  if (limit !== 'storageBytes') return wholeNumber(option, text, UNLIMITED[limit]);
  const [, size, unit] = /^(\d+(?:\.\d+)?) ?([mgt]b)$/.exec(text.toLowerCase()) ?? [];
  if (!size) throw new UsageError(`--${option} takes a size such as 500MB or 20GB, not "${text}"`);
  return Math.min(Math.round(Number(size) * BYTES[unit as keyof typeof BYTES]), UNLIMITED[limit]);
}

async function listCompanies({ database, describeCompany }: TaskInput): Promise<Row[]> {
  return Promise.all((await allCompanies(database)).map(({ id }) => describeCompany(id)));
}

async function setPlan({ database, describeCompany, args: [company, name], options }: TaskInput): Promise<Row[]> {
  const plan = planNamed(name!.toUpperCase());
  if (!plan) throw new UsageError(`There is no plan "${name}". The plans are ${planSchema.options.join(', ')}.`);
  const limits = {
    users: parseLimit('users', 'users', options.users),
    storageBytes: parseLimit('storage', 'storageBytes', options.storage),
    models: parseLimit('models', 'models', options.models),
  };
  const { id, paid_plan: paidPlan } = await findCompany(database, company!);
  await database.transaction().execute(async (transaction) => {
    await transaction.updateTable('companies').set({ plan }).where('id', '=', id).execute();
    await overrideQuota(transaction, id, limits);
  });
  if (paidPlan && plan !== paidPlan)
    console.error('This company still pays for a subscription, and keeps its limits. Cancel that in Stripe.');
  return [await describeCompany(id)];
}

async function newPassword({ database, settings, args: [email] }: TaskInput): Promise<Row[]> {
  return [{ email: email!, password: await resetPassword(database, settings, email!) }];
}

async function endTwoStep({ database, settings, args: [email] }: TaskInput): Promise<Row[]> {
  await resetTwoStep(database, settings, email!);
  return [{ email: email!, twoStep: 'off' }];
}

const WAIVERS = STORED.flatMap(({ company }) => company?.obligation?.waiver ?? []);

export const OWN_TASKS: AdminTasks = {
  usage: `plinth admin companies
plinth admin plan COMPANY PLAN [--users N] [--storage 20GB] [--models N]
plinth admin reset-password EMAIL | reset-two-step EMAIL
plinth admin export COMPANY FILE.zip
plinth admin delete COMPANY --confirm NAME ${WAIVERS.map((flag) => `[--${flag}]`).join(' ')}
plinth admin rotate-key [--now] | sign-out-all | reseal [--forget --confirm lost]`,
  tasks: {
    companies: { args: [], run: listCompanies },
    plan: { args: ['a company', 'a plan'], options: ['users', 'storage', 'models'], run: setPlan },
    'reset-password': { args: ["a user's address"], run: newPassword },
    'reset-two-step': { args: ["a user's address"], run: endTwoStep },
    export: { args: ['a company', 'a new zip file'], run: exportCompany },
    delete: { args: ['a company'], options: ['confirm'], flags: WAIVERS, run: deleteCompany },
    'rotate-key': { args: [], flags: ['now'], run: newSigningKey },
    reseal: { args: [], options: ['confirm'], flags: ['forget'], checksKeys: true, run: resealSecrets },
    'sign-out-all': { args: [], run: signEveryoneOut },
  },
};
