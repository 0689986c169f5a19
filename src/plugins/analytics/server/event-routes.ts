import type { FastifyInstance } from 'fastify';
import { publishedRelease } from '../../../server/domain/publishing/live-releases';
import type { Backend } from '../../../server/platform/backend';
import { allowAnyOrigin } from '../../../server/platform/http/cross-origin';
import { viewerEventSchema, type ViewerEvent } from '../contract/events';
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
      { config: { forViewers: true }, bodyLimit: MAX_EVENT_BYTES, schema: { body: viewerEventSchema } },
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
