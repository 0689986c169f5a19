import type { Message } from '../../../contracts/message';
import type { Backend } from '../backend';
import type { Database } from '../database/connect';
import type { Priority } from './priority';

export interface TaskPayload {
  companyId: string;
}

export interface TaskContext extends Backend {
  /** Aborted at shutdown, at the time limit, and when the task is cancelled or another process has taken it. */
  signal: AbortSignal;
  /** 1, unless the runs just before this one threw or were cut off. */
  attempt: number;
  /** A transaction that commits only while this run still holds the task. */
  commit<T>(work: (transaction: Database) => Promise<T>): Promise<T>;
}

/** A task's request to run again. It holds no slot or lease while it waits. */
export interface Again<P> {
  delayMs: number;
  jobId?: string;
  payload?: P;
}

export const again = <P = never>(delayMs: number, payload?: P): Again<P> => ({ delayMs, payload });

/** Runs the task again as soon as a job is done or has failed. */
export const afterJob = <P = never>(jobId: string, payload?: P): Again<P> => ({ delayMs: 0, jobId, payload });

/** Light work with the database and the network. It runs inside a server or a worker, at least once. */
export interface TaskKind<P extends TaskPayload = TaskPayload> {
  name: string;
  /** `normal` unless given. */
  priority?: Priority;
  /** After a throw or a crash it runs again with the same payload, so each step must be safe to repeat. */
  run(payload: P, context: TaskContext): Promise<Again<P> | void>;
  /** How many runs in a row may throw or be cut off. */
  attempts?: number;
  /** The time limit of one run. */
  seconds?: number;
  /** Runs in the transaction that gives the task up. */
  fail?(transaction: Database, payload: P, cause: Message, backend: Backend): Promise<void>;
}

export const TASK_DEFAULTS = { attempts: 5, seconds: 600 };
