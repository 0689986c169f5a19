import type { FastifyInstance } from 'fastify';
import type { Backend } from '../../../server/platform/backend';
import { allowAnyOrigin } from '../../../server/platform/http/cross-origin';

/** Below `/cdn`, so that a proxy's or a CDN's rules for published files apply to them too. */
export const PROBES = '/cdn/set-up';
export const MODEL_TYPES = { glb: 'model/gltf-binary', usdz: 'model/vnd.usdz+zip' };
/** More than the 1 MB that nginx lets through by default. */
export const UPLOAD_PROBE_BYTES = 1_500_000;

export interface Echo {
  publicUrl: string;
  /** The peer's address, when it is a proxy that PLINTH_TRUST_PROXY does not list. */
  untrustedProxy?: string;
}

/** What the set-up check fetches. It needs no published model. */
export async function probeRoutes(app: FastifyInstance, { address }: Backend): Promise<void> {
  await app.register(async (scope) => {
    allowAnyOrigin(scope);
    scope.addHook('onSend', async (_request, reply) => void reply.header('cache-control', 'no-store'));

    scope.get(`${PROBES}/echo.json`, async ({ headers, ip, ips = [] }): Promise<Echo> => ({
      publicUrl: address.public,
      untrustedProxy: headers['x-forwarded-for'] && ips.length < 2 ? ip : undefined,
    }));
    for (const [extension, type] of Object.entries(MODEL_TYPES))
      scope.get(`${PROBES}/probe.${extension}`, async (_request, reply) => reply.type(type).send(Buffer.alloc(16)));
    scope.post('/files/set-up', { bodyLimit: UPLOAD_PROBE_BYTES }, async (_request, reply) => reply.code(204).send());
  });
}
