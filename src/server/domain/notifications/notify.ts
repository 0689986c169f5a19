import { randomUUID } from 'node:crypto';
import type { Scope } from '../../../contracts/access';
import type { Backend } from '../../platform/backend';
import type { Database } from '../../platform/database/connect';
import { toJson } from '../../platform/database/json';
import { findMembership } from '../companies/members';
import { findStoredModel } from '../models/queries';
import type { Content } from './tables';

const KEPT_MS = 30 * 86_400_000;

export interface NewNotification extends Content {
  companyId: string;
  /** A member's `sub`. Without it, the whole company is told. */
  to?: string;
  /** Only members whose role has it see the notification. */
  scope?: Scope;
  /** The notification goes when this model is deleted for good. */
  modelId?: string;
}

/** Shows a message under the workbench's bell. Call it in the transaction of what it tells, so that it is sent once. */
export async function notify(
  transaction: Database,
  { companyId, to, scope = 'modelR', modelId, ...content }: NewNotification,
): Promise<void> {
  // Either may have gone while the work that is reported ran.
  if (to && (await findMembership(transaction, to))?.companyId !== companyId) return;
  const model = modelId ? await findStoredModel(transaction, { companyId, modelId }) : undefined;
  await transaction
    .insertInto('notifications')
    .values({
      id: randomUUID(),
      company_id: companyId,
      sub: to,
      scope,
      model_id: model?.id,
      content: toJson(content),
      created_at: Date.now(),
    })
    .execute();
}

export async function sweepNotifications({ database }: Pick<Backend, 'database'>): Promise<void> {
  await database
    .deleteFrom('notifications')
    .where('created_at', '<', Date.now() - KEPT_MS)
    .execute();
}
