import { fork } from 'node:child_process';
import { join } from 'node:path';
import { PACKAGE_ROOT } from '../package-root';
import type { Settings } from '../settings';
import type { ModelRef } from '../storage-keys';
import type { WorkContext, WorkResult } from './job-kind';

export interface Assignment {
  kind: string;
  payload: ModelRef;
  settings: Settings;
  plugins: string[];
}

export type ChildMessage = { step: string; done: number } | { result: WorkResult } | { error: string };

/** Runs a job's work in a process of its own, so that no model can stall or crash the server. */
export function workInChild(
  assignment: Assignment,
  progress: WorkContext['progress'],
  signal: AbortSignal,
): Promise<WorkResult> {
  const seconds = assignment.settings.PLINTH_JOB_SECONDS;
  return new Promise((resolve, reject) => {
    const child = fork(join(PACKAGE_ROOT, 'dist/node/job-process.js'), { signal, killSignal: 'SIGKILL', execArgv: [] });
    const deadline = setTimeout(() => {
      reject(new Error(`The conversion was stopped after ${seconds} seconds. Try a lighter model.`));
      child.kill('SIGKILL');
    }, seconds * 1000);
    child.on('message', (message: ChildMessage) => {
      if ('step' in message) return progress(message.step, message.done);
      if ('result' in message) resolve(message.result);
      else reject(new Error(message.error));
      child.kill('SIGKILL');
    });
    child.on('error', reject);
    child.on('close', (code, killedBy) => {
      clearTimeout(deadline);
      reject(
        new Error(
          `The converter stopped (${killedBy ?? `exit ${code}`}). The model may need more memory than the server has.`,
        ),
      );
    });
    child.send(assignment);
  });
}
