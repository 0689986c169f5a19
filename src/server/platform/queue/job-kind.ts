import type { Actor } from '../../../contracts/actor';
import type { Message } from '../../../contracts/message';
import type { Backend } from '../backend';
import type { Database } from '../database/connect';
import type { FileStore } from '../files/file-store';
import type { ModelRef } from '../storage-keys';
import type { JobSettings } from './job-settings';
import type { Priority } from './priority';

export interface WorkContext {
  files: FileStore;
  settings: JobSettings;
  /** What `plugins.json` lists: ids, and the folders of outside plugins. */
  plugins: string[];
  progress(step: string, done: number): void;
}

export interface WorkResult {
  warnings: Message[];
}

/** The heavy part of a job. It runs in a child process that other jobs use too, sees only files, and may run again. */
export type Work<P extends ModelRef = ModelRef, R extends WorkResult = WorkResult> = (
  payload: P,
  context: WorkContext,
) => Promise<R>;

export interface JobKind<P extends ModelRef = ModelRef, R extends WorkResult = WorkResult> {
  name: string;
  /** `normal` unless given. */
  priority?: Priority;
  /** Its progress and its failure show on the model, where it can be tried again. */
  shown?: boolean;
  /** For incidental work that is wrong once a later job of its model has run. It then ends without running. */
  voidOncePassed?: boolean;
  /** Lazy, so that the process that serves requests never loads the pipeline. */
  loadWork(): Promise<{ work(payload: P, context: WorkContext): Promise<R> }>;
  /** Records the result, in the transaction that marks the job done: it happens exactly once. */
  finish(transaction: Database, payload: P, result: R, backend: Backend): Promise<void>;
  /** Runs in the transaction that marks the job failed, whatever the cause. */
  fail?(transaction: Database, payload: P, cause: Message, backend: Backend): Promise<void>;
  /** Drops the files that were uploaded for the job. It runs when they were refused or the job was cancelled, and never for a fault of the server. */
  discard?(transaction: Database, payload: P): Promise<void>;
}

export interface JobFailure extends ModelRef {
  job: { id: string; kind: string };
  actor?: Actor;
  error: Message;
  /** It was a preview or background work, so no change was lost. */
  incidental?: boolean;
}

declare module '../feature' {
  interface Feature {
    /** Runs in the transaction that marks any job failed. */
    onJobFailure?: readonly ((backend: Backend, transaction: Database, failure: JobFailure) => Promise<void>)[];
    /** Runs after each attempt at any job. */
    afterJob?: readonly ((backend: Backend, model: ModelRef) => Promise<void>)[];
  }
}
