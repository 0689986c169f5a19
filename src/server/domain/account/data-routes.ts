import type { FastifyInstance } from 'fastify';
import { deleteCompany, exportCompany, getFrameDomains, setFrameDomains } from '../../../contracts/api/company-data';
import { isNameOf } from '../../../contracts/company';
import type { Backend } from '../../platform/backend';
import { toJson } from '../../platform/database/json';
import { limit } from '../../platform/database/rate-limit';
import { HttpError } from '../../platform/errors/http-error';
import { logFailure } from '../../platform/monitoring/log';
import { noteForLog } from '../../platform/monitoring/requests';
import { hashOfToken, randomToken } from '../../platform/random-token';
import { eraseIfQuick } from '../../platform/storage/erase';
import type { Api } from '../access/api';
import { readCompany } from '../companies/companies';
import { frameDomainsOf } from '../companies/framing';
import { findMembership } from '../companies/members';
import { accountMessages } from '../companies/messages';
import { removeFiles, removeRecords, settleObligations } from './delete-company';
import { exportOf } from './export';

const DOWNLOAD_PATH = '/api/export';
const LINK_MS = 5 * 60_000;
const EXPORTS_PER_COMPANY = { max: 10, seconds: 3600 };

export function dataRoutes(api: Api, backend: Backend): void {
  const { database } = backend;

  api(getFrameDomains, async ({ caller }) => ({ domains: await frameDomainsOf(database, caller.companyId) }));

  api(setFrameDomains, async ({ caller, body: { domains } }) => {
    const company = database.updateTable('companies').where('id', '=', caller.companyId);
    await company.set({ frame_domains: toJson(domains) }).execute();
    return { domains };
  });

  api(exportCompany, async ({ caller: { companyId, sub }, absolute }) => {
    await limit(database, `export ${companyId}`, EXPORTS_PER_COMPANY);
    const token = randomToken();
    await database
      .insertInto('export_links')
      .values({ token_hash: hashOfToken(token), company_id: companyId, sub, expires_at: Date.now() + LINK_MS })
      .execute();
    return { url: absolute(`${DOWNLOAD_PATH}?token=${token}`) };
  });

  api(deleteCompany, async ({ caller: { companyId }, body }) => {
    if (!isNameOf(await readCompany(database, companyId), body.name))
      throw new HttpError(400, accountMessages.wrongCompanyName(), 'name');
    await settleObligations(backend, companyId);
    await removeRecords(backend, companyId);
    await eraseIfQuick(backend).catch(logFailure('The next sweep erases what was deleted', { companyId }));
    // Not awaited: the files are unreachable now, and deleting a large store takes minutes.
    removeFiles(backend, companyId).catch(logFailure('Files of a deleted company remain for the sweep', { companyId }));
    return {};
  });
}

/** A browser saves a large file only from a link, which cannot carry the user's token. */
export function exportDownload(app: FastifyInstance, backend: Backend): void {
  const { database } = backend;
  app.get<{ Querystring: { token?: unknown } }>(DOWNLOAD_PATH, { exposeHeadRoute: false }, async (request, reply) => {
    const link = await database
      .deleteFrom('export_links')
      .where('token_hash', '=', hashOfToken(String(request.query.token)))
      .where('expires_at', '>', Date.now())
      .returningAll()
      .executeTakeFirst();
    const member = link && (await findMembership(database, link.sub));
    if (member?.role !== 'ADMIN' || member.companyId !== link?.company_id)
      throw new HttpError(404, accountMessages.exportLinkExpired());
    const { companyId, sub: userId } = member;
    noteForLog(request, { companyId, userId });
    const zip = await exportOf(backend, companyId);
    zip.on('error', logFailure('An export broke off', { companyId, requestId: request.id }));
    return reply
      .type('application/zip')
      .header('cache-control', 'no-store')
      .header('content-disposition', `attachment; filename="plinth-${new Date().toISOString().slice(0, 10)}.zip"`)
      .send(zip);
  });
}

export async function sweepExportLinks({ database }: Backend): Promise<void> {
  await database.deleteFrom('export_links').where('expires_at', '<', Date.now()).execute();
}
