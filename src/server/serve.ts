import type { AddressInfo } from 'node:net';
import { workInBackground } from './background';
import { createApi } from './domain/access/api';
import { openBackend } from './open-backend';
import type { Address } from './platform/address';
import { createApp } from './platform/app/app';
import { lockDataFolder } from './platform/database/locks';
import type { Settings } from './platform/settings/settings';
import { makeDataFolder } from './platform/storage/data-folder';

export interface RunningServer {
  address: Address;
  close(): Promise<void>;
}

export async function serve(settings: Settings): Promise<RunningServer> {
  await makeDataFolder(settings);
  const lock = lockDataFolder(settings);
  const app = await createApp(settings);
  const backend = await openBackend(settings, app);
  const { address, database, features } = backend;

  const api = createApi(app, backend);
  for (const add of features.all('endpoints')) add(api, backend);
  for (const add of features.all('routes')) await add(app, backend);

  await app.listen({ host: settings.PLINTH_HOST, port: settings.PLINTH_PORT });
  address.listenOn(settings.PLINTH_HOST, (app.server.address() as AddressInfo).port);
  const stopWorking = workInBackground(backend);

  return {
    address,
    async close() {
      await Promise.all([app.close(), stopWorking()]);
      await database.destroy();
      lock?.[Symbol.dispose]();
    },
  };
}
