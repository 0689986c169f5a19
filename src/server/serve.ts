import { mkdir } from 'node:fs/promises';
import type { AddressInfo } from 'node:net';
import { claimsOf } from './account/members';
import { accountRoutes } from './account/routes';
import { connectDatabase } from './adapters/database/connect';
import { DiskFiles } from './adapters/files/disk-files';
import { DiskGrants } from './adapters/files/disk-grants';
import { createMailer } from './adapters/mail';
import { openUserPool } from './adapters/user-pool/open';
import { Address } from './address';
import type { Backend } from './backend';
import { createApp } from './http/app';
import { createApi } from './http/api';
import { jobRoutes } from './jobs/routes';
import { JobRunner } from './jobs/runner';
import { conversionRoutes } from './models/conversion-routes';
import { modelRoutes } from './models/routes';
import { sceneRoutes } from './models/scene-routes';
import { searchRoutes } from './models/search-routes';
import { loadPluginModels, readPluginList } from './plugins';
import { cdnRoutes } from './publishing/cdn-routes';
import { publishingRoutes } from './publishing/routes';
import { viewerRoutes } from './publishing/viewer-routes';
import type { Settings } from './settings';
import { manualRoutes } from './site/manual-routes';
import { siteRoutes } from './site/routes';
import { uploadRoutes } from './uploads/routes';
import { sweepUploads } from './uploads/staging';

export interface RunningServer {
  address: Address;
  close(): Promise<void>;
}

const SWEEP_INTERVAL_MS = 3_600_000;

export async function serve(settings: Settings): Promise<RunningServer> {
  const plugins = await loadPluginModels(await readPluginList(settings.PLINTH_PLUGINS));
  await mkdir(settings.PLINTH_DATA, { recursive: true, mode: 0o700 });
  const address = new Address(settings.PLINTH_PUBLIC_URL);
  const database = await connectDatabase(settings);
  const files = new DiskFiles(settings);
  const mailer = createMailer(settings);
  const app = await createApp(settings);
  const backend: Backend = {
    settings,
    address,
    database,
    files,
    mailer,
    plugins,
    grants: await DiskGrants.open(app, files, database),
    identity: await openUserPool(app, { database, mailer, address, claimsOf: (sub) => claimsOf(database, sub) }),
    jobs: new JobRunner({ database, files, settings, plugins }),
  };

  const api = createApi(app, backend);
  for (const routes of [
    accountRoutes,
    uploadRoutes,
    modelRoutes,
    conversionRoutes,
    sceneRoutes,
    searchRoutes,
    publishingRoutes,
    jobRoutes,
  ]) {
    routes(api, backend);
  }
  for (const routes of [cdnRoutes, viewerRoutes, manualRoutes, siteRoutes]) await routes(app, backend);

  await app.listen({ host: settings.PLINTH_HOST, port: settings.PLINTH_PORT });
  address.listenOn(settings.PLINTH_HOST, (app.server.address() as AddressInfo).port);
  backend.jobs.start();
  const sweeper = setInterval(() => sweepUploads(backend).catch(console.error), SWEEP_INTERVAL_MS);

  return {
    address,
    async close() {
      clearInterval(sweeper);
      await Promise.all([app.close(), backend.jobs.stop()]);
      await database.destroy();
    },
  };
}
