// A thread of a job process. It goes on while the job's own thread is stuck in a loop or in native code.
import { writeSync } from 'node:fs';
import { workerData } from 'node:worker_threads';

export interface Watch {
  maxBytes: number;
  parent: number;
  /** The file descriptor that tells the parent that the memory cap was exceeded. */
  alarm: number;
}

const CHECK_MS = 50;
const { maxBytes, parent, alarm } = workerData as Watch;

setInterval(() => {
  const orphaned = process.ppid !== parent;
  if (!orphaned && process.memoryUsage.rss() <= maxBytes) return;
  try {
    if (!orphaned) writeSync(alarm, 'memory');
  } finally {
    process.kill(process.pid, 'SIGKILL');
  }
}, CHECK_MS);
