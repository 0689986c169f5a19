import type { Backend } from './platform/backend';
import { unlessTaken } from './platform/database/locks';
import { log, logFailure } from './platform/monitoring/log';

const SWEEP_INTERVAL_MS = 3_600_000;

/** Runs jobs, tasks and sweeps, unless the settings leave them to workers. Returns a function that stops them. */
export function workInBackground(backend: Backend): () => Promise<void> {
  const stopping = new AbortController();
  const sweepAll = (): Promise<void> =>
    unlessTaken(backend.database, 'sweeps', async () => {
      const sweeps = backend.features.all('sweeps');
      for (const sweep of sweeps)
        await sweep(backend, stopping.signal).catch(logFailure('A sweep failed', { sweep: sweep.name }));
      log.debug({ sweeps: sweeps.map(({ name }) => name) }, 'The sweeps ran');
    }).catch(logFailure('The sweeps did not run'));

  backend.jobs.start(backend);
  if (!backend.settings.PLINTH_JOB_SLOTS) return () => backend.jobs.stop();
  let sweeping = sweepAll();
  const sweeper = setInterval(() => (sweeping = sweeping.then(sweepAll)), SWEEP_INTERVAL_MS);
  return async () => {
    clearInterval(sweeper);
    stopping.abort();
    await Promise.all([backend.jobs.stop(), sweeping]);
  };
}
