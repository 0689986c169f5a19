import type { FastifyInstance, FastifyRequest } from 'fastify';
import type { Backend } from '../backend';
import { defineFeature } from '../feature';
import { POOL_PATH } from '../identity/user-pool/pool';
import { logFailure } from '../monitoring/log';
import { eraseDeleted } from './erase';

/** Signing in, and whatever deletes, revokes or withdraws. */
const isEssential = ({ method, routeOptions: { url = '' } }: FastifyRequest): boolean =>
  method === 'DELETE' || url.startsWith(POOL_PATH) || /\/(unpublish|delete)$/.test(url);

function lendReserve(app: FastifyInstance, { reserve }: Backend): void {
  const loans = new WeakMap<FastifyRequest, () => Promise<void>>();
  app.addHook('preHandler', (request, _reply, done) => {
    if (isEssential(request)) loans.set(request, reserve.borrow());
    done();
  });
  // Not `onResponse`, which a caller who hangs up would skip.
  app.addHook('onSend', (request, _reply, _payload, done) => {
    const giveBack = loans.get(request);
    if (!giveBack) return done();
    loans.delete(request);
    void giveBack()
      .catch(logFailure('The reserve of disk space was not made again'))
      .then(() => done());
  });
}

export default defineFeature({
  routes: [lendReserve],
  sweeps: [eraseDeleted, async ({ reserve }) => reserve.fill()],
});
