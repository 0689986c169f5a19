import { HttpError } from '../../../server/platform/errors/http-error';
import { addDays, calendarOf, monthBefore, type Period } from '../contract/days';
import type { PeriodQuery } from '../contract/endpoints';
import { analyticsMessages } from '../contract/messages';
import { QUARTER_MS, quarterOf } from './spans';

/** No zone's midnight is further from UTC's than this many quarter hours. */
const MAX_OFFSET = 64;

export interface ZonedPeriod extends Period {
  /** Its first quarter hour, and the first one after it. */
  from: number;
  to: number;
  startOf(day: string): number;
}

function calendarFor(timeZone: string): (time: number) => string {
  try {
    return calendarOf(timeZone);
  } catch {
    throw new HttpError(400, analyticsMessages.unknownTimeZone());
  }
}

export function periodOf(query: PeriodQuery): ZonedPeriod {
  const dayOf = calendarFor(query.timeZone);
  const dateTo = query.dateTo ?? query.endDate ?? dayOf(Date.now());
  const dateFrom = query.dateFrom ?? query.startDate ?? monthBefore(dateTo);
  if (dateFrom > dateTo) throw new HttpError(400, analyticsMessages.periodReversed());

  // A binary search, which also works on a day whose midnight is skipped by a clock change.
  function startOf(day: string): number {
    const utc = quarterOf(Date.parse(day));
    let low = utc - MAX_OFFSET;
    let high = utc + MAX_OFFSET;
    while (low < high) {
      const middle = Math.floor((low + high) / 2);
      if (dayOf(middle * QUARTER_MS) < day) low = middle + 1;
      else high = middle;
    }
    return low;
  }
  return { dateFrom, dateTo, from: startOf(dateFrom), to: startOf(addDays(dateTo, 1)), startOf };
}
