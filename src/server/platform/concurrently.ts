/** A bucket has high latency, but handles many requests at once. */
const AT_ONCE = 8;

/** Runs `work` for each item, several at a time. Even after a failure, it settles only when none is running. */
export async function forEachConcurrently<T>(items: AsyncIterable<T>, work: (item: T) => Promise<void>): Promise<void> {
  const shared = (async function* () {
    yield* items;
  })();
  const lanes = Array.from({ length: AT_ONCE }, async () => {
    for await (const item of shared) await work(item);
  });
  for (const lane of await Promise.allSettled(lanes)) if (lane.status === 'rejected') throw lane.reason;
}
