import type { FastifyInstance } from 'fastify';
import { accounts } from './domain/companies/accounts';
import { featuresOf } from './features';
import { Address } from './platform/address';
import type { Backend } from './platform/backend';
import { openGrants } from './platform/files/open-grants';
import { openCognito } from './platform/identity/cognito/open';
import { cognitoPoolOf } from './platform/identity/settings';
import { openUserPool } from './platform/identity/user-pool/open';
import { createMailer } from './platform/mail/mail';
import { loadPluginModels, readPluginList } from './platform/plugins/plugins';
import { JobRunner } from './platform/queue/runner';
import type { Settings } from './platform/settings/settings';
import { openStorage } from './platform/storage/open-storage';

/** Opens each adapter that the settings choose. Those that have routes add them to `app`. */
export async function openBackend(settings: Settings, app: FastifyInstance): Promise<Backend> {
  const plugins = await loadPluginModels(await readPluginList(settings.PLINTH_PLUGINS));
  const features = featuresOf(plugins.ids);
  const address = new Address(settings.PLINTH_PUBLIC_URL, Boolean(settings.PLINTH_CERT));
  const { database, files, reserve } = await openStorage(settings, features.stored);
  const mailer = createMailer(settings);
  const cognito = cognitoPoolOf(settings);
  return {
    settings,
    address,
    database,
    files,
    reserve,
    mailer,
    plugins,
    features,
    grants: await openGrants(app, { settings, files, database }),
    identity: cognito
      ? openCognito(cognito, settings, database, accounts)
      : await openUserPool(app, { settings, database, mailer, address, accounts }),
    jobs: new JobRunner(),
  };
}
