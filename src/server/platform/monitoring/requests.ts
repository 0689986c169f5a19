import { randomUUID } from 'node:crypto';
import type { IncomingMessage } from 'node:http';
import type { FastifyInstance, FastifyRequest } from 'fastify';
import { log } from './log';
import { countRequest } from './metrics';

/** What visitors and probes ask for, thousands of times a second. Only a failure among them is logged by default. */
const BULK = /^\/(cdn|sdk|assets|viewer|healthz|readyz|metrics|icon\.svg)(\/|$)/;

declare module 'fastify' {
  interface FastifyContextConfig {
    /** For a plugin's route that the viewer calls. It is served on a company's subdomain too, and is not logged. */
    forViewers?: true;
  }
}

const isBulk = ({ routeOptions }: FastifyRequest): boolean =>
  routeOptions.config.forViewers ?? BULK.test(routeOptions.url ?? '');

const notes = new WeakMap<FastifyRequest, object>();

/** A proxy's id is kept, so that its log and Plinth's can be joined. */
export function requestIdOf({ headers }: IncomingMessage): string {
  const given = headers['x-request-id'];
  return typeof given === 'string' && /^[\w.:-]{1,128}$/.test(given) ? given : randomUUID();
}

/** Adds to the one line that is logged when the request has been answered. */
export function noteForLog(request: FastifyRequest, fields: object): void {
  notes.set(request, { ...notes.get(request), ...fields });
}

/** Logs the route's pattern, not the address, whose path and query may hold a token. */
export function describeRequest(request: FastifyRequest): object {
  const { id: requestId, method, routeOptions, ip } = request;
  const route = routeOptions.url ?? 'other';
  // Plinth keeps no address of a shop's visitors.
  return { requestId, method, route, ip: isBulk(request) ? undefined : ip, ...notes.get(request) };
}

export function watchRequests(app: FastifyInstance): void {
  app.addHook('onRequest', (request, reply, done) => {
    reply.header('x-request-id', request.id);
    done();
  });
  app.addHook('onResponse', (request, { statusCode: status, elapsedTime }, done) => {
    const route = request.routeOptions.url ?? 'other';
    countRequest(request.method, route, status, elapsedTime / 1000);
    const level = status < 500 && isBulk(request) ? 'debug' : 'info';
    if (log.isLevelEnabled(level))
      log[level]({ ...describeRequest(request), status, ms: Math.round(elapsedTime) }, 'request');
    done();
  });
}
