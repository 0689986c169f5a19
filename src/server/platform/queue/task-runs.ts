import { once } from 'node:events';
import { MessageError } from '../../../contracts/message';
import type { Backend } from '../backend';
import { outageOf } from '../errors/outage';
import { log } from '../monitoring/log';
import { findTaskKind } from './kinds';
import { renew, startHeartbeat } from './lease';
import { jobMessages } from './messages';
import { payloadOf } from './queue';
import { shownCause } from './shown-cause';
import type { QueueRow } from './tables';
import { again, TASK_DEFAULTS, type TaskContext, type TaskKind } from './task-kind';
import { settleTask, type Outcome } from './tasks';

const retryDelay = (attempt: number): number => Math.min(1000 * 4 ** (attempt - 1), 3_600_000);
const OUTAGE_DELAY_MS = 2000;
const lost = (): Error => new MessageError(jobMessages.taskLost());

async function attempt(backend: Backend, task: QueueRow, kind: TaskKind, stopping: AbortSignal): Promise<Outcome> {
  const { database } = backend;
  const { seconds = TASK_DEFAULTS.seconds } = kind;
  const ending = new AbortController();
  const stop = (): void => ending.abort(stopping.reason);
  stopping.addEventListener('abort', stop);
  const deadline = setTimeout(
    () => ending.abort(new MessageError(jobMessages.taskTooSlow({ seconds }))),
    seconds * 1000,
  );
  const heartbeat = startHeartbeat(database, task, () => ending.abort(lost()));
  const context: TaskContext = {
    ...backend,
    signal: ending.signal,
    attempt: task.attempts,
    commit: (work) =>
      database.transaction().execute(async (transaction) => {
        if (!(await renew(transaction, task))) throw lost();
        return work(transaction);
      }),
  };
  try {
    stopping.throwIfAborted();
    // A task that ignores its signal must still free its slot.
    const aborted = once(ending.signal, 'abort').then(() => Promise.reject(ending.signal.reason));
    const next = await Promise.race([kind.run(payloadOf(task), context), aborted]);
    return { again: next ?? undefined };
  } finally {
    stopping.removeEventListener('abort', stop);
    clearTimeout(deadline);
    heartbeat.stop();
  }
}

/** Runs a claimed task once, and records the outcome. Returns the delay before its next run, if any. */
export async function runTask(backend: Backend, task: QueueRow, stopping: AbortSignal): Promise<number | undefined> {
  const kind = findTaskKind(backend, task.kind)!;
  let outcome: Outcome = {};
  const allowed = kind.attempts ?? TASK_DEFAULTS.attempts;
  try {
    if (task.attempts > allowed) throw new MessageError(jobMessages.taskInterrupted());
    outcome = await attempt(backend, task, kind, stopping);
  } catch (error) {
    // Neither a stop nor an outage of Plinth's own parts counts against the task.
    if (stopping.aborted || outageOf(error))
      outcome = { again: again(stopping.aborted ? 0 : OUTAGE_DELAY_MS), attempts: task.attempts - 1 };
    else {
      const retry = task.attempts < allowed ? again(retryDelay(task.attempts)) : undefined;
      outcome = { again: retry, attempts: task.attempts, error: shownCause(error) };
      log.warn({ err: error, kind: task.kind, taskId: task.id, attempt: task.attempts }, 'A task failed');
    }
  }
  await backend.database.transaction().execute(async (transaction) => {
    if (await settleTask(transaction, task, outcome))
      await kind.fail?.(transaction, payloadOf(task), outcome.error!, backend);
  });
  return outcome.again?.delayMs;
}
