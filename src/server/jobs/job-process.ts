// The entry point of a job's child process.
import { messageOf } from '../../core';
import { Refusal } from '../../pipeline/refusal';
import { DiskFiles } from '../adapters/files/disk-files';
import type { Assignment, ChildMessage } from './child';
import { jobKind } from './kinds';

const send = (message: ChildMessage): void => void process.send?.(message);

process.once('disconnect', () => process.exit(1));
// Ctrl+C reaches the whole process group. The server ends this process itself, and queues the job again.
process.on('SIGINT', () => {}).on('SIGTERM', () => {});

process.once('message', async ({ kind, payload, settings, plugins }: Assignment) => {
  try {
    const { work } = await jobKind(kind).loadWork();
    const progress = (step: string, done: number): void => send({ step, done });
    send({ result: await work(payload, { files: new DiskFiles(settings), settings, plugins, progress }) });
  } catch (error) {
    if (!(error instanceof Refusal)) console.error(`The ${kind} job for model ${payload.modelId} failed:`, error);
    send({ error: messageOf(error) });
  }
});
