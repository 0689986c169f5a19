import { getHeapStatistics, setFlagsFromString } from 'node:v8';
import { runInNewContext } from 'node:vm';

/** Objects, arrays and images may grow by this much before it is worth looking for dead ones. */
const SLACK_BYTES = 150_000_000;

let collect: (() => void) | undefined;
let leastBytes = Infinity;

function bytesInUse(): number {
  const { used_heap_size: objects, external_memory: arrays } = getHeapStatistics();
  return objects + arrays;
}

/**
 * V8 lets a gigabyte of dead arrays pile up, which a job's limit counts. Call this between steps that make large ones.
 * It costs nothing while memory has hardly grown, unless a step has `ended` and let go of what it held.
 */
export function collectGarbage({ ended = false } = {}): void {
  const bytes = bytesInUse();
  leastBytes = Math.min(leastBytes, bytes);
  if (bytes < (ended ? 3 * SLACK_BYTES : leastBytes + SLACK_BYTES)) return;
  if (!collect) {
    setFlagsFromString('--expose-gc');
    // Arrays are otherwise freed some time later, on another thread.
    setFlagsFromString('--no-concurrent-array-buffer-sweeping');
    collect = runInNewContext('gc') as () => void;
  }
  collect();
  leastBytes = bytesInUse();
}
