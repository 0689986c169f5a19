export const sum = (values: readonly number[]): number => values.reduce((total, value) => total + value, 0);

export const mean = (values: readonly number[]): number => (values.length ? sum(values) / values.length : 0);

/** The value that this share of the others lie below. Zero if there are none. */
export const quantile = (values: ArrayLike<number>, share: number): number =>
  Float64Array.from(values).toSorted()[Math.min(values.length - 1, Math.floor(values.length * share))] ?? 0;

export const median = (values: ArrayLike<number>): number => quantile(values, 0.5);

/** The first item with the lowest cost. */
export function cheapest<T>(items: readonly T[], costOf: (item: T) => number): T {
  const costs = items.map(costOf);
  return items[costs.indexOf(Math.min(...costs))]!;
}

/** The whole numbers from `from` up to, but without, `to`. */
export const range = (from: number, to: number): number[] =>
  Array.from({ length: Math.max(0, to - from) }, (_, at) => from + at);

/** The largest difference in any channel of two colours. */
export const contrast = (a: readonly number[], b: readonly number[]): number =>
  Math.max(...a.map((value, channel) => Math.abs(value - b[channel]!)));
