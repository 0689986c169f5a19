import { setTimeout as sleep } from 'node:timers/promises';
import type { Actor } from '../../../contracts/actor';
import { serializeMessage, type Message } from '../../../contracts/message';
import type { Backend } from '../backend';
import type { Database } from '../database/connect';
import { fromJson, toJson } from '../database/json';
import { shortenLockTimeout } from '../database/locks';
import { HttpError } from '../errors/http-error';
import { outageOf } from '../errors/outage';
import { log } from '../monitoring/log';
import { countJob } from '../monitoring/metrics';
import type { ModelRef } from '../storage-keys';
import type { Failure, JobOutcome, JobProcesses } from './child';
import { wasPassed } from './claim';
import type { JobFailure, JobKind, WorkResult } from './job-kind';
import { findJobKind } from './kinds';
import { startHeartbeat, updateHeld } from './lease';
import { jobMessages } from './messages';
import { enqueue, payloadOf, WAITING } from './queue';
import { shownCause } from './shown-cause';
import type { QueueRow } from './tables';

/** A job that was interrupted this often may be what crashes the server. */
const MAX_ATTEMPTS = 3;
/** How long a job waits for a file store that is unreachable or full. */
const MAX_OUTAGE_MS = 24 * 3_600_000;
const RETRY_MS = { least: 1000, most: 30_000 };

type Outcome = Parameters<typeof countJob>[1];

const modelOf = (job: QueueRow): ModelRef => ({ companyId: job.company_id, modelId: job.model_id! });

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

async function finish(transaction: Database, backend: Backend, job: QueueRow, result: WorkResult): Promise<void> {
  if (await updateHeld(transaction, job, { state: 'done', progress: 1, warnings: toJson(result.warnings) }))
    await findJobKind(backend, job.kind)!.finish(transaction, payloadOf(job), result, backend);
}

async function announce(backend: Backend, transaction: Database, failure: JobFailure): Promise<void> {
  for (const notify of backend.features.all('onJobFailure')) await notify(backend, transaction, failure);
}

async function fail(
  transaction: Database,
  backend: Backend,
  job: QueueRow,
  { error, refused }: Failure,
): Promise<void> {
  if (!(await updateHeld(transaction, job, { state: 'failed', error: serializeMessage(error) }))) return;
  // Announced first, since discarding a refused upload deletes its model.
  await announce(backend, transaction, {
    ...modelOf(job),
    job: { id: job.id, kind: job.kind },
    actor: fromJson(job, 'actor'),
    error,
    incidental: job.incidental === 1,
  });
  const kind = findJobKind(backend, job.kind)!;
  await kind.fail?.(transaction, payloadOf(job), error, backend);
  if (refused) await kind.discard?.(transaction, payloadOf(job));
}

/** Records a job that failed before it could be enqueued, so that it is reported like any other failure. */
export async function recordFailure(
  backend: Backend,
  transaction: Database,
  kind: JobKind,
  { companyId, modelId, actor }: ModelRef & { actor?: Actor },
  error: Message,
): Promise<void> {
  const { id } = await enqueue(transaction, kind, { companyId, modelId, actor });
  await transaction
    .updateTable('jobs')
    .set({ state: 'failed', error: serializeMessage(error) })
    .where('id', '=', id)
    .execute();
  await announce(backend, transaction, { companyId, modelId, actor, job: { id, kind: kind.name }, error });
}

/** Queues the job again without counting the attempt. Nobody takes it before `until`. */
function putBack(transaction: Database, job: QueueRow, until: number): Promise<unknown> {
  return updateHeld(transaction, job, { ...WAITING, run_at: until, attempts: job.attempts - 1 });
}

async function record(backend: Backend, job: QueueRow, ending: JobOutcome, stopping: AbortSignal): Promise<Outcome> {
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

/** Runs a claimed job, and records how it ended. Aborting `stopping` puts it back in the queue. */
export async function runJob(
  backend: Backend,
  processes: JobProcesses,
  job: QueueRow,
  stopping: AbortSignal,
): Promise<void> {
  const { database, settings, plugins } = backend;
  if (findJobKind(backend, job.kind)!.voidOncePassed && (await wasPassed(database, job))) {
    await updateHeld(database, job, { state: 'done', cancelled: 1 });
    return;
  }
  const ending = new AbortController();
  const started = performance.now();
  const abort = (): void => ending.abort();
  const heartbeat = startHeartbeat(database, job, abort);
  stopping.addEventListener('abort', abort);
  if (stopping.aborted) abort();
  try {
    const assignment = { kind: job.kind, payload: payloadOf<ModelRef>(job), settings, plugins: plugins.listed };
    const ended =
      job.attempts > MAX_ATTEMPTS
        ? { error: jobMessages.interrupted({ times: MAX_ATTEMPTS }) }
        : await processes.work(assignment, (step, progress) => heartbeat.beat({ step, progress }), ending.signal);
    countJob(job.kind, await record(backend, job, ended, stopping), (performance.now() - started) / 1000);
  } finally {
    heartbeat.stop();
    stopping.removeEventListener('abort', abort);
  }
  for (const tidyUp of backend.features.all('afterJob')) await tidyUp(backend, modelOf(job));
}
