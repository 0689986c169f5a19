import type { Api } from '../../../server/domain/access/api';
import type { Backend } from '../../../server/platform/backend';
import { toJson } from '../../../server/platform/database/json';
import {
  authoriseStore,
  connectStore,
  disconnectStore,
  getStore,
  setStoreUrl,
  updateStore,
} from '../contract/endpoints';
import type { StoreSettings } from '../contract/shopify';
import { approvalUrl, connectByApproval, connectByCredentials } from './connect';
import { describeStore } from './describe';
import { endConnection, forgetStore } from './disconnect';
import { shelve } from './shelf';
import { changeStore, isNamed, settingsOf, withStore } from './stores';

export function storeRoutes(api: Api, backend: Backend): void {
  const { database } = backend;

  const save = (
    companyId: string,
    { shopifyStoreUrl: shop, ...change }: Partial<StoreSettings> & { shopifyStoreUrl?: string },
  ) =>
    withStore(database, companyId, async (transaction, store) => {
      if (shop !== undefined && !isNamed(store, shop)) {
        await shelve(transaction, store);
        await forgetStore(transaction, store, shop);
      }
      await changeStore(transaction, companyId, { settings: toJson({ ...settingsOf(store), ...change }) });
    });

  api(getStore, ({ caller, language }) => describeStore(backend, caller.companyId, language));

  for (const endpoint of [updateStore, setStoreUrl]) {
    api(endpoint, async ({ caller, body, language }) => {
      await save(caller.companyId, body);
      return describeStore(backend, caller.companyId, language);
    });
  }

  api(authoriseStore, async ({ caller }) => ({ url: await approvalUrl(backend, caller) }));

  api(connectStore, async ({ caller, body, language }) => {
    await ('callback' in body
      ? connectByApproval(backend, caller, body.callback)
      : connectByCredentials(backend, caller.companyId, body));
    return describeStore(backend, caller.companyId, language);
  });

  api(disconnectStore, async ({ caller, language }) => {
    await withStore(database, caller.companyId, (transaction, store) => endConnection(transaction, store));
    return describeStore(backend, caller.companyId, language);
  });
}
