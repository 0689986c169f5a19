import type { Address } from './address';
import type { Database } from './database/connect';
import { Features } from './features';
import type { FileGrants, FileStore } from './files/file-store';
import type { Identity } from './identity/identity';
import type { Mailer } from './mail/mail';
import type { PluginModels } from './plugins/plugins';
import type { JobRunner } from './queue/runner';
import type { Settings } from './settings/settings';
import type { Reserve } from './storage/reserve';

/** What a feature's routes work with. */
export interface Backend {
  settings: Settings;
  address: Address;
  database: Database;
  files: FileStore;
  reserve: Reserve;
  grants: FileGrants;
  identity: Identity;
  mailer: Mailer;
  jobs: JobRunner;
  plugins: PluginModels;
  features: Features;
}
