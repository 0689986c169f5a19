import { randomUUID } from 'node:crypto';
import type { Insertable, Selectable, Updateable } from 'kysely';
import { describeError } from '../../../contracts/message';
import type { Caller } from '../../../server/domain/access/api';
import { requireKeyScopes } from '../../../server/domain/access/key-scopes';
import { takeTurn } from '../../../server/domain/publishing/turns';
import type { Database } from '../../../server/platform/database/connect';
import { fromJson, toJson } from '../../../server/platform/database/json';
import type { Tables } from '../../../server/platform/database/tables';
import { HttpError } from '../../../server/platform/errors/http-error';
import { enqueueTask } from '../../../server/platform/queue/tasks';
import { RESULT_STATES, type Batch, type BatchResult, type ResultState } from '../contract';
import { batchMessages } from './messages';
import { keyScopesOf, type Plan } from './plan';

export type BatchRow = Selectable<Tables['batches']>;
export type ItemRow = Selectable<Tables['batch_items']>;
export type NewItem = Omit<Insertable<Tables['batch_items']>, 'batch_id' | 'position' | 'company_id'>;

export const BATCH_TASK = 'batch';
const MAX_UNDER_WAY = 10;
const ROWS_PER_INSERT = 200;

export const itemsOf = (database: Database, batchId: string) =>
  database.selectFrom('batch_items').selectAll().where('batch_id', '=', batchId).orderBy('position');

export async function updateItem(
  database: Database,
  { batch_id, position }: ItemRow,
  change: Updateable<Tables['batch_items']>,
): Promise<void> {
  await database
    .updateTable('batch_items')
    .set(change)
    .where('batch_id', '=', batch_id)
    .where('position', '=', position)
    .execute();
}

export async function requireBatch(database: Database, companyId: string, id: string): Promise<BatchRow> {
  const row = await database
    .selectFrom('batches')
    .selectAll()
    .where('id', '=', id)
    .where('company_id', '=', companyId)
    .executeTakeFirst();
  if (!row) throw new HttpError(404, batchMessages.notFound());
  return row;
}

export async function describeBatches(database: Database, rows: BatchRow[]): Promise<Batch[]> {
  if (!rows[0]) return [];
  const ids = rows.map(({ id }) => id);
  const counts = await database
    .selectFrom('batch_items')
    .select(({ fn }) => ['batch_id', 'state', fn.countAll<number>().as('count')])
    .where('batch_id', 'in', ids)
    .groupBy(['batch_id', 'state'])
    .execute();
  const members = await database
    .selectFrom('members')
    .select(['sub', 'name', 'email'])
    .where('company_id', '=', rows[0].company_id)
    .execute();
  return rows.map((row) => {
    const own = counts.filter(({ batch_id }) => batch_id === row.id);
    const member = members.find(({ sub }) => sub === row.created_by);
    const countOf = (state: ResultState): number => own.find((each) => each.state === state)?.count ?? 0;
    return {
      id: row.id,
      name: row.name,
      dryRun: Boolean(row.dry_run),
      ending: fromJson(row, 'plan').ending?.command,
      state: row.state,
      continued: Boolean(row.continued),
      total: own.reduce((sum, { count }) => sum + count, 0),
      counts: Object.fromEntries(RESULT_STATES.map((state) => [state, countOf(state)])) as Batch['counts'],
      ignored: fromJson(row, 'ignored'),
      createdBy: member?.name || member?.email || '',
      createdTime: row.created_at,
    };
  });
}

export const describeBatch = async (database: Database, row: BatchRow): Promise<Batch> =>
  (await describeBatches(database, [row]))[0]!;

export const describeResult = (item: ItemRow): BatchResult => ({
  position: item.position,
  modelId: item.model_id ?? undefined,
  name: item.name,
  state: item.state,
  saved: Boolean(item.saved),
  changes: fromJson(item, 'changes'),
  outcomes: fromJson(item, 'outcomes'),
  notes: fromJson(item, 'notes'),
  ...describeError(item.error),
});

export interface NewBatch {
  name: string;
  plan: Plan;
  dryRun: boolean;
  items: NewItem[];
  ignored?: string[];
}

/** Stores a batch with the task that works through it. Wake the jobs once the transaction has committed. */
export async function createBatch(
  transaction: Database,
  { companyId, sub, keyScopes, actor }: Caller,
  { name, plan, dryRun, items, ignored = [] }: NewBatch,
): Promise<Batch> {
  const hasOwnSteps = items.some(({ own }) => own);
  requireKeyScopes({ keyScopes }, keyScopesOf(plan, hasOwnSteps));
  if (!items.length) throw new HttpError(400, batchMessages.noTargets());
  const underWay = await transaction
    .selectFrom('batches')
    .select('id')
    .where('company_id', '=', companyId)
    .where('state', '=', 'running')
    .execute();
  if (underWay.length >= MAX_UNDER_WAY) throw new HttpError(429, batchMessages.busy({ limit: MAX_UNDER_WAY }));
  const row: BatchRow = {
    id: randomUUID(),
    company_id: companyId,
    name,
    plan: toJson({ ...plan, turn: await takeTurn(transaction, companyId) }),
    dry_run: dryRun ? 1 : 0,
    state: 'running',
    continued: 0,
    ignored: toJson(ignored),
    created_by: sub,
    actor: toJson(actor),
    created_at: Date.now(),
  };
  await transaction.insertInto('batches').values(row).execute();
  // SQLite has no DEFAULT keyword for a multi-row insert, so every row states these.
  const defaults = {
    batch_id: row.id,
    company_id: companyId,
    saved: 0,
    changes: toJson([]),
    outcomes: toJson([]),
    notes: toJson([]),
  } as const;
  const rows = items.map((item, position) => ({ ...defaults, ...item, position }));
  for (let at = 0; at < rows.length; at += ROWS_PER_INSERT)
    await transaction
      .insertInto('batch_items')
      .values(rows.slice(at, at + ROWS_PER_INSERT))
      .execute();
  await enqueueTask(transaction, { name: BATCH_TASK }, { companyId, batchId: row.id }, { key: row.id });
  return describeBatch(transaction, row);
}
