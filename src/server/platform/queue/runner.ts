import { sql } from 'kysely';
import type { Backend } from '../backend';
import { listen } from '../database/postgres';
import { outageOf } from '../errors/outage';
import { log, logFailure } from '../monitoring/log';
import { JobProcesses } from './child';
import { claim, isInTheWay, type Wanted } from './claim';
import { runJob } from './job-runs';
import { kindsOn } from './kinds';
import { BACKGROUND, HIGH, NORMAL } from './priority';
import type { QueueRow } from './tables';
import { runTask } from './task-runs';

const POLL_MS = 1000;
const CHANNEL = 'plinth_work';
const TASK_SLOTS = 16;
/** A cap, so that one company's slow endpoints cannot take every slot. */
const TASK_SLOTS_FOR_A_COMPANY = 8;
/** A task is not interrupted, so background tasks must leave slots free. */
const BACKGROUND_TASK_SLOTS = 4;

interface Run {
  row: QueueRow;
  /** Aborting it puts the work back in the queue. */
  stop: AbortController;
  ended: Promise<void>;
}

/** The work that an incidental job gives its slot to. */
const outranking = ({ priority, company_id: companyId }: QueueRow): Partial<Wanted> =>
  priority === BACKGROUND ? { upTo: NORMAL } : { upTo: HIGH, companyId };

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

/** Works through the queue, beside any number of other runners. */
export class JobRunner {
  private readonly runs = new Set<Run>();
  private readonly processes = new JobProcesses();
  private backend?: Backend;
  private poller?: NodeJS.Timeout;
  private stopListening?: () => void;
  private failing = false;
  private stopped = false;

  private readonly fill = coalesced(async () => {
    if (!this.backend?.settings.PLINTH_JOB_SLOTS || this.stopped) return;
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
    if (this.backend?.settings.DATABASE_URL && !this.stopped)
      await sql`notify ${sql.id(CHANNEL)}`.execute(this.backend.database).catch(() => {});
  });

  start(backend: Backend): void {
    const { DATABASE_URL, PLINTH_JOB_SLOTS } = backend.settings;
    this.backend = backend;
    if (!PLINTH_JOB_SLOTS) return;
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
    this.stopped = true;
    for (const { stop } of this.runs) stop.abort();
    await this.fill();
    await Promise.all([...this.runs].map(({ ended }) => ended));
    this.processes.close();
  }

  /** The runs that hold a slot. */
  private running(type: QueueRow['type']): Run[] {
    return [...this.runs].filter(({ row, stop }) => row.type === type && !stop.signal.aborted);
  }

  private async takeJobs(backend: Backend): Promise<void> {
    const { database, settings } = backend;
    const wanted: Wanted = { type: 'job', kinds: kindsOn(backend, 'job') };
    const start = (job: QueueRow): void => this.track(job, (signal) => runJob(backend, this.processes, job, signal));
    const isFull = (): boolean => this.running('job').length >= settings.PLINTH_JOB_SLOTS;
    const incidental = (): Run[] => this.running('job').filter(({ row }) => row.incidental);

    for (const { row, stop, ended } of incidental()) {
      if (!(await isInTheWay(database, row, wanted.kinds))) continue;
      stop.abort();
      // What waits for it can be claimed only once it is back in the queue.
      await ended;
    }
    while (!isFull() && !this.stopped) {
      const job = await claim(database, wanted);
      if (!job) return;
      start(job);
    }
    // Claimed first, so that of many workers only one gives up a job for it.
    for (const { row, stop } of incidental().toSorted((a, b) => b.row.priority - a.row.priority)) {
      const job = !this.stopped && (await claim(database, { ...wanted, ...outranking(row) }));
      if (!job) continue;
      if (isFull()) stop.abort();
      start(job);
    }
  }

  private async takeTasks(backend: Backend): Promise<void> {
    const kinds = kindsOn(backend, 'task');
    // Bounded, so that a stream of quick tasks cannot starve jobs.
    for (let taken = 0; taken < TASK_SLOTS && !this.stopped; taken++) {
      const rows = this.running('task').map(({ row }) => row);
      if (rows.length >= TASK_SLOTS) return;
      const served = rows.map((row) => row.company_id);
      const sated = served.filter((id) => served.filter((each) => each === id).length >= TASK_SLOTS_FOR_A_COMPANY);
      const inBackground = rows.filter(({ priority }) => priority === BACKGROUND).length;
      const upTo = inBackground < BACKGROUND_TASK_SLOTS ? BACKGROUND : NORMAL;
      const task = await claim(backend.database, { type: 'task', kinds, upTo, exceptCompanies: sated });
      if (!task) return;
      this.track(task, async (signal) => {
        const delay = await runTask(backend, task, signal);
        if (delay && delay <= POLL_MS) setTimeout(this.fill, delay + 1).unref();
      });
    }
  }

  private track(row: QueueRow, work: (stopping: AbortSignal) => Promise<void>): void {
    const stop = new AbortController();
    if (this.stopped) stop.abort();
    const ended = work(stop.signal)
      .catch(logFailure('The end of some work was not recorded', { id: row.id, kind: row.kind }))
      .finally(() => {
        this.runs.delete(run);
        // SQLite is synchronous, so without this a chain of quick tasks would block requests.
        setImmediate(this.fill);
      });
    const run = { row, stop, ended };
    this.runs.add(run);
  }
}
