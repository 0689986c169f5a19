import { setMaxListeners } from 'node:events';
import { sql } from 'kysely';
import type { Backend } from '../backend';
import { listen } from '../database/postgres';
import { outageOf } from '../errors/outage';
import { log, logFailure } from '../monitoring/log';
import { JobProcesses } from './child';
import { runJob } from './job-runs';
import { claim } from './queue';
import { runTask } from './task-runs';
import { claimTask } from './tasks';

const POLL_MS = 1000;
const CHANNEL = 'plinth_work';
const TASK_SLOTS = 16;
/** A cap, so that one company's slow endpoints cannot take every slot. */
const TASK_SLOTS_FOR_A_COMPANY = 8;

/** Makes a function that runs `work` soon after each call, but never twice at once. */
function coalesced(work: () => Promise<void>): () => Promise<void> {
  let last = Promise.resolve();
  let next: Promise<void> | undefined;
  return () =>
    (last = next ??=
      last.then(() => {
        next = undefined;
        return work();
      }));
}

/** Works through the queues of jobs and tasks, beside any number of other runners. */
export class JobRunner {
  private readonly jobs = new Map<Promise<void>, string>();
  private readonly tasks = new Map<Promise<void>, string>();
  private readonly processes = new JobProcesses();
  private readonly stopping = new AbortController();
  private backend?: Backend;
  private poller?: NodeJS.Timeout;
  private stopListening?: () => void;
  private failing = false;

  private readonly fill = coalesced(async () => {
    if (!this.backend?.settings.PLINTH_JOB_SLOTS) return;
    try {
      await this.takeJobs(this.backend);
      await this.takeTasks(this.backend);
      this.failing = false;
    } catch (err) {
      // An outage is logged once, not at each poll.
      if (!this.failing || !outageOf(err)) log.error({ err }, 'The queue could not be read');
      this.failing = true;
    }
  });

  /** Wakes the other workers. If the notification is lost, they find the work at their next poll. */
  private readonly notify = coalesced(async () => {
    if (this.backend?.settings.DATABASE_URL && !this.stopping.signal.aborted)
      await sql`notify ${sql.id(CHANNEL)}`.execute(this.backend.database).catch(() => {});
  });

  start(backend: Backend): void {
    const { DATABASE_URL, PLINTH_JOB_SLOTS } = backend.settings;
    this.backend = backend;
    if (!PLINTH_JOB_SLOTS) return;
    setMaxListeners(0, this.stopping.signal);
    this.poller = setInterval(this.fill, POLL_MS);
    if (DATABASE_URL) this.stopListening = listen(DATABASE_URL, CHANNEL, this.fill);
    void this.fill();
  }

  /** Call it after committing a job or a task, to spare the wait for the next poll. */
  wake(): void {
    void this.fill();
    void this.notify();
  }

  /** Aborts the running work and puts it back in the queue. */
  async stop(): Promise<void> {
    clearInterval(this.poller);
    this.stopListening?.();
    this.stopping.abort();
    await this.fill();
    await Promise.all([...this.jobs.keys(), ...this.tasks.keys()]);
    this.processes.close();
  }

  private async takeJobs(backend: Backend): Promise<void> {
    const { signal } = this.stopping;
    while (this.jobs.size < backend.settings.PLINTH_JOB_SLOTS && !signal.aborted) {
      const job = await claim(backend.database);
      if (!job) return;
      this.track(this.jobs, job, runJob(backend, this.processes, job, signal));
    }
  }

  private async takeTasks(backend: Backend): Promise<void> {
    const { signal } = this.stopping;
    // Bounded, so that a stream of quick tasks cannot starve jobs.
    for (let taken = 0; taken < TASK_SLOTS && this.tasks.size < TASK_SLOTS && !signal.aborted; taken++) {
      const served = [...this.tasks.values()];
      const sated = served.filter((id) => served.filter((each) => each === id).length >= TASK_SLOTS_FOR_A_COMPANY);
      const task = await claimTask(backend.database, sated);
      if (!task) return;
      const run = runTask(backend, task, signal).then((delay) => {
        if (delay && delay <= POLL_MS) setTimeout(this.fill, delay + 1).unref();
      });
      this.track(this.tasks, task, run);
    }
  }

  private track(
    running: Map<Promise<void>, string>,
    { id, kind, company_id: companyId }: { id: string; kind: string; company_id: string },
    work: Promise<void>,
  ): void {
    const run = work.catch(logFailure('The end of some work was not recorded', { id, kind })).finally(() => {
      running.delete(run);
      // SQLite is synchronous, so without this a chain of quick tasks would block requests.
      setImmediate(this.fill);
    });
    running.set(run, companyId);
  }
}
