import { z } from 'zod';
import {
  endAllSessions,
  getCaller,
  getConfig,
  getPreferences,
  getSession,
  setPreference,
} from '../../../contracts/api/account';
import type { Backend } from '../../platform/backend';
import { fromJson, toJson } from '../../platform/database/json';
import { HttpError } from '../../platform/errors/http-error';
import { assetLimitOf } from '../../platform/settings/settings';
import type { Api } from '../access/api';
import { signUpIsOpen } from '../companies/admission';
import { claimsOf } from '../companies/members';
import { accountMessages } from '../companies/messages';
import { outsidePluginsUrl } from '../site/plugin-files';
import { fileLimitOf } from '../uploads/file-limit';

const MAX_PREFERENCE_LENGTH = 100_000;
const MAX_PREFERENCES = 200;

export function accountRoutes(api: Api, backend: Backend): void {
  const { database, identity, address, mailer, settings, plugins } = backend;
  const outsidePlugins = outsidePluginsUrl(plugins.outside);

  api(getConfig, async ({ absolute }) => ({
    identity: { ...identity.client, endpoint: absolute(identity.client.endpoint) },
    signIn: { ...identity.signIn, oauthUrl: absolute(identity.signIn.oauthUrl), signUp: await signUpIsOpen(backend) },
    wildcardDomain: settings.PLINTH_WILDCARD_DOMAIN,
    publicUrl: address.public,
    loopback: address.loopback,
    mail: mailer.kind,
    maxFileBytes: assetLimitOf(settings),
    formats: plugins.formats,
    plugins: plugins.ids,
    outsidePlugins,
    pluginBuild: settings.PLINTH_PLUGIN_BUILD,
  }));

  api(getSession, ({ caller }) => claimsOf(database, caller));

  api(getCaller, async ({ caller: { companyId } }) => ({
    companyId,
    maxFileBytes: await fileLimitOf(backend, companyId),
  }));

  api(endAllSessions, async ({ caller }) => {
    if (!caller.unverified) await identity.signOutAddress(caller.email);
    return {};
  });

  api(getPreferences, async ({ caller }) => {
    const rows = await database
      .selectFrom('preferences')
      .select(['key', 'value'])
      .where('sub', '=', caller.sub)
      .execute();
    return Object.fromEntries(rows.map((row) => [row.key, fromJson(row, 'value', z.unknown())]));
  });

  api(setPreference, async ({ caller: { sub }, params: { key }, body }) => {
    const value = toJson(body.value);
    const others = await database
      .selectFrom('preferences')
      .select('key')
      .where('sub', '=', sub)
      .where('key', '!=', key)
      .execute();
    if (value.length > MAX_PREFERENCE_LENGTH || others.length >= MAX_PREFERENCES) {
      throw new HttpError(
        413,
        accountMessages.tooManyPreferences({ limit: MAX_PREFERENCES, length: MAX_PREFERENCE_LENGTH }),
      );
    }
    await database
      .insertInto('preferences')
      .values({ sub, key, value })
      .onConflict((conflict) => conflict.columns(['sub', 'key']).doUpdateSet({ value }))
      .execute();
    return {};
  });
}
