import type { Release } from '../../../contracts/release';
import type { Backend } from '../../platform/backend';
import { themeOf } from '../links/theme';

/** What browsers get. The theme is added here, so that a change to it needs no publish. */
export async function servedRelease(backend: Backend, release: Release): Promise<Release> {
  const cdn = release.review ? undefined : backend.settings.PLINTH_CDN_URL;
  return { ...release, storedAs: undefined, cdn, theme: await themeOf(backend, release.companyId) };
}
