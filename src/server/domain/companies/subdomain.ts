import type { FastifyInstance } from 'fastify';
import type { Backend } from '../../platform/backend';
import { HttpError } from '../../platform/errors/http-error';
import { accountMessages } from './messages';

type Needs = Pick<Backend, 'database' | 'settings' | 'address'>;

/** Names that visitors would take for the operator's own. */
const RESERVED = new Set(['www', 'api', 'app', 'admin', 'cdn', 'mail', 'login', 'plinth']);
/** All that a company's viewer needs. */
const VIEWER_PATHS = /^\/(viewer|icon\.svg|(viewer|cdn|sdk)\/.*)$/;

const isUniqueViolation = ({ code }: { code?: string }): boolean =>
  code === '23505' || code === 'SQLITE_CONSTRAINT_UNIQUE';

export async function setSubdomain(
  { database, settings, address }: Needs,
  companyId: string,
  name: string,
): Promise<void> {
  const taken = new HttpError(409, accountMessages.subdomainTaken(), 'customDomain');
  if (RESERVED.has(name) || `${name}.${settings.PLINTH_WILDCARD_DOMAIN}` === new URL(address.public).hostname)
    throw taken;
  await database
    .updateTable('companies')
    .set({ subdomain: name || null })
    .where('id', '=', companyId)
    .execute()
    .catch((error: Error & { code?: string }) => Promise.reject(isUniqueViolation(error) ? taken : error));
}

/** Where a company's own subdomain serves its viewer, if it has one. Scheme and port are the public address's. */
export async function viewerOrigin(
  { database, settings, address }: Needs,
  companyId: string,
): Promise<string | undefined> {
  const domain = settings.PLINTH_WILDCARD_DOMAIN;
  if (!domain) return undefined;
  const company = await database
    .selectFrom('companies')
    .select('subdomain')
    .where('id', '=', companyId)
    .executeTakeFirst();
  if (!company?.subdomain) return undefined;
  return Object.assign(new URL(address.public), { hostname: `${company.subdomain}.${domain}` }).origin;
}

/** A company's subdomain serves its own published models and nothing else: no workbench, and no sign-in. */
export function serveSubdomains(app: FastifyInstance, { database, settings, address }: Backend): void {
  if (!settings.PLINTH_WILDCARD_DOMAIN) return;
  const suffix = `.${settings.PLINTH_WILDCARD_DOMAIN}`;

  app.addHook('onRequest', async (request) => {
    const host = request.hostname.toLowerCase().replace(/\.$/, '');
    if (!host.endsWith(suffix) || host === new URL(address.public).hostname) return;
    const name = host.slice(0, -suffix.length);
    const company = await database
      .selectFrom('companies')
      .select('id')
      .where('subdomain', '=', name)
      .executeTakeFirst();
    const { url = '', config } = request.routeOptions;
    if (!company || !(config.forViewers || VIEWER_PATHS.test(url)))
      throw new HttpError(404, accountMessages.notOnSubdomain());
    // The viewer's routes refuse a model that is not of the company that the address names.
    Object.assign(request.params as object, { companyId: company.id });
  });
}
