import { DEFAULT_THEME, viewerPage, type Theme } from '../../../contracts/theme';
import type { Backend } from '../../platform/backend';
import type { Database } from '../../platform/database/connect';
import { viewerOrigin } from '../companies/subdomain';

declare module '../../platform/feature' {
  interface Feature {
    /** What a company has changed of the viewer's look. */
    themes?: readonly ((database: Database, companyId: string) => Promise<Partial<Theme>>)[];
  }
}

export async function themeOf({ database, features }: Backend, companyId: string): Promise<Theme> {
  const theme = { ...DEFAULT_THEME };
  for (const read of features.all('themes')) Object.assign(theme, await read(database, companyId));
  return theme;
}

/** The page that a company's viewer links lead to. */
export async function viewerPageOf(backend: Backend, companyId: string): Promise<string> {
  const origin = (await viewerOrigin(backend, companyId)) ?? backend.address.public;
  return viewerPage(origin, await themeOf(backend, companyId));
}
