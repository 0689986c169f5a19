import { join } from 'node:path';
import staticFiles from '@fastify/static';
import type { FastifyInstance } from 'fastify';
import { HttpError } from '../../platform/errors/http-error';
import { allowAnyOrigin } from '../../platform/http/cross-origin';
import { PACKAGE_ROOT } from '../../platform/package-root';
import { siteMessages } from './messages';

/** Paths that a program asks for. An unknown one gets a 404. Any other path gets the workbench, which has its own 404 page. */
const NOT_PAGES = /^\/(api|cdn|sdk|assets|files|identity)(\/|$)/;
const COMPRESSED = { preCompressed: true, decorateReply: false };

export async function siteRoutes(app: FastifyInstance): Promise<void> {
  const built = (folder: string): string => join(PACKAGE_ROOT, 'dist', folder);

  await app.register(staticFiles, { root: built('web'), serve: false });
  await app.register(staticFiles, {
    ...COMPRESSED,
    root: built('web/assets'),
    prefix: '/assets/',
    immutable: true,
    maxAge: '1y',
  });
  await app.register(async (scope) => {
    allowAnyOrigin(scope);
    await scope.register(staticFiles, { ...COMPRESSED, root: built('sdk'), prefix: '/sdk/' });
  });
  app.get('/icon.svg', (_request, reply) => reply.sendFile('icon.svg'));

  app.setNotFoundHandler((request, reply) => {
    if (['GET', 'HEAD'].includes(request.method) && !NOT_PAGES.test(request.url))
      return reply.code(200).sendFile('index.html');
    throw new HttpError(404, siteMessages.noRoute());
  });
}
