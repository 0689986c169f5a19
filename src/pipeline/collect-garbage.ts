import { setFlagsFromString } from 'node:v8';
import { runInNewContext } from 'node:vm';

/** Arrays and images may grow by this much before it is worth looking for dead ones. */
const SLACK_BYTES = 150_000_000;

let collect: (() => void) | undefined;
let leastBytes = 0;

/** Call it after a step that leaves large arrays behind. V8 lets a gigabyte of them pile up, which a job's limit counts. */
export function collectGarbage(): void {
  const { external } = process.memoryUsage();
  leastBytes = Math.min(leastBytes, external);
  if (external < leastBytes + SLACK_BYTES) return;
  if (!collect) {
    setFlagsFromString('--expose-gc');
    // Arrays are otherwise freed some time later, on another thread.
    setFlagsFromString('--no-concurrent-array-buffer-sweeping');
    collect = runInNewContext('gc') as () => void;
  }
  collect();
  leastBytes = process.memoryUsage().external;
}
