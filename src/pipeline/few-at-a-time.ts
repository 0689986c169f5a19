/** Maps three items at a time: enough to keep two cores busy to the end, and few enough to bound the memory of decoded images. */
export async function fewAtATime<T, R>(items: readonly T[], map: (item: T, at: number) => Promise<R>): Promise<R[]> {
  const results: R[] = [];
  const queue = items.entries();
  const work = async (): Promise<void> => {
    for (const [at, item] of queue) results[at] = await map(item, at);
  };
  await Promise.all([work(), work(), work()]);
  return results;
}
