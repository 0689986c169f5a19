import type { AdminTasks, TaskInput } from '../../../cli/admin-task';
import type { Row } from '../../../cli/table';
import { fromJson } from '../../../server/platform/database/json';

async function listQuotes({ database }: TaskInput): Promise<Row[]> {
  const rows = await database.selectFrom('quotes').selectAll().orderBy('created_at').execute();
  return rows.map((row) => {
    const { created_at, company_id, operator_mailed } = row;
    const { name, organization, email, phone = '', quantities } = fromJson(row, 'request');
    const time = new Date(created_at).toISOString();
    const mailed = operator_mailed ? 'yes' : 'no';
    return { time, name, organization, email, phone, ...quantities, mailed, company: company_id ?? '' };
  });
}

export default { usage: 'plinth admin quotes', tasks: { quotes: { args: [], run: listQuotes } } } satisfies AdminTasks;
