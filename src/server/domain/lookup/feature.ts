import type { FastifyInstance } from 'fastify';
import { idSchema } from '../../../contracts/api/endpoint';
import { findSku } from '../../../contracts/api/library';
import type { Backend } from '../../platform/backend';
import type { Database } from '../../platform/database/connect';
import { defineFeature } from '../../platform/feature';
import { allowAnyOrigin } from '../../platform/http/cross-origin';
import type { Api } from '../access/api';
import { formerOwnersOf, successorOf } from '../companies/former-owners';
import { followLiveKeys } from './keys-listener';
import { findLive } from './product-keys';
import { skuHolders } from './sku-holders';

/** For a snippet that names a company whose models were moved. It finds only those, and none of their new owner's. */
async function findMoved(
  database: Database,
  formerId: string,
  wanted: Record<string, string>,
): ReturnType<typeof findLive> {
  const companyId = await successorOf(database, formerId);
  const match = companyId ? await findLive(database, companyId, wanted) : undefined;
  return match && (await formerOwnersOf(database, match.model)).includes(formerId) ? match : undefined;
}

async function lookupRoute(app: FastifyInstance, { database }: Backend): Promise<void> {
  await app.register(async (scope) => {
    allowAnyOrigin(scope);
    scope.get<{ Params: { companyId: string } }>('/cdn/:companyId/find.json', async (request, reply) => {
      const companyId = idSchema.safeParse(request.params.companyId).data;
      const wanted = Object.fromEntries(new URLSearchParams(request.url.replace(/^[^?]*/, '')));
      const match = companyId
        ? ((await findLive(database, companyId, wanted)) ?? (await findMoved(database, companyId, wanted)))
        : undefined;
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

export default defineFeature({
  endpoints: [skuRoutes],
  routes: [lookupRoute],
  listeners: [followLiveKeys],
});
