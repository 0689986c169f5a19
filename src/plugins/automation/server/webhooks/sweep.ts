import type { Backend } from '../../../../server/platform/backend';

const KEPT_MS = 30 * 86_400_000;

export async function sweepDeliveries({ database }: Backend): Promise<void> {
  await database
    .deleteFrom('webhook_deliveries')
    .where('state', '!=', 'pending')
    .where('created_at', '<', Date.now() - KEPT_MS)
    .execute();
}
