import type { Member } from '../../../server/domain/companies/members';
import type { Backend } from '../../../server/platform/backend';
import { toJson } from '../../../server/platform/database/json';
import { limit } from '../../../server/platform/database/rate-limit';
import { HttpError } from '../../../server/platform/errors/http-error';
import { enqueueTask } from '../../../server/platform/queue/tasks';
import { seal, unseal } from '../../../server/platform/secrets/sealed';
import { isShopName, SHOPIFY_CALLBACK, SHOPIFY_SCOPES } from '../contract/shopify';
import { Admin } from './admin';
import { isTransient } from './failure';
import { requireEnabled, targetUrl } from './hosts';
import { resumeMedia } from './media';
import { shopifyMessages } from './messages';
import { SHOP } from './operations';
import { connectAs, isTaken } from './permanent-name';
import { explainCredentials } from './refusal';
import { isSignedCallback } from './signatures';
import { changeStore, findStore, isNamed, withStore, type Connection } from './stores';
import { subscribeTask } from './subscribe-task';
import { requestTokens, sealFor, type Tokens } from './tokens';

const APPROVAL_MS = 30 * 60_000;
const ATTEMPTS = { max: 60, seconds: 3600 };

/** Binds the OAuth `state` to one user and store, so that nobody can be tricked into finishing another's approval. */
const purposeOf = ({ companyId, sub }: Member, shop: string): string => `shopify-approval:${companyId}:${sub}:${shop}`;

async function shopToConnect({ database, settings }: Backend, companyId: string): Promise<string> {
  requireEnabled(settings);
  const shop = (await findStore(database, companyId))?.shop;
  if (!shop) throw new HttpError(409, shopifyMessages.noStoreUrl());
  await limit(database, `shopify-connect:${companyId}`, ATTEMPTS);
  return shop;
}

function operatorsApp({ settings }: Backend): { client_id: string; client_secret: string } {
  const { PLINTH_SHOPIFY_CLIENT_ID: client_id, PLINTH_SHOPIFY_CLIENT_SECRET: client_secret } = settings;
  if (!client_id || !client_secret) throw new HttpError(409, shopifyMessages.noApp());
  return { client_id, client_secret };
}

export async function approvalUrl(backend: Backend, caller: Member): Promise<string> {
  const shop = await shopToConnect(backend, caller.companyId);
  const query = new URLSearchParams({
    client_id: operatorsApp(backend).client_id,
    scope: SHOPIFY_SCOPES.join(),
    redirect_uri: backend.address.public + SHOPIFY_CALLBACK,
    state: await seal(backend.settings, purposeOf(caller, shop), String(Date.now() + APPROVAL_MS)),
  });
  return targetUrl(backend.settings, new URL(`https://${shop}/admin/oauth/authorize?${query}`)).href;
}

interface Granted {
  /** The company's store, as it is stored. */
  shop: string;
  /** The name under which Shopify gave the tokens. */
  grantedAt: string;
  tokens: Tokens;
  clientId: string;
  /** Only for a custom app. */
  clientSecret?: string;
}

const askAbout = ({ settings }: Backend, shop: string, { access }: Tokens) =>
  new Admin(settings, shop, async () => access).call(SHOP);

/** A token opens one store, under any of its names. */
async function opens(backend: Backend, shop: string, tokens: Tokens): Promise<boolean> {
  return askAbout(backend, shop, tokens).then(Boolean, (error: unknown) => isTransient(error) && Promise.reject(error));
}

async function saveConnection(
  backend: Backend,
  companyId: string,
  { shop, grantedAt, tokens, clientId, clientSecret }: Granted,
): Promise<void> {
  const { database, settings } = backend;
  const about = await askAbout(backend, grantedAt, tokens);
  const { myshopifyDomain: permanent, primaryDomain } = about.shop;
  if (![grantedAt, primaryDomain.host].includes(shop) && !(await opens(backend, shop, tokens)))
    throw new HttpError(400, shopifyMessages.otherApproval({ approved: permanent, shop }));
  const held = about.currentAppInstallation.accessScopes.map(({ handle }) => handle);
  // A write scope includes its read scope.
  const missing = SHOPIFY_SCOPES.filter(
    (scope) => !held.includes(scope) && !held.includes(scope.replace('read_', 'write_')),
  );
  if (missing.length) throw new HttpError(400, shopifyMessages.missingScopes({ scopes: missing.join(', ') }));

  const connection: Connection = {
    state: 'connected',
    method: clientSecret ? 'credentials' : 'oauth',
    name: about.shop.name,
    domain: primaryDomain.host,
    clientId,
    since: Date.now(),
  };
  const change = {
    connection: toJson(connection),
    checked_at: Date.now(),
    sealed_tokens: await sealFor(settings, companyId, JSON.stringify(tokens)),
    sealed_secret: clientSecret ? await sealFor(settings, companyId, clientSecret) : null,
    renewing_until: 0,
    failure: null,
  };
  await withStore(database, companyId, async (transaction, store) => {
    if (!isNamed(store, shop)) throw new HttpError(409, shopifyMessages.otherStore({ shop: store.shop }));
    if (await isTaken(transaction, companyId, [shop, permanent]))
      throw new HttpError(409, shopifyMessages.storeTaken({ shop }));
    await connectAs(transaction, store, permanent);
    await changeStore(transaction, companyId, change);
    await enqueueTask(transaction, subscribeTask, { companyId }, { key: 'store' });
    await resumeMedia(transaction, companyId);
  });
  backend.jobs.wake();
}

export async function connectByApproval(backend: Backend, caller: Member, callback: string): Promise<void> {
  const shop = await shopToConnect(backend, caller.companyId);
  const app = operatorsApp(backend);
  const query = new URLSearchParams(callback);
  const until = await unseal(backend.settings, purposeOf(caller, shop), query.get('state') ?? '').catch(() => '0');
  const grantedAt = query.get('shop') ?? '';
  const genuine = Number(until) > Date.now() && isShopName(grantedAt) && isSignedCallback(app.client_secret, query);
  if (!genuine) throw new HttpError(400, shopifyMessages.invalidApproval());
  const grant = { ...app, code: query.get('code') ?? '', expiring: '1' };
  const tokens = await requestTokens(backend.settings, grantedAt, grant);
  if ('reason' in tokens) throw new HttpError(400, shopifyMessages.approvalRefused({ reason: tokens.reason }));
  await saveConnection(backend, caller.companyId, { shop, grantedAt, tokens, clientId: app.client_id });
}

export async function connectByCredentials(
  backend: Backend,
  companyId: string,
  { clientId, clientSecret }: { clientId: string; clientSecret: string },
): Promise<void> {
  const shop = await shopToConnect(backend, companyId);
  const grant = { grant_type: 'client_credentials', client_id: clientId, client_secret: clientSecret };
  const tokens = await requestTokens(backend.settings, shop, grant);
  if ('reason' in tokens) throw new HttpError(400, explainCredentials(shop, tokens), 'clientSecret');
  await saveConnection(backend, companyId, { shop, grantedAt: shop, tokens, clientId, clientSecret });
}
