import type { Backend } from '../../platform/backend';
import type { Database } from '../../platform/database/connect';
import { fromJson } from '../../platform/database/json';

export async function frameDomainsOf(database: Database, companyId: string): Promise<string[]> {
  const row = await database
    .selectFrom('companies')
    .select('frame_domains')
    .where('id', '=', companyId)
    .executeTakeFirst();
  return fromJson(row, 'frame_domains') ?? [];
}

/** The `frame-ancestors` of a company's viewer. The workbench may always show it, also from a company's subdomain. */
export async function frameAncestorsOf({ database, address }: Backend, companyId: string): Promise<string[]> {
  const domains = await frameDomainsOf(database, companyId);
  return domains.length ? ["'self'", address.public, ...domains] : ['*'];
}
