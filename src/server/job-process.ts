// The entry point of a job process. It does one job after another.
import { existsSync, readdirSync } from 'node:fs';
import { flushCompileCache } from 'node:module';
import { constants, setPriority } from 'node:os';
import { join } from 'node:path';
import { Worker } from 'node:worker_threads';
import { messageOf } from '../core';
import { Refusal } from '../pipeline/refusal';
import { DamagedFile } from './domain/models/read-stored';
import { outageOf } from './platform/errors/outage';
import type { FileStore } from './platform/files/file-store';
import { openFiles } from './platform/files/open';
import { requirePresent } from './platform/files/store-id';
import { configureLog, log } from './platform/monitoring/log';
import { PACKAGE_ROOT } from './platform/package-root';
import type { Assignment, ChildMessage } from './platform/queue/child';
import type { JobKind } from './platform/queue/job-kind';
import type { JobSettings } from './platform/queue/job-settings';
import { jobMessages } from './platform/queue/messages';
import { shownCause } from './platform/queue/shown-cause';
import { watchStore } from './platform/queue/watch-store';

// Not through the features, whose routes and schemas would slow the start of this process.
const MODULES = import.meta.glob<Record<string, JobKind>>(['./domain/*/*-job.ts', '../plugins/*/server/**/*-job.ts'], {
  eager: true,
});
const KINDS = Object.values(MODULES)
  .flatMap((exported) => Object.values(exported))
  .filter((each) => typeof each === 'object');

const send = (message: ChildMessage): void => void process.send?.(message);

// On Linux each thread has a priority of its own, and a new one takes its maker's. The watchdog keeps the normal one.
const threads = existsSync('/proc/self/task') ? readdirSync('/proc/self/task').map(Number) : [0];
new Worker(join(PACKAGE_ROOT, 'dist/node/job-watchdog.js'), { workerData: JSON.parse(process.argv[2]!) }).unref();
// So that requests are answered promptly while every core converts.
for (const thread of threads) {
  try {
    setPriority(thread, constants.priority.PRIORITY_BELOW_NORMAL);
  } catch {
    // The thread has ended, or Plinth was started at a lower priority still.
  }
}
process.once('disconnect', () => process.exit(1));
// Ctrl+C reaches the whole process group. The server ends this process itself, and queues the job again.
process.on('SIGINT', () => {}).on('SIGTERM', () => {});

let store: FileStore | undefined;

async function doJob({ kind, payload, settings, plugins }: Assignment<JobSettings>): Promise<ChildMessage> {
  if (!store) configureLog(settings);
  const { files, fault } = watchStore((store ??= await openFiles(settings)));
  try {
    await requirePresent(files);
    const { work } = await KINDS.find(({ name }) => name === kind)!.loadWork();
    const progress = (step: string, done: number): void => send({ step, done });
    const result = await work(payload, { files, settings, plugins, progress });
    if (fault()) throw fault();
    // Node would write it at exit, but this process ends by being killed.
    flushCompileCache();
    return { result, residentBytes: process.memoryUsage.rss() };
  } catch (thrown) {
    const err = fault() ?? thrown;
    const outage = outageOf(err);
    if (outage) return { outage, detail: messageOf(err) };
    if (err instanceof Refusal) return { error: err.detail, refused: true };
    log.error({ err, kind, modelId: payload.modelId }, 'A job failed');
    return { error: fault() || err instanceof DamagedFile ? jobMessages.unreadable() : shownCause(err) };
  }
}

process.on('message', (assignment: Assignment<JobSettings>) => void doJob(assignment).then(send));
