// The entry point of a job process. It does one job after another.
import { existsSync, readdirSync } from 'node:fs';
import { constants, setPriority } from 'node:os';
import { join } from 'node:path';
import { Worker } from 'node:worker_threads';
import { messageOf } from '../../core';
import { Refusal } from '../../pipeline/refusal';
import type { FileStore } from '../adapters/files/file-store';
import { openFiles } from '../adapters/files/open';
import { requirePresent } from '../adapters/files/store-id';
import { outageOf } from '../adapters/outage';
import { DamagedFile } from '../models/read-stored';
import { configureLog, log } from '../monitoring/log';
import { PACKAGE_ROOT } from '../package-root';
import type { Assignment, ChildMessage } from './child';
import type { JobSettings } from './job-settings';
import { jobKind } from './kinds';
import { jobMessages } from './messages';
import { shownCause } from './shown-cause';
import { watchStore } from './watch-store';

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
    const { work } = await jobKind(kind).loadWork();
    const progress = (step: string, done: number): void => send({ step, done });
    const result = await work(payload, { files, settings, plugins, progress });
    if (fault()) throw fault();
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
