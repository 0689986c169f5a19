// A sync runs while nobody watches, so whatever ends one early is told in the workbench.
import type { Message } from '../../../contracts/message';
import { notify } from '../../../server/domain/notifications/notify';
import type { Database } from '../../../server/platform/database/connect';
import { shopifyMessages } from './messages';

const COMMON = {
  scope: 'modelW',
  variant: 'error',
  link: { command: 'integration.chooseMethod', args: { method: 'shopify' } },
} as const;

export function notifySyncFailed(transaction: Database, companyId: string, cause: Message): Promise<void> {
  return notify(transaction, { ...COMMON, companyId, title: shopifyMessages.syncFailedTitle(), details: [cause] });
}

export function notifyDisconnected(
  transaction: Database,
  companyId: string,
  state: 'expired' | 'uninstalled',
): Promise<void> {
  const cause = state === 'expired' ? shopifyMessages.connectionExpired() : shopifyMessages.uninstalled();
  return notify(transaction, { ...COMMON, companyId, title: shopifyMessages.disconnectedTitle(), details: [cause] });
}
