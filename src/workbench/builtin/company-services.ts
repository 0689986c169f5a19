// What an outside plugin learns of the user and their company.
import { defineService, PLUGINS, type Service } from '../../core';
import { COMPANY_SETTINGS, SAVE_COMPANY_SETTING } from '../../core/company-setting';
import { USER } from '../../core/user';
import { API, I18N, MESSAGES, QUERIES, SESSION } from '../../services';
import { SERVER_SETTINGS, ServerSettings, userOf } from '../../services/company-settings';

export const companyServices: Service[] = [
  defineService({
    token: USER,
    needs: { session: SESSION },
    create: ({ session }) => ({
      get current() {
        return userOf(session);
      },
    }),
  }),
  defineService({
    token: SERVER_SETTINGS,
    needs: { api: API, queries: QUERIES, session: SESSION, plugins: PLUGINS },
    eager: true,
    create: (needs) => new ServerSettings(needs),
  }),
  defineService({ token: COMPANY_SETTINGS, needs: { settings: SERVER_SETTINGS }, create: ({ settings }) => settings }),
  defineService({
    token: SAVE_COMPANY_SETTING,
    needs: { settings: SERVER_SETTINGS, messages: MESSAGES, i18n: I18N },
    create:
      ({ settings, messages, i18n }) =>
      async (setting, changes) => {
        await settings.save(setting, changes);
        messages.show('success', i18n.t('companySetting.saved'));
      },
  }),
];
