import { createHash, timingSafeEqual } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import type { FastifyInstance, FastifyRequest } from 'fastify';
import type { Backend } from '../backend';
import { HttpError } from '../errors/http-error';
import { httpMessages } from '../errors/messages';
import { requirePresent } from '../files/store-id';
import { log } from '../monitoring/log';
import { measureProcess, measureQueue, registry } from '../monitoring/metrics';
import { isStopping } from '../monitoring/shutdown';
import { isDirectlyLocal } from '../networks';
import { countJobs } from '../queue/reports';
import { isDiskFull } from '../storage/reserve';

export type ProbeNeeds = Pick<Backend, 'settings' | 'database' | 'files' | 'features'>;

const TIMEOUT_MS = 2000;

/** Concurrent callers share one attempt, so a hanging service is not asked repeatedly. A change of state is logged. */
function checkOf(part: string, attempt: () => Promise<unknown>): () => Promise<boolean> {
  let trying: Promise<boolean> | undefined;
  let wasUp = true;
  const settle = (up: boolean, err?: unknown): boolean => {
    if (up !== wasUp) log.warn({ part, err }, up ? 'A part answers again' : 'A part does not answer');
    trying = undefined;
    return (wasUp = up);
  };
  return () => {
    trying ??= attempt().then(
      () => settle(true),
      (error: unknown) => settle(false, error),
    );
    return Promise.race([trying, sleep(TIMEOUT_MS, false, { ref: false })]);
  };
}

const digestOf = (text: string): Buffer => createHash('sha256').update(text).digest();

function checkScraper(request: FastifyRequest, token: string | undefined): void {
  if (!token && !isDirectlyLocal(request)) throw new HttpError(403, httpMessages.metricsLocal());
  if (token && !timingSafeEqual(digestOf(request.headers.authorization ?? ''), digestOf(`Bearer ${token}`)))
    throw new HttpError(401, httpMessages.metricsToken());
}

export function probeRoutes(app: FastifyInstance, { settings, database, files, features }: ProbeNeeds): void {
  const databaseIsUp = checkOf('database', () => database.selectFrom('secrets').select('name').limit(1).execute());
  const filesAreUp = checkOf('files', () => requirePresent(files));
  const readQueue = checkOf('queue', () => measureQueue(() => countJobs({ database, features })));
  measureProcess();

  app.get('/healthz', async () => ({ status: 'ok' }));

  app.get('/readyz', async (_request, reply) => {
    reply.header('cache-control', 'no-store');
    if (isStopping()) return reply.code(503).send({ status: 'stopping' });
    const up = await Promise.all([databaseIsUp(), filesAreUp()]);
    const [databaseState, filesState] = up.map((each) => (each ? 'ok' : 'away'));
    const status = !up.every(Boolean) ? 'away' : isDiskFull(settings) ? 'full' : 'ok';
    return reply.code(status === 'ok' ? 200 : 503).send({ status, database: databaseState, files: filesState });
  });

  app.get('/metrics', async (request, reply) => {
    checkScraper(request, settings.PLINTH_METRICS_TOKEN);
    await readQueue();
    return reply
      .header('cache-control', 'no-store')
      .type(registry.contentType)
      .send(await registry.metrics());
  });
}
