import { HttpError } from '../../../server/platform/errors/http-error';
import { guardedFetch, type OutboundRequest } from '../../../server/platform/outbound/fetch';
import { checkUrl } from '../../../server/platform/outbound/guard';
import type { Settings } from '../../../server/platform/settings/settings';
import { shopifyMessages } from './messages';
import { isEnabled } from './settings';

export const CDN_HOST = 'cdn.shopify.com';
/** Where Shopify takes staged uploads. */
export const UPLOAD_HOSTS = ['storage.googleapis.com', 'shopify-staged-uploads.storage.googleapis.com'];

/** With `PLINTH_SHOPIFY_URL`, every request goes to that stand-in, with the real host as the first path segment. */
export function targetUrl({ PLINTH_SHOPIFY_URL }: Settings, url: URL): URL {
  return PLINTH_SHOPIFY_URL ? new URL(`/${url.host}${url.pathname}${url.search}`, PLINTH_SHOPIFY_URL) : url;
}

export function requireEnabled(settings: Settings): void {
  if (!isEnabled(settings)) throw new HttpError(409, shopifyMessages.disabled());
}

/** Every request to Shopify goes through here. */
export async function fetchShopify(
  settings: Settings,
  address: string,
  request: OutboundRequest & { hosts: readonly string[] },
): Promise<Response> {
  requireEnabled(settings);
  const url = targetUrl(settings, checkUrl(address, request.hosts));
  return guardedFetch(settings, url, settings.PLINTH_SHOPIFY_URL ? { ...request, hosts: [url.host] } : request);
}

export const isBusy = ({ status }: Response): boolean => status === 429 || status >= 500;
