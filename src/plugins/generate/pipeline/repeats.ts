// Finds where a pattern repeats, and makes a run of it longer or shorter by whole repeats.
import type { Pixels } from '../../../pipeline/images/pixels';
import type { Point } from './polygon';
import { cheapest, mean, range } from './statistics';

/** Row `at + period` continues the pattern just as row `at` does. */
interface Repeat {
  at: number;
  period: number;
  /** How plainly the join shows, from 0 to 1. */
  flaw: number;
}

/** Consecutive rows of a picture. */
export interface Run {
  from: number;
  to: number;
  /** How plainly a stretch shows, from 0 where all rows are alike to 1. */
  detail: number;
  repeats: Repeat[];
}

/** In levels of 255: rows that differ by less look alike, and by more have a clear pattern. */
const ALIKE = 2.5;
const PATTERNED = 7;
/** Rows a period apart differ by at most this share of what any two rows do. */
const PERIODIC = 0.66;
/** A join may differ by this share of it too, and at its worst point by so many levels. */
const JOIN = { share: 0.5, worst: 60 };
const JOIN_ROWS = 2;
const LEAST_PERIOD = 4;
const MOST_REPEATS = 24;
/** A stretch by less than this is better than a join. */
const JOIN_COST = 0.05;
/** Columns are compared at this many places when periods are looked for. */
const SAMPLES = 64;

/** The mean and the largest difference between two rows, in every `stride`th column. */
function difference({ data, width }: Pixels, first: number, second: number, stride = 1): Point {
  const shift = (second - first) * width * 4;
  let total = 0;
  let worst = 0;
  let count = 0;
  for (let at = (first * width + (first % stride)) * 4; at < (first + 1) * width * 4; at += stride * 4) {
    const apart = Math.max(
      Math.abs(data[at]! - data[at + shift]!),
      Math.abs(data[at + 1]! - data[at + shift + 1]!),
      Math.abs(data[at + 2]! - data[at + shift + 2]!),
    );
    total += apart;
    if (apart > worst) worst = apart;
    count++;
  }
  return [total / count, worst];
}

/** The row at which a jump by `period` shows least, if it passes. */
function joinOf(pixels: Pixels, from: number, to: number, period: number, typical: number): Repeat | undefined {
  const flaws = range(from, to - period).map((row) => {
    const [apart, worst] = difference(pixels, row, row + period);
    // A busy pattern hides a point that does not meet.
    return Math.max(apart / Math.max(ALIKE * 1.5, typical * JOIN.share), worst / (JOIN.worst + 2 * typical));
  });
  const joins = range(JOIN_ROWS, flaws.length - JOIN_ROWS + 1).map((at) => ({
    at: from + at,
    period,
    flaw: mean(flaws.slice(at - JOIN_ROWS, at + JOIN_ROWS)),
  }));
  const best = joins.length ? cheapest(joins, ({ flaw }) => flaw) : undefined;
  return best && best.flaw < 1 ? best : undefined;
}

/** Only what the picture shows at least twice counts as a repeat, so a single motif is never doubled or dropped. */
export function runOf(pixels: Pixels, from: number, to: number): Run {
  const length = to - from;
  const stride = Math.ceil(pixels.width / SAMPLES);
  const byLag = range(0, Math.floor(length * 0.8)).map((lag) => {
    const rows = range(from, to - lag).filter((row) => length < SAMPLES * 2 || row % 2 === 0);
    return mean(rows.map((row) => difference(pixels, row, row + lag, stride)[0]));
  });
  const typical = mean(byLag.slice(1));
  const detail = Math.min(1, Math.max(0, (typical - ALIKE) / (PATTERNED - ALIKE)));
  const periods = range(LEAST_PERIOD, byLag.length - 1).filter((lag) => {
    const apart = byLag[lag]!;
    if (typical < ALIKE) return lag % LEAST_PERIOD === 0;
    const isDip = apart <= Math.min(...byLag.slice(Math.max(1, lag - 3), lag + 4));
    return isDip && apart < PERIODIC * Math.min(typical * 1.15, Math.max(...byLag.slice(0, lag)));
  });
  const repeats = periods.flatMap((period) => joinOf(pixels, from, to, period, typical) ?? []);
  // Few rows lie a long period apart, so they may be alike by chance.
  const shortest = repeats[0]?.period ?? Infinity;
  return { from, to, detail, repeats: shortest <= length / 2 + 1 ? repeats : [] };
}

/** The ranges of rows that, laid end to end, come closest to `length` rows. */
export function rowsFor({ from, to, repeats }: Run, length: number): Point[] {
  const own = to - from;
  if (!repeats.length || length <= 0) return [[from, to]];
  const misfit = (rows: number): number => Math.abs(Math.log(length / rows));
  const choices = repeats.map((repeat) => {
    const times = Math.max(-1, Math.min(MOST_REPEATS, Math.round((length - own) / repeat.period)));
    const joins = times ? JOIN_COST * (1 + repeat.flaw) + Math.abs(times) / 200 : 0;
    return { ...repeat, times, cost: misfit(own + times * repeat.period) + joins };
  });
  const { at, period, times, cost } = cheapest(choices, (choice) => choice.cost);
  if (!times || cost >= misfit(own)) return [[from, to]];
  const next = at + period;
  return times < 0
    ? [
        [from, at],
        [next, to],
      ]
    : [[from, next], ...range(1, times).map((): Point => [at, next]), [at, to]];
}
