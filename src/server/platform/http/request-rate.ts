import type { FastifyInstance } from 'fastify';
import { LRUCache } from 'lru-cache';
import type { Backend } from '../backend';
import type { Database } from '../database/connect';
import { limit } from '../database/rate-limit';
import { TooManyRequests } from '../errors/http-error';
import { logFailure } from '../monitoring/log';
import { isAmong, networkOf } from '../networks';

const WINDOW_SECONDS = 60;
/** A server reports a caller's requests in this many batches for each allowance, so most callers cost no query. */
const BATCHES = 20;
const MAX_CALLERS = 50_000;
/** Files that a CDN fetches for everyone from a few addresses, and probes. */
const UNCOUNTED = /^\/(cdn|sdk|assets|healthz|readyz|metrics)(\/|$)/;

interface Tally {
  count: number;
  until: number;
  refusedUntil: number;
}

/**
 * Counts each caller's requests in memory, and adds them up with the other servers' in the database. No request waits
 * for that, so each further server may let one batch more through. Without the database, each server counts alone.
 */
export class RequestCounter {
  /** The latest report to the database. */
  reported = Promise.resolve();
  private readonly tallies = new LRUCache<string, Tally>({ max: MAX_CALLERS });
  private readonly batch: number;

  constructor(
    private readonly database: Database,
    private readonly max: number,
  ) {
    this.batch = Math.ceil(max / BATCHES);
  }

  /** Gives the seconds that the caller must wait, or zero. */
  count(network: string): number {
    const now = Date.now();
    let tally = this.tallies.get(network);
    if (!tally || now >= (tally.refusedUntil || tally.until)) {
      tally = { count: 0, until: now + WINDOW_SECONDS * 1000, refusedUntil: 0 };
      this.tallies.set(network, tally);
    }
    if (++tally.count > this.max) tally.refusedUntil ||= tally.until;
    if (tally.refusedUntil) return Math.ceil((tally.refusedUntil - now) / 1000);
    if (tally.count % this.batch === 0) this.report(network, tally);
    return 0;
  }

  private report(network: string, tally: Tally): void {
    const rate = { max: this.max, seconds: WINDOW_SECONDS };
    this.reported = limit(this.database, `requests ${network}`, rate, this.batch).catch((error: unknown) => {
      if (error instanceof TooManyRequests) tally.refusedUntil = Date.now() + error.retrySeconds * 1000;
      else logFailure('Requests could not be counted in the database')(error);
    });
  }
}

export function limitRequests(app: FastifyInstance, { settings, database }: Backend): void {
  const counter = new RequestCounter(database, settings.PLINTH_REQUESTS_PER_MINUTE);
  // Cached, since parsing an address costs more than counting it. An exempt address maps to ''.
  const networks = new LRUCache<string, string>({
    max: MAX_CALLERS,
    memoMethod: (ip) => (isAmong(ip, settings.PLINTH_RATE_EXEMPT) ? '' : networkOf(ip)),
  });
  app.addHook('onRequest', (request, _reply, done) => {
    const network = !UNCOUNTED.test(request.routeOptions.url ?? '') && networks.memo(request.ip ?? '');
    const wait = network && counter.count(network);
    done(wait ? new TooManyRequests(wait) : undefined);
  });
}
