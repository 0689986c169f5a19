import { once } from 'node:events';
import { MessageError } from '../../../contracts/message';
import type { Backend } from '../backend';
import { outageOf } from '../errors/outage';
import { log } from '../monitoring/log';
import { taskKind } from './kinds';
import { jobMessages } from './messages';
import { LEASE_MS } from './queue';
import { shownCause } from './shown-cause';
import { again, TASK_DEFAULTS, type TaskContext, type TaskKind, type TaskPayload } from './task-kind';
import { renewTask, settleTask, type Outcome, type TaskRow } from './tasks';

const retryDelay = (attempt: number): number => Math.min(1000 * 4 ** (attempt - 1), 3_600_000);
const OUTAGE_DELAY_MS = 2000;
const lost = (): Error => new MessageError(jobMessages.taskLost());

async function attempt(backend: Backend, task: TaskRow, kind: TaskKind, stopping: AbortSignal): Promise<Outcome> {
  const { database } = backend;
  const { seconds = TASK_DEFAULTS.seconds } = kind;
  const ending = new AbortController();
  const stop = (): void => ending.abort(stopping.reason);
  stopping.addEventListener('abort', stop);
  const deadline = setTimeout(
    () => ending.abort(new MessageError(jobMessages.taskTooSlow({ seconds }))),
    seconds * 1000,
  );
  const heartbeat = setInterval(
    () =>
      void renewTask(database, task).then(
        (row) => row ?? ending.abort(lost()),
        () => {},
      ),
    LEASE_MS / 4,
  );
  const context: TaskContext = {
    ...backend,
    signal: ending.signal,
    attempt: task.attempts,
    commit: (work) =>
      database.transaction().execute(async (transaction) => {
        if (!(await renewTask(transaction, task))) throw lost();
        return work(transaction);
      }),
  };
  try {
    stopping.throwIfAborted();
    // A task that ignores its signal must still free its slot.
    const aborted = once(ending.signal, 'abort').then(() => Promise.reject(ending.signal.reason));
    const next = await Promise.race([kind.run(JSON.parse(task.payload) as TaskPayload, context), aborted]);
    return { again: next ?? undefined };
  } finally {
    stopping.removeEventListener('abort', stop);
    clearTimeout(deadline);
    clearInterval(heartbeat);
  }
}

/** Runs a claimed task once, and records the outcome. Returns the delay before its next run, if any. */
export async function runTask(backend: Backend, task: TaskRow, stopping: AbortSignal): Promise<number | undefined> {
  let kind: TaskKind | undefined = undefined;
  let outcome: Outcome = {};
  const allowed = (): number => kind?.attempts ?? TASK_DEFAULTS.attempts;
  try {
    kind = taskKind(backend, task.kind);
    if (task.attempts > allowed()) throw new MessageError(jobMessages.taskInterrupted());
    outcome = await attempt(backend, task, kind, stopping);
  } catch (error) {
    // Neither a stop nor an outage of Plinth's own parts counts against the task.
    if (stopping.aborted || outageOf(error))
      outcome = { again: again(stopping.aborted ? 0 : OUTAGE_DELAY_MS), attempts: task.attempts - 1 };
    else {
      const retry = task.attempts < allowed() ? again(retryDelay(task.attempts)) : undefined;
      outcome = { again: retry, attempts: task.attempts, error: shownCause(error) };
      log.warn({ err: error, kind: task.kind, taskId: task.id, attempt: task.attempts }, 'A task failed');
    }
  }
  await backend.database.transaction().execute(async (transaction) => {
    if (await settleTask(transaction, task, outcome))
      await kind?.fail?.(transaction, JSON.parse(task.payload) as TaskPayload, outcome.error!, backend);
  });
  return outcome.again?.delayMs;
}
