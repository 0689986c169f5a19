import { fork, type ChildProcess } from 'node:child_process';
import { join } from 'node:path';
import type { Message } from '../../../contracts/message';
import type { Outage } from '../errors/outage';
import { PACKAGE_ROOT } from '../package-root';
import type { Settings } from '../settings/settings';
import type { ModelRef } from '../storage-keys';
import type { WorkContext, WorkResult } from './job-kind';
import { jobEnvironmentOf, jobSettingsOf, type JobSettings } from './job-settings';
import type { Watch } from './job-watchdog';
import { jobMessages } from './messages';

export interface Assignment<S = Settings> {
  kind: string;
  payload: ModelRef;
  settings: S;
  plugins: string[];
}

/** With `refused`, the user's files are at fault. Any other failure is the server's. */
export interface Failure {
  error: Message;
  refused?: boolean;
}

export type JobOutcome = { result: WorkResult; residentBytes: number } | Failure | { outage: Outage; detail: string };
export type ChildMessage = { step: string; done: number } | JobOutcome;

const ALARM = 4;
/** A process that has grown past this, or past half of the cap, is ended to free its memory. */
const MAX_KEPT_BYTES = 600_000_000;
const MAX_IDLE_MS = 60_000;

class JobProcess {
  idleTimer?: NodeJS.Timeout;
  private readonly child: ChildProcess;
  private onMessage?: (message: ChildMessage) => void;

  constructor(settings: Settings) {
    const megabytes = settings.PLINTH_JOB_MEMORY_MB;
    const watch: Watch = { maxBytes: megabytes * 1e6, parent: process.pid, alarm: ALARM };
    this.child = fork(join(PACKAGE_ROOT, 'dist/node/job-process.js'), [JSON.stringify(watch)], {
      execArgv: [],
      env: jobEnvironmentOf(settings),
      stdio: ['ignore', 'inherit', 'inherit', 'ipc', 'pipe'],
    });
    let cause: Message | undefined;
    this.child.stdio?.[ALARM]?.on('data', () => (cause = jobMessages.outOfMemory({ megabytes }))).on('error', () => {});
    this.child.on('message', (message: ChildMessage) => this.onMessage?.(message));
    // The system ran out of processes or descriptors, or the process ended just as it was given a job.
    this.child.on('error', ({ message }) => this.onMessage?.({ outage: 'away', detail: message }));
    this.child.on('close', (code, signal) => {
      const crashed = jobMessages.crashed({ exit: signal ?? `exit ${code}` });
      this.onMessage?.({ error: cause ?? crashed });
    });
  }

  get alive(): boolean {
    return this.child.connected;
  }

  async work(assignment: Assignment, progress: WorkContext['progress'], signal: AbortSignal): Promise<JobOutcome> {
    const seconds = assignment.settings.PLINTH_JOB_SECONDS;
    const reduced: Assignment<JobSettings> = { ...assignment, settings: jobSettingsOf(assignment.settings) };
    const stop = (): void => this.onMessage?.({ error: jobMessages.stopped() });
    const late = { error: jobMessages.tooSlow({ seconds }) };
    const deadline = setTimeout(() => this.onMessage?.(late), seconds * 1000);
    signal.addEventListener('abort', stop);
    try {
      return await new Promise<JobOutcome>((resolve) => {
        this.onMessage = (message) => ('step' in message ? progress(message.step, message.done) : resolve(message));
        if (signal.aborted) stop();
        else this.child.send?.(reduced);
      });
    } finally {
      this.onMessage = undefined;
      clearTimeout(deadline);
      signal.removeEventListener('abort', stop);
    }
  }

  end(): void {
    clearTimeout(this.idleTimer);
    this.child.kill('SIGKILL');
  }
}

/**
 * Runs jobs in other processes, so that no model can stall or crash the server. Loading the pipeline costs more than
 * a small job, so a process is kept for the next one, but only after a success.
 */
export class JobProcesses {
  private readonly idle = new Set<JobProcess>();

  async work(assignment: Assignment, progress: WorkContext['progress'], signal: AbortSignal): Promise<JobOutcome> {
    const { settings } = assignment;
    const taken = [...this.idle].findLast(({ alive }) => alive) ?? new JobProcess(settings);
    this.idle.delete(taken);
    clearTimeout(taken.idleTimer);

    const ending = await taken.work(assignment, progress, signal);
    const room = Math.min(MAX_KEPT_BYTES, (settings.PLINTH_JOB_MEMORY_MB * 1e6) / 2);
    if ('result' in ending && ending.residentBytes < room) {
      this.idle.add(taken);
      taken.idleTimer = setTimeout(() => this.retire(taken), MAX_IDLE_MS);
    } else taken.end();
    return ending;
  }

  close(): void {
    for (const each of this.idle) this.retire(each);
  }

  private retire(idle: JobProcess): void {
    this.idle.delete(idle);
    idle.end();
  }
}
