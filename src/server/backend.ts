import type { Database } from './adapters/database/connect';
import type { FileGrants, FileStore } from './adapters/files/file-store';
import type { Identity } from './adapters/identity';
import type { Mailer } from './adapters/mail';
import type { Address } from './address';
import type { JobRunner } from './jobs/runner';
import type { PluginModels } from './plugins';
import type { Settings } from './settings';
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
}
