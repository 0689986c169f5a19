import type { Settings } from '../../platform/settings/settings';

/** Asks the operator's hook to purge a model's URLs from the CDN, or all of a company's. */
export async function purgeCdn(
  settings: Settings,
  origin: string,
  { companyId, modelId }: { companyId: string; modelId?: string },
  signal: AbortSignal,
): Promise<void> {
  const { PLINTH_CDN_PURGE_URL: hook, PLINTH_CDN_PURGE_TOKEN: token, PLINTH_CDN_URL: cdn } = settings;
  if (!hook) return;
  const paths = modelId ? [`${companyId}/${modelId}`, modelId] : [companyId];
  const response = await fetch(hook, {
    method: 'POST',
    headers: { 'content-type': 'application/json', ...(token && { authorization: `Bearer ${token}` }) },
    body: JSON.stringify({ companyId, modelId, prefixes: paths.map((path) => `${cdn ?? origin}/cdn/${path}/`) }),
    redirect: 'error',
    signal,
  });
  await response.body?.cancel();
  if (!response.ok) throw new Error(`The CDN's purge hook answered HTTP ${response.status}`);
}
