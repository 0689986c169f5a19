import { randomUUID } from 'node:crypto';
import { findCompany } from '../../../cli/admin-companies';
import { wholeNumber, type AdminTasks, type TaskInput } from '../../../cli/admin-task';
import type { Row } from '../../../cli/table';
import { UsageError } from '../../../cli/usage-error';
import { line } from '../../../contracts/text';
import { lockCompany } from '../../../server/domain/companies/quota';
import { creditBalance, creditHistory, postCredits } from '../server/ledger';

const MAX_CREDITS = 1e9;

async function changeCredits({
  database,
  describeCompany,
  args: [company],
  options: { note = '', ...changes },
}: TaskInput): Promise<Row[]> {
  const [change, ...more] = Object.entries(changes);
  if (more.length) throw new UsageError('Give only one of --add, --take and --set');
  if (!line(200).safeParse(note).success) throw new UsageError('--note takes one line of up to 200 characters');
  const { id: companyId } = await findCompany(database, company!);
  if (change) {
    const how = change[0];
    const count = wholeNumber(change[0], change[1]!, MAX_CREDITS);
    await database.transaction().execute(async (transaction) => {
      await lockCompany(transaction, companyId);
      const credits =
        how === 'add' ? count : how === 'take' ? -count : count - (await creditBalance(transaction, companyId));
      await postCredits(transaction, 'operator', { companyId, reference: randomUUID(), credits, note });
    });
    return [await describeCompany(companyId)];
  }
  const entries = await creditHistory(database, companyId, { limit: MAX_CREDITS });
  return entries.toReversed().map(({ position: _position, time, ...entry }) => ({ time, ...entry }));
}

export default {
  usage: 'plinth admin credits COMPANY [--add N | --take N | --set N] [--note TEXT]',
  tasks: { credits: { args: ['a company'], options: ['add', 'take', 'set', 'note'], run: changeCredits } },
  describeCompany: async (database, id) => ({ credits: await creditBalance(database, id) }),
} satisfies AdminTasks;
