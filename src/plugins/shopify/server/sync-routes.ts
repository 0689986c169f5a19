import type { Api } from '../../../server/domain/access/api';
import { requireModel } from '../../../server/domain/models/records';
import type { Backend } from '../../../server/platform/backend';
import type { Database } from '../../../server/platform/database/connect';
import { fromJson } from '../../../server/platform/database/json';
import { HttpError } from '../../../server/platform/errors/http-error';
import { attachStoreMedia, linkStoreProduct, listStoreProducts, stopSync, syncStore } from '../contract/endpoints';
import { STORE_CATEGORIES } from '../contract/shopify';
import { describeStore, listProducts } from './describe';
import { haltSync } from './disconnect';
import { requireEnabled } from './hosts';
import { enqueueMakeTask } from './make-task';
import { reviewMedia, wantMedia } from './media';
import { shopifyMessages } from './messages';
import type { Plan } from './plan';
import { applyLink, changeProduct, columnsOf, findProduct, plansFor, type ProductRow } from './products';
import { changeStore, isNamed, requireConnected, settingsOf, withStore } from './stores';
import { startSync } from './sync';

async function requireProduct(database: Database, companyId: string, productId: number): Promise<ProductRow> {
  const row = await findProduct(database, companyId, productId);
  if (!row) throw new HttpError(404, shopifyMessages.productNotFound());
  return row;
}

export function syncRoutes(api: Api, backend: Backend): void {
  const { database, settings, jobs } = backend;

  api(syncStore, async ({ caller: { companyId, sub, actor }, body, language }) => {
    const { shopifyStoreUrl, ...how } = body ?? {};
    requireEnabled(settings);
    await withStore(database, companyId, async (transaction, store) => {
      requireConnected(store);
      if (shopifyStoreUrl && !isNamed(store, shopifyStoreUrl))
        throw new HttpError(409, shopifyMessages.otherStore({ shop: store.shop }));
      if (!STORE_CATEGORIES.some((category) => settingsOf(store)[category]))
        throw new HttpError(409, shopifyMessages.noCategory());
      await changeStore(transaction, companyId, { synced_by: sub });
      await startSync(transaction, companyId, { ...how, cause: 'user', actor });
    });
    // Wake the runner afterwards, so that the response shows the sync at its start.
    return describeStore(backend, companyId, language).finally(() => jobs.wake());
  });

  api(stopSync, async ({ caller: { companyId }, language }) => {
    await withStore(database, companyId, async (transaction, store) => {
      await haltSync(transaction, store, shopifyMessages.syncStopped());
      await enqueueMakeTask(transaction, companyId);
    });
    return describeStore(backend, companyId, language);
  });

  api(listStoreProducts, ({ caller, query, language }) => listProducts(backend, caller.companyId, query, language));

  api(linkStoreProduct, async ({ caller: { companyId, actor }, params, body: { model } }) => {
    await withStore(database, companyId, async (transaction, store) => {
      const before = await requireProduct(transaction, companyId, params.productId);
      if (before.state === 'making') throw new HttpError(409, shopifyMessages.productInProgress());
      const byHand = model !== 'none' && model !== 'auto' && (await requireModel(transaction, companyId, model));
      const row: ProductRow = {
        ...before,
        link: byHand ? 'hand' : model === 'none' ? 'none' : null,
        model_id: byHand ? model : null,
      };
      const [plan] = (await plansFor(transaction, backend, store, [{ row, listing: fromJson(row, 'listing') }])) as [
        Plan,
      ];
      // What costs credits waits for the next sync. Meanwhile a model that was made earlier is the product's again.
      const modelId = plan.action === 'update' ? fromJson(row, 'made')!.modelId : null;
      await applyLink(
        transaction,
        backend,
        row,
        plan.link ?? { kind: modelId ? 'generated' : null, modelId, url: '', targets: [] },
        actor,
      );
      await changeProduct(transaction, row, {
        ...columnsOf(plan),
        state: plan.order ? 'planned' : 'done',
        notes: null,
      });
    });
    jobs.wake();
    return {};
  });

  api(attachStoreMedia, async ({ caller: { companyId }, params: { productId }, body }) => {
    await withStore(database, companyId, async (transaction, store) => {
      const { model_id } = await requireProduct(transaction, companyId, productId);
      requireConnected(store);
      if (!body.attached) return reviewMedia(transaction, companyId, productId, 0);
      if (!model_id || !(await requireModel(transaction, companyId, model_id)).release_id)
        throw new HttpError(409, shopifyMessages.notPublished());
      await wantMedia(transaction, companyId, productId);
    });
    jobs.wake();
    return {};
  });
}
