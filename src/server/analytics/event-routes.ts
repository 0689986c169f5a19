import type { FastifyInstance } from 'fastify';
import { viewerEventSchema, type ViewerEvent } from '../../contracts/events';
import type { Backend } from '../backend';
import { allowAnyOrigin } from '../http/cross-origin';
import { publishedRelease } from '../publishing/live-releases';
import { isBot } from './bots';
import { counterOf } from './counter';

const PATH = '/api/events';
const MAX_EVENT_BYTES = 1024;

export async function eventRoutes(app: FastifyInstance, { database }: Backend): Promise<void> {
  const counter = counterOf(database);
  app.addHook('onClose', () => counter.flush());

  await app.register(async (scope) => {
    allowAnyOrigin(scope, PATH);
    // A beacon sends its JSON as plain text, which needs no preflight.
    scope.addContentTypeParser('text/plain', { parseAs: 'string' }, scope.getDefaultJsonParser('error', 'error'));

    // The answer is the same whether or not the event counts, so it does not reveal that a draft exists.
    scope.post<{ Body: ViewerEvent }>(
      PATH,
      { bodyLimit: MAX_EVENT_BYTES, schema: { body: viewerEventSchema } },
      async ({ body: event, headers }, reply) => {
        const ignored = event.preview || (event.reload && event.type === 'view') || isBot(headers['user-agent']);
        const release = ignored ? undefined : await publishedRelease(database, event.model);
        if (release?.variants.some(({ index }) => index === event.variant))
          counter.count(release.companyId, event, Date.now());
        return reply.code(204).send();
      },
    );
  });
}
