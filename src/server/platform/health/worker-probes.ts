import fastify from 'fastify';
import { sendError } from '../http/send-error';
import { probeRoutes, type ProbeNeeds } from './probes';

/** A worker has no routes but these, and only when the operator gives it a port. Returns how to stop. */
export async function serveProbes(needs: ProbeNeeds): Promise<() => Promise<void>> {
  const { PLINTH_HOST: host, PLINTH_WORKER_PORT: port } = needs.settings;
  if (port === undefined) return async () => {};
  const app = fastify({ forceCloseConnections: true }).setErrorHandler(sendError);
  probeRoutes(app, needs);
  console.log(`Health and metrics: ${await app.listen({ host, port })}`);
  return () => app.close();
}
