const FREE_FAILURES = 5;
export const MAX_LOCK_MS = 15 * 60_000;

/** As in Cognito, each failure from the fifth on doubles a lock of one second. Gives its end, or zero. */
export function lockAfter(failures: number, now: number): number {
  if (failures < FREE_FAILURES) return 0;
  return now + Math.min(MAX_LOCK_MS, 1000 * 2 ** (failures - FREE_FAILURES));
}
