/** Every time zone's midnight falls on a quarter hour, so that is the finest count kept. */
export const QUARTER_MS = 900_000;

/** Each event is counted in its UTC day, its hour and its quarter hour. */
export const SPANS = [96, 4, 1] as const;

export const quarterOf = (time: number): number => Math.floor(time / QUARTER_MS);

/** The spans of one length that start from `from` up to, but not at, `to`. */
export interface SpanRange {
  span: number;
  from: number;
  to: number;
}

/** Covers the quarter hours from `from` up to `to` exactly once, with the fewest spans. */
export function cover(from: number, to: number, spans: readonly number[] = SPANS): SpanRange[] {
  const [span, ...finer] = spans;
  if (!span || from >= to) return [];
  const first = Math.ceil(from / span) * span;
  const last = Math.floor(to / span) * span;
  if (first >= last) return cover(from, to, finer);
  return [...cover(from, first, finer), { span, from: first, to: last }, ...cover(last, to, finer)];
}
