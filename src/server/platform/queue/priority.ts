/**
 * The lowest `priority` goes first. Incidental work is that which no change depends on: other work with its ordering
 * key passes it, and interrupts it if it is a job.
 */
export const PRIORITIES = {
  /** Somebody waits for it. It passes the company's other work, though not earlier work with its ordering key. */
  high: { priority: 0, incidental: 0 },
  normal: { priority: 1, incidental: 0 },
  /** It takes its turn like normal work, but gives its slot to the company's work of high priority. */
  preview: { priority: 1, incidental: 1 },
  /** It runs when no company has other work waiting, and gives its slot to any. */
  background: { priority: 2, incidental: 1 },
} as const;

export type Priority = keyof typeof PRIORITIES;

export const HIGH = PRIORITIES.high.priority;
export const NORMAL = PRIORITIES.normal.priority;
export const BACKGROUND = PRIORITIES.background.priority;
