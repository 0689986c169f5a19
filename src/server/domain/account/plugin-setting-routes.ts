import { changePluginSetting, getPluginSettings } from '../../../contracts/api/plugin-settings';
import { isEqual } from '../../../core';
import { changeSetting, readSetting, type StoredSettings } from '../../../core/company-setting';
import type { Backend } from '../../platform/backend';
import { HttpError } from '../../platform/errors/http-error';
import type { Api } from '../access/api';
import { accountMessages } from '../companies/messages';
import { storedSettingsOf, storeSetting } from '../companies/plugin-settings';
import { lockCompany } from '../companies/quota';
import { auditCompanyAgain } from '../publishing/rule-changes';

export function pluginSettingRoutes(api: Api, { database, plugins }: Backend): void {
  const describe = (stored: StoredSettings): { settings: StoredSettings } => ({
    settings: Object.fromEntries(plugins.companySettings.map((each) => [each.key, readSetting(each, stored)])),
  });

  api(getPluginSettings, async ({ caller }) => describe(await storedSettingsOf(database, caller.companyId)));

  api(changePluginSetting, async ({ caller: { companyId }, body: { key, changes } }) => {
    const setting = plugins.companySettings.find((each) => each.key === key);
    if (!setting) throw new HttpError(404, accountMessages.noPluginSetting({ key }));
    return database.transaction().execute(async (transaction) => {
      // The lock lets two admins' changes add up.
      await lockCompany(transaction, companyId);
      const before = await storedSettingsOf(transaction, companyId);
      const after = { ...before, [key]: changeSetting(setting, before, changes) };
      if (!isEqual(before, after)) {
        await storeSetting(transaction, companyId, key, after[key]!);
        await auditCompanyAgain(transaction, plugins, companyId);
      }
      return describe(after);
    });
  });
}
