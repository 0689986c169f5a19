import fastify, { type FastifyInstance } from 'fastify';
import { serializerCompiler } from 'fastify-type-provider-zod';
import { HttpError } from '../errors/http-error';
import { httpMessages } from '../errors/messages';
import { MAX_JSON_BYTES, readJsonBodies } from '../http/json-bodies';
import { sendError } from '../http/send-error';
import { requestIdOf, watchRequests } from '../monitoring/requests';
import { finishRequestsOnClose } from '../monitoring/shutdown';
import type { Settings } from '../settings/settings';
import { readCertificate, watchCertificate } from './certificate';
import { addSecurityHeaders } from './security-headers';

const HOST = /^([\w.-]*|\[[\da-f:.]+\])(:\d{1,5})?$/i;
/** An upload may take as long as its grant lasts, but an idle connection is closed. */
const TIMEOUTS = { requestTimeout: 3_600_000, connectionTimeout: 300_000 };

export async function createApp(settings: Settings): Promise<FastifyInstance> {
  const certificate = await readCertificate(settings);
  const app = fastify({
    https: certificate ?? null,
    trustProxy: settings.PLINTH_TRUST_PROXY?.length ? settings.PLINTH_TRUST_PROXY : false,
    bodyLimit: MAX_JSON_BYTES,
    ...TIMEOUTS,
    genReqId: requestIdOf,
    forceCloseConnections: true,
    return503OnClosing: false,
    // A path may hold an email address, escaped.
    routerOptions: { ignoreTrailingSlash: true, maxParamLength: 800 },
  });
  if (certificate) {
    const stop = watchCertificate(settings, (renewed) => app.server.setSecureContext(renewed));
    app.addHook('onClose', async () => stop());
  }
  watchRequests(app);
  addSecurityHeaders(app, settings);
  finishRequestsOnClose(app, settings);
  // With no public address set, replies name the host that the caller used.
  app.addHook('onRequest', ({ host }, _reply, done) =>
    done(HOST.test(host) ? undefined : new HttpError(400, httpMessages.badHost())),
  );
  readJsonBodies(app, settings);
  app.setSerializerCompiler(serializerCompiler);
  app.setErrorHandler(sendError);
  return app;
}
