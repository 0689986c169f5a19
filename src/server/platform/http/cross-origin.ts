import type { FastifyInstance } from 'fastify';

/** Opens a scope's routes to pages anywhere. Safe because Plinth sets no cookie: nothing is granted by origin. */
export function allowAnyOrigin(scope: FastifyInstance, preflightPath?: string): void {
  scope.addHook('onSend', async (_request, reply) => {
    reply.header('access-control-allow-origin', '*').header('cross-origin-resource-policy', 'cross-origin');
  });
  if (!preflightPath) return;
  scope.options(preflightPath, async (request, reply) =>
    reply
      .code(204)
      .header('access-control-allow-methods', 'POST')
      .header('access-control-allow-headers', request.headers['access-control-request-headers'] ?? '')
      .header('access-control-max-age', '86400')
      .send(),
  );
}
