import fastify from 'fastify';
import { workInBackground } from './background';
import { openBackend } from './open-backend';
import { requireData } from './platform/database/connect';
import { serveProbes } from './platform/health/worker-probes';
import type { Settings } from './platform/settings/settings';

/** Runs jobs, tasks and sweeps, and serves nobody. Returns how to stop. */
export async function work(settings: Settings): Promise<() => Promise<void>> {
  if (!settings.PLINTH_PUBLIC_URL)
    throw new Error('Wrong setting: a worker needs PLINTH_PUBLIC_URL, for the links that it sends');
  if (!settings.PLINTH_JOB_SLOTS)
    throw new Error('Wrong setting: PLINTH_JOB_SLOTS is 0, so this worker would do nothing. Give it --slots N.');
  requireData(settings);
  // The adapters' routes go to an app that never listens.
  const backend = await openBackend(settings, fastify());
  const stopProbes = await serveProbes(backend);
  const stopWorking = workInBackground(backend);
  return async () => {
    await stopWorking();
    await stopProbes();
    await backend.database.destroy();
  };
}
