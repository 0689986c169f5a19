import type { FastifyInstance } from 'fastify';
import { idSchema } from '../../contracts/api/endpoint';
import { findSku } from '../../contracts/api/library';
import type { Backend } from '../backend';
import { defineFeature } from '../feature';
import type { Api } from '../http/api';
import { allowAnyOrigin } from '../http/cross-origin';
import { findLive } from './product-keys';
import { skuHolders } from './sku-holders';

async function lookupRoute(app: FastifyInstance, { database }: Backend): Promise<void> {
  await app.register(async (scope) => {
    allowAnyOrigin(scope);
    scope.get<{ Params: { companyId: string } }>('/cdn/:companyId/find.json', async (request, reply) => {
      const companyId = idSchema.safeParse(request.params.companyId).data;
      const wanted = Object.fromEntries(new URLSearchParams(request.url.replace(/^[^?]*/, '')));
      const match = companyId ? await findLive(database, companyId, wanted) : undefined;
      // No match is the usual answer on a shop's pages, and a 404 would show in their console as a fault.
      return reply.header('cache-control', 'public, max-age=0, s-maxage=30').send(match ?? { model: null });
    });
  });
}

function skuRoutes(api: Api, { database }: Backend): void {
  api(findSku, async ({ caller: { companyId }, query: { sku, except = '' } }) => ({
    items: await skuHolders(database, { companyId, modelId: except }, sku),
  }));
}

export default defineFeature({ endpoints: [skuRoutes], routes: [lookupRoute] });
