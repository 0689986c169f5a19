import { posix } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { HttpError } from '../../../server/platform/errors/http-error';
import type { TaskContext } from '../../../server/platform/queue/task-kind';
import { assetLimitOf } from '../../../server/platform/settings/settings';
import { isTransient } from './failure';
import { CDN_HOST, fetchShopify, isBusy } from './hosts';
import { shopifyMessages } from './messages';
import { connectionOf, type StoreRow } from './stores';

const RETRY_DELAYS_MS = [250, 1000];

/** From the store or its CDN, and nowhere else. */
export async function fetchPhoto(
  { settings, signal }: TaskContext,
  store: StoreRow,
  address: string,
): Promise<{ name: string; bytes: Uint8Array }> {
  const hosts = [CDN_HOST, store.shop, store.alias ?? store.shop, connectionOf(store)!.domain];
  for (let attempt = 0; ; attempt++) {
    try {
      const answer = await fetchShopify(settings, address, { hosts, maxBytes: assetLimitOf(settings), signal });
      if (!answer.ok)
        throw new HttpError(isBusy(answer) ? 502 : 400, shopifyMessages.photoFetchFailed({ status: answer.status }));
      return {
        name: posix.basename(new URL(address).pathname).slice(-100),
        bytes: new Uint8Array(await answer.arrayBuffer()),
      };
    } catch (error) {
      if (!isTransient(error) || attempt === RETRY_DELAYS_MS.length) throw error;
      await sleep(RETRY_DELAYS_MS[attempt], undefined, { signal });
    }
  }
}
