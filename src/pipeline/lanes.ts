/** Returns a function that runs work, no more than `count` pieces at once. */
export function lanes(count: number): <T>(work: () => Promise<T>) => Promise<T> {
  const ends: Promise<unknown>[] = Array.from({ length: count }, () => Promise.resolve());
  return (work) => {
    const result = ends.shift()!.then(work);
    ends.push(Promise.allSettled([result]).then(() => undefined));
    return result;
  };
}
