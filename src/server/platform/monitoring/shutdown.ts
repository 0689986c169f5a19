import { setTimeout as sleep } from 'node:timers/promises';
import type { FastifyInstance } from 'fastify';
import type { Settings } from '../settings/settings';
import { log } from './log';

/** What is left for closing the database and the rest, after requests and jobs have had their time. */
const LAST_SECONDS = 4;
/** npm forwards Ctrl+C to a process that already got it from the terminal. */
const SAME_SIGNAL_MS = 1000;
const POLL_MS = 20;

let stoppingSince: number | undefined;

export const isStopping = (): boolean => stoppingSince !== undefined;

/** Closes on the first signal. A second one, or a close that hangs, ends the process at once. */
export function stopOnSignal(close: () => Promise<void>, settings: Settings): void {
  const giveUp = (message: string, err?: unknown): never => {
    log.error({ err }, message);
    return process.exit(1);
  };
  const stop = (signal: string): void => {
    if (stoppingSince !== undefined) {
      if (Date.now() - stoppingSince > SAME_SIGNAL_MS) giveUp('Stopped by a second signal');
      return;
    }
    stoppingSince = Date.now();
    log.info({ signal }, 'Stopping');
    const seconds = settings.PLINTH_DRAIN_SECONDS + settings.PLINTH_SHUTDOWN_SECONDS + LAST_SECONDS;
    setTimeout(() => giveUp(`Not closed after ${seconds} seconds`), seconds * 1000);
    close().then(
      () => process.exit(),
      (error: unknown) => giveUp('Closing failed', error),
    );
  };
  process.on('SIGINT', stop).on('SIGTERM', stop);
  process.on('uncaughtException', (error) => giveUp('Stopped by an error that nothing handled', error));
}

/** Makes `app.close()` wait for the requests that are under way. */
export function finishRequestsOnClose(app: FastifyInstance, settings: Settings): void {
  let underWay = 0;
  const ended = (): void => void underWay--;
  app.server.on('request', (_request, response) => {
    underWay++;
    response.on('close', ended);
  });
  app.addHook('preClose', async () => {
    // A load balancer needs a while to see that /readyz fails, and sends requests until it does.
    await sleep(settings.PLINTH_DRAIN_SECONDS * 1000);
    app.server.close();
    const deadline = Date.now() + settings.PLINTH_SHUTDOWN_SECONDS * 1000;
    const isBusy = (): boolean => underWay > 0;
    while (isBusy() && Date.now() < deadline) await sleep(POLL_MS);
    if (isBusy()) log.warn({ requests: underWay }, 'Requests were cut off');
  });
}
