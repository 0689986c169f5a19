// The viewer halves of outside plugins. They come from Plinth itself, which every shop's policy already allows.
import type { FastifyInstance } from 'fastify';
import type { Backend } from '../../platform/backend';
import { allowAnyOrigin } from '../../platform/http/cross-origin';
import { sendCompressed } from '../../platform/http/encodings';
import { FOR_EVER } from '../../platform/http/send-file';
import type { Outside } from '../../platform/plugins/plugins';

const PREFIX = '/sdk/plugins';

export const viewerHalfPath = ({ id, viewer }: Outside): string => `${PREFIX}/${viewer!.hash}/${id}.js`;

export async function halfRoutes(app: FastifyInstance, { plugins }: Backend): Promise<void> {
  await app.register(async (scope) => {
    allowAnyOrigin(scope);
    scope.get<{ Params: { hash: string; file: string } }>(`${PREFIX}/:hash/:file`, async ({ params }, reply) => {
      const viewer = plugins.outside.find(({ id }) => `${id}.js` === params.file)?.viewer;
      if (!viewer) return reply.callNotFound();
      // A cached release may name another build. It gets this one, and no cache keeps that.
      reply.header('cache-control', params.hash === viewer.hash ? FOR_EVER : 'no-store');
      return sendCompressed(reply, 'text/javascript', viewer.code);
    });
  });
}
