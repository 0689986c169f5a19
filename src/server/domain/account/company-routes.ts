import {
  createCompany,
  getBasicInfo,
  getCompany,
  getUsage,
  setBasicInfo,
  setWebsiteInfo,
} from '../../../contracts/api/account';
import { getCompanySetting } from '../../../contracts/api/theme';
import type { Backend } from '../../platform/backend';
import { log } from '../../platform/monitoring/log';
import type { Api } from '../access/api';
import { editCompany, foundCompany, readCompany } from '../companies/companies';
import { quotaOf } from '../companies/quota';
import { setSubdomain } from '../companies/subdomain';
import { themeOf } from '../links/theme';
import { guideMail } from './mails';
import { seatsTaken } from './team';

export function companyRoutes(api: Api, backend: Backend): void {
  const { database, mailer, address } = backend;

  api(createCompany, async ({ caller, body, language }) => {
    const id = await foundCompany(backend, caller, body);
    const company = await readCompany(database, id);
    if (!body.sendGuide) return company;
    try {
      await mailer.send(guideMail(caller, address.public, backend.plugins.formats, language));
      return { ...company, guideSent: true };
    } catch (error) {
      // The company is created even if the guide cannot be mailed.
      log.error({ err: error, companyId: id }, 'The guide was not sent');
      return { ...company, guideSent: false };
    }
  });

  api(getCompany, ({ caller }) => readCompany(database, caller.companyId));

  api(getBasicInfo, ({ caller }) => readCompany(database, caller.companyId));

  api(setBasicInfo, async ({ caller: { companyId }, body }) => {
    await database.transaction().execute((transaction) => editCompany(transaction, companyId, body));
    return readCompany(database, companyId);
  });

  api(setWebsiteInfo, async ({ caller: { companyId }, body: { customDomain, ...change } }) => {
    await database.transaction().execute(async (transaction) => {
      await editCompany(transaction, companyId, change);
      if (customDomain !== undefined)
        await setSubdomain({ ...backend, database: transaction }, companyId, customDomain);
    });
    return readCompany(database, companyId);
  });

  api(getCompanySetting, ({ caller }) => themeOf(backend, caller.companyId));

  api(getUsage, async ({ caller: { companyId } }) => {
    const { plan, storageBytes, modelCount } = await readCompany(database, companyId);
    const used = { users: await seatsTaken(database, companyId), storageBytes, models: modelCount };
    return { plan, used, quota: await quotaOf(database, companyId) };
  });
}
