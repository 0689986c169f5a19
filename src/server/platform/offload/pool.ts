// Processes and not threads, since only a process can be held to a memory cap and be ended inside native code.
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { deserialize, serialize } from 'node:v8';
import type { Tinypool } from 'tinypool';
import { environmentForChild } from '../child-environment';
import { HttpError } from '../errors/http-error';
import { markAsOutage } from '../errors/outage';
import { log } from '../monitoring/log';
import { PACKAGE_ROOT } from '../package-root';
import type { Settings } from '../settings/settings';
import type { Failure } from './failure';
import { offloadMessages } from './messages';

export interface Order {
  name: string;
  input: unknown;
  plugins: string[];
}

export type Answer = { output: unknown } | { failure: Failure };

/** Two, so that one long call does not hold up all others. */
const PROCESSES = 2;
/** Each holds its input in the server's memory. */
const MAX_WAITING = 32;
const MAX_IDLE_MS = 30_000;
const MAX_SECONDS = 120;
const MAX_MEGABYTES = 1500;

async function startPool({ PLINTH_JOB_MEMORY_MB }: Settings): Promise<Tinypool> {
  const { Tinypool } = await import('tinypool');
  const pool = new Tinypool({
    filename: pathToFileURL(join(PACKAGE_ROOT, 'dist/node/offload-process.js')).href,
    runtime: 'child_process',
    serialization: 'advanced',
    minThreads: 0,
    maxThreads: PROCESSES,
    idleTimeout: MAX_IDLE_MS,
    execArgv: [],
    env: {
      ...environmentForChild(),
      OFFLOAD_MAX_BYTES: String(Math.min(MAX_MEGABYTES, PLINTH_JOB_MEMORY_MB) * 1e6),
    },
  });
  return pool.on('error', (err: unknown) => log.warn({ err }, 'An idle offload process ended'));
}

let pool: Promise<Tinypool> | undefined;
let underWay = 0;

/** Starts a process only when there is work for it. The time limit includes the wait for one. */
export async function runInPool(settings: Settings, order: Order): Promise<Answer> {
  // Treated as an outage, so a task is retried and an upload is kept.
  if (underWay >= PROCESSES + MAX_WAITING) markAsOutage(new HttpError(503, offloadMessages.busy()));
  underWay++;
  const signal = AbortSignal.timeout(Math.min(MAX_SECONDS, settings.PLINTH_JOB_SECONDS) * 1000);
  try {
    pool ??= startPool(settings);
    // As bytes, since the pool copies a message three times on this thread, and bytes are quick to copy.
    const answer = (await (await pool).run(serialize(order), { signal })) as Uint8Array;
    return deserialize(answer) as Answer;
  } catch (err) {
    log.warn({ err, name: order.name }, 'An offloaded call was stopped');
    throw new HttpError(503, signal.aborted ? offloadMessages.tooSlow() : offloadMessages.stopped());
  } finally {
    underWay--;
  }
}
