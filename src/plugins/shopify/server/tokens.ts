import { setTimeout as sleep } from 'node:timers/promises';
import { z } from 'zod';
import type { Backend } from '../../../server/platform/backend';
import { HttpError } from '../../../server/platform/errors/http-error';
import { log } from '../../../server/platform/monitoring/log';
import { seal, unseal } from '../../../server/platform/secrets/sealed';
import type { Settings } from '../../../server/platform/settings/settings';
import { endConnection } from './disconnect';
import { fetchShopify, isBusy } from './hosts';
import { shopifyMessages } from './messages';
import { readRefusal, type GrantRefusal } from './refusal';
import { connectionOf, findStore, isNamed, requireConnected, withStore, type StoreRow } from './stores';

export interface Tokens {
  access: string;
  refresh?: string;
  /** When to get new ones. */
  renewAt?: number;
}

const TIMEOUT_MS = 15_000;
/** Longer than a renewal can take. */
const LEASE_MS = TIMEOUT_MS + 5000;
const POLL_MS = 200;
/** The share of a token's life after which it is replaced. */
const USED_FOR = 0.9;

const grantSchema = z.object({
  access_token: z.string().min(1),
  refresh_token: z.string().nullish(),
  expires_in: z.number().nullish(),
});

export const sealFor = (settings: Settings, companyId: string, text: string): Promise<string> =>
  seal(settings, `shopify:${companyId}`, text);

const unsealFor = (settings: Settings, { company_id }: StoreRow, sealed: string): Promise<string> =>
  unseal(settings, `shopify:${company_id}`, sealed);

/** The secret of the store's custom app, or else of the operator's app. */
export async function appSecret(settings: Settings, store: StoreRow): Promise<string | undefined> {
  return store.sealed_secret ? unsealFor(settings, store, store.sealed_secret) : settings.PLINTH_SHOPIFY_CLIENT_SECRET;
}

export async function requestTokens(
  settings: Settings,
  shop: string,
  grant: Record<string, string>,
): Promise<Tokens | GrantRefusal> {
  const answer = await fetchShopify(settings, `https://${shop}/admin/oauth/access_token`, {
    method: 'POST',
    headers: { accept: 'application/json' },
    body: new URLSearchParams(grant),
    hosts: [shop],
    maxBytes: 1e6,
    timeoutMs: TIMEOUT_MS,
  });
  if (isBusy(answer)) throw new HttpError(502, shopifyMessages.unavailable({ status: answer.status }));
  if (answer.status === 404) throw new HttpError(400, shopifyMessages.storeNotFound({ shop }));
  if (answer.status === 402 || answer.status === 423)
    throw new HttpError(400, shopifyMessages.accessDenied({ status: answer.status }));
  if (!answer.ok) return readRefusal(answer, grant.client_secret!);
  const given = grantSchema.safeParse(await answer.json().catch(() => null)).data;
  if (!given) throw new HttpError(502, shopifyMessages.unreadableAnswer());
  const renewAt = given.expires_in ? Date.now() + given.expires_in * USED_FOR * 1000 : undefined;
  return { access: given.access_token, refresh: given.refresh_token ?? undefined, renewAt };
}

async function renewed(settings: Settings, store: StoreRow, { refresh }: Tokens): Promise<Tokens | GrantRefusal> {
  const { method, clientId } = connectionOf(store)!;
  const app = { client_id: clientId, client_secret: (await appSecret(settings, store)) ?? '' };
  if (method === 'credentials')
    return requestTokens(settings, store.shop, { ...app, grant_type: 'client_credentials' });
  if (!refresh) return { reason: 'There is no refresh token' };
  return requestTokens(settings, store.shop, { ...app, grant_type: 'refresh_token', refresh_token: refresh });
}

/** Each refresh replaces the refresh token, so only the process that holds the lease may ask. */
async function renewIfFirst({ database, settings }: Backend, store: StoreRow, old: Tokens): Promise<boolean> {
  const unchanged = database
    .updateTable('shopify_stores')
    .where('company_id', '=', store.company_id)
    .where('sealed_tokens', '=', store.sealed_tokens);
  const lease = unchanged.set({ renewing_until: Date.now() + LEASE_MS }).where('renewing_until', '<', Date.now());
  if (!(await lease.executeTakeFirst()).numUpdatedRows) return false;
  try {
    const tokens = await renewed(settings, store, old);
    if ('access' in tokens) {
      const sealed_tokens = await sealFor(settings, store.company_id, JSON.stringify(tokens));
      await unchanged.set({ sealed_tokens, renewing_until: 0 }).execute();
    } else {
      log.warn({ companyId: store.company_id, reason: tokens.reason }, 'Shopify refused to renew a token');
      await withStore(database, store.company_id, async (transaction, now) => {
        if (now.sealed_tokens === store.sealed_tokens) await endConnection(transaction, now, 'expired');
      });
    }
    return true;
  } catch (error) {
    await unchanged.set({ renewing_until: 0 }).execute();
    throw error;
  }
}

/** A token that has not expired, and is not the one that Shopify has just `refused`. */
export async function accessToken(
  backend: Backend,
  companyId: string,
  shop: string,
  refused?: string,
): Promise<string> {
  for (let fresh = false; ;) {
    const store = requireConnected(await findStore(backend.database, companyId));
    if (!isNamed(store, shop)) throw new HttpError(409, shopifyMessages.otherStore({ shop: store.shop }));
    const tokens = JSON.parse(await unsealFor(backend.settings, store, store.sealed_tokens!)) as Tokens;
    if (fresh || (tokens.access !== refused && Date.now() < (tokens.renewAt ?? Infinity))) return tokens.access;
    fresh = await renewIfFirst(backend, store, tokens);
    if (!fresh) await sleep(POLL_MS);
  }
}
