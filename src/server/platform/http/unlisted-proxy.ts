import type { FastifyInstance } from 'fastify';
import type { Backend } from '../backend';
import { log } from '../monitoring/log';
import { isAmong } from '../networks';

const CLIENT_HEADERS = ['x-forwarded-for', 'forwarded', 'x-real-ip'];

/** Logs once that a request was forwarded by a peer that `PLINTH_TRUST_PROXY` does not list. */
export function warnOfUnlistedProxy(app: FastifyInstance, { settings }: Backend): void {
  let warned = false;
  app.addHook('onRequest', ({ headers, socket }, _reply, done) => {
    const suspect = !warned && CLIENT_HEADERS.some((name) => name in headers) && socket.remoteAddress;
    if (suspect && !isAmong(suspect, settings.PLINTH_TRUST_PROXY ?? [])) {
      warned = true;
      // Anyone can send such a header, so a public address may be a visitor's: neither log it nor suggest trusting it.
      const proxy = isAmong(suspect, ['loopback', 'uniquelocal']) ? suspect : undefined;
      log.warn(
        { proxy },
        'A proxy seems to be unlisted, so its visitors share one address and its limits. If it is yours, add it to PLINTH_TRUST_PROXY',
      );
    }
    done();
  });
}
