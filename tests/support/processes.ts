// What Linux says of a process.
import { existsSync, readdirSync, readFileSync } from 'node:fs';

export const hasProc = existsSync('/proc/self/stat');

/** Empty once the process has gone. */
export function procFile(path) {
  try {
    return readFileSync(`/proc/${path}`, 'utf8');
  } catch {
    return '';
  }
}

/** The fields after the program's name, from the state on. */
const statOf = (path) => procFile(`${path}/stat`).split(') ').at(-1).split(' ');

export const isRunning = (pid) => !['', 'Z'].includes(statOf(pid)[0]);

/** The CPU time of a process's main thread, in ticks. */
export function mainThreadTicks(pid) {
  const fields = statOf(`${pid}/task/${pid}`);
  return Number(fields[11]) + Number(fields[12]);
}

export const offloadProcessesOf = (parent) =>
  readdirSync('/proc')
    .map(Number)
    .filter((pid) => pid && Number(statOf(pid)[1]) === parent && procFile(`${pid}/cmdline`).includes('tinypool'));
