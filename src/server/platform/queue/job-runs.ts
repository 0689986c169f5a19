import { setTimeout as sleep } from 'node:timers/promises';
import { serializeMessage, type Message } from '../../../contracts/message';
import type { Backend } from '../backend';
import type { Database } from '../database/connect';
import { shortenLockTimeout } from '../database/locks';
import { HttpError } from '../errors/http-error';
import { outageOf } from '../errors/outage';
import { log } from '../monitoring/log';
import { countJob } from '../monitoring/metrics';
import { keys, type ModelRef } from '../storage-keys';
import type { Failure, JobOutcome, JobProcesses } from './child';
import type { WorkResult } from './job-kind';
import { findJobKind, jobKind } from './kinds';
import { jobMessages } from './messages';
import { LEASE_MS, updateHeld, type JobRow } from './queue';
import { shownCause } from './shown-cause';

/** A job that was interrupted this often may be what crashes the server. */
const MAX_ATTEMPTS = 3;
/** How long a job waits for a file store that is unreachable or full. */
const MAX_OUTAGE_MS = 24 * 3_600_000;
const RETRY_MS = { least: 1000, most: 30_000 };

type Outcome = Parameters<typeof countJob>[1];

const payloadOf = (job: JobRow): ModelRef => JSON.parse(job.payload) as ModelRef;

/** Retries a transaction while the database is unreachable, so that finished work is not done again. */
export async function retryTransaction(
  database: Database,
  stopping: AbortSignal,
  work: (transaction: Database) => Promise<unknown>,
): Promise<void> {
  for (;;) {
    try {
      return await database.transaction().execute(async (transaction) => {
        // This locks the job and then its model. A request may lock them the other way round, and cannot try again.
        await shortenLockTimeout(transaction);
        await work(transaction);
      });
    } catch (error) {
      if (!outageOf(error) || stopping.aborted) throw error;
      await sleep(RETRY_MS.least);
    }
  }
}

async function finish(transaction: Database, backend: Backend, job: JobRow, result: WorkResult): Promise<void> {
  if (await updateHeld(transaction, job, { state: 'done', progress: 1, warnings: JSON.stringify(result.warnings) }))
    await jobKind(backend, job.kind).finish(transaction, payloadOf(job), result, backend);
}

async function fail(transaction: Database, backend: Backend, job: JobRow, { error, refused }: Failure): Promise<void> {
  if (!(await updateHeld(transaction, job, { state: 'failed', error: serializeMessage(error) }))) return;
  // Announced first, since discarding a refused upload deletes its model.
  const about = { companyId: job.company_id, modelId: job.model_id, job: { id: job.id, kind: job.kind } };
  for (const notify of backend.features.all('onJobFailure')) await notify(backend, transaction, { ...about, error });
  const kind = findJobKind(backend, job.kind);
  await kind?.fail?.(transaction, payloadOf(job), backend);
  if (refused) await kind?.discard?.(transaction, payloadOf(job));
}

/** Queues the job again without counting the attempt. Nobody takes it before `until`. */
function putBack(transaction: Database, job: JobRow, until: number): Promise<unknown> {
  const waiting = { state: 'queued', step: 'waiting', progress: 0 } as const;
  return updateHeld(transaction, job, { ...waiting, leased_until: until, attempts: job.attempts - 1 });
}

async function record(backend: Backend, job: JobRow, ending: JobOutcome, stopping: AbortSignal): Promise<Outcome> {
  const commit = retryTransaction.bind(null, backend.database, stopping);
  const age = Date.now() - job.created_at;
  let cause: Message;
  if ('result' in ending) {
    try {
      await commit((transaction) => finish(transaction, backend, job, ending.result));
      return 'done';
    } catch (error) {
      if (outageOf(error)) throw error;
      if (!(error instanceof HttpError)) log.error({ err: error, jobId: job.id }, "A job's result was not recorded");
      cause = shownCause(error);
    }
  } else if (stopping.aborted || ('outage' in ending && age < MAX_OUTAGE_MS)) {
    if ('outage' in ending) log.warn({ jobId: job.id, cause: ending.detail }, 'A job waits for the file store');
    const delay = Math.round(Math.min(Math.max(age / 4, RETRY_MS.least), RETRY_MS.most));
    await commit((transaction) => putBack(transaction, job, stopping.aborted ? 0 : Date.now() + delay));
    return 'retried';
  } else cause = 'outage' in ending ? jobMessages[ending.outage]() : ending.error;
  await commit((transaction) =>
    fail(transaction, backend, job, { error: cause, refused: 'error' in ending && ending.refused }),
  );
  return 'failed';
}

/** Runs a claimed job, and records how it ended. */
export async function runJob(
  backend: Backend,
  processes: JobProcesses,
  job: JobRow,
  stopping: AbortSignal,
): Promise<void> {
  const { database, files, settings, plugins } = backend;
  const payload = payloadOf(job);
  const ending = new AbortController();
  const started = performance.now();
  const abort = (): void => ending.abort();
  let updates: Promise<unknown> = Promise.resolve();
  // Updates run in order. If the job was cancelled or another worker took it, the work here is aborted.
  const update = (change: Partial<JobRow>): void => {
    updates = updates
      .then(() => updateHeld(database, job, { ...change, leased_until: Date.now() + LEASE_MS }))
      .then(
        (held) => held || abort(),
        () => {},
      );
  };
  const heartbeat = setInterval(() => update({}), LEASE_MS / 4);
  stopping.addEventListener('abort', abort);
  if (stopping.aborted) abort();
  try {
    const assignment = { kind: job.kind, payload, settings, plugins: plugins.listed };
    const ended =
      job.attempts > MAX_ATTEMPTS
        ? { error: jobMessages.interrupted({ times: MAX_ATTEMPTS }) }
        : await processes.work(assignment, (step, progress) => update({ step, progress }), ending.signal);
    countJob(job.kind, await record(backend, job, ended, stopping), (performance.now() - started) / 1000);
  } finally {
    clearInterval(heartbeat);
    stopping.removeEventListener('abort', abort);
  }
  // The model may have been refused, or deleted while the job wrote files for it.
  const model = await database.selectFrom('models').select('id').where('id', '=', payload.modelId).executeTakeFirst();
  if (!model) await files.remove(keys.model(payload));
}
