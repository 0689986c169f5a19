// Decides, as an order is accepted, whether its result may go live.
import { documentOf, requireModel, type ModelRow } from '../../../server/domain/models/records';
import { readRelease, type LiveRelease } from '../../../server/domain/publishing/live';
import { noteTurn, takeTurn } from '../../../server/domain/publishing/turns';
import type { Database } from '../../../server/platform/database/connect';
import type { MadeFrom } from '../contract/made-from';
import { seenSizes, unseenOf } from '../contract/doubts';
import type { Order } from './generate';
import type { AcceptedOrder } from './generations';
import { generationMessages } from './messages';

type Plan = Pick<AcceptedOrder, 'publish' | 'turn' | 'notLive' | 'staying' | 'live' | 'unseen' | 'unattended'>;

const indicesIn = (live?: LiveRelease): number[] => live?.release.variants.map(({ index }) => index) ?? [];

/** An unattended order updates what is live. It does not bring back a model that is not, or put a colleague's draft live. */
function limitsOf(order: Order, row: ModelRow, live?: LiveRelease): Omit<Plan, 'publish'> {
  if (!(order.storeIds ?? order.unattended) || !row.source) return {};
  if (!live) return order.checked ? {} : { notLive: generationMessages.staysDraft() };
  const isClean = live.revision === row.revision;
  return {
    unattended: true,
    ...(!isClean && { notLive: generationMessages.waitsWithDraft() }),
    // A store's page goes on showing the variants that stay live.
    ...(order.storeIds && { staying: isClean ? live.heldBack : indicesIn(live), live: indicesIn(live) }),
  };
}

export async function planPublish(transaction: Database, order: Order, sizes: MadeFrom[]): Promise<Plan> {
  const row = await requireModel(transaction, order.companyId, order.modelId);
  const live = await readRelease(transaction, row.id, row.release_id);
  const seen = seenSizes(documentOf(row), live);
  const unseen = sizes.map((size) => (order.checked ? 'none' : unseenOf(size, seen)));
  if (!order.publish || order.recipe.kind === 'furniture') return { publish: false, unseen };
  const limits = limitsOf(order, row, live);
  if (limits.notLive) return { publish: false, unseen, ...limits };
  const turn = await takeTurn(transaction, order.companyId);
  await noteTurn(transaction, order.modelId, 'published_turn', turn);
  return { publish: true, turn, unseen, ...limits };
}
