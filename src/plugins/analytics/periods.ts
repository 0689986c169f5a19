import { addDays, calendarOf, firstOfMonth, lengthOf, monthBefore, type Period } from './contract/days';

const lastDays =
  (days: number) =>
  (today: string): Period => ({ dateFrom: addDays(today, 1 - days), dateTo: today });

const PRESETS = {
  today: lastDays(1),
  week: lastDays(7),
  month: (today) => ({ dateFrom: monthBefore(today), dateTo: today }),
  quarter: lastDays(90),
  thisMonth: (today) => ({ dateFrom: firstOfMonth(today), dateTo: today }),
  previousMonth: (today) => ({ dateFrom: firstOfMonth(monthBefore(today)), dateTo: addDays(firstOfMonth(today), -1) }),
  thisYear: (today) => ({ dateFrom: `${today.slice(0, 4)}-01-01`, dateTo: today }),
} satisfies Record<string, (today: string) => Period>;

export type Preset = keyof typeof PRESETS;
export const PRESET_NAMES = Object.keys(PRESETS) as Preset[];

export const periodOf = (preset: Preset, today = calendarOf()(Date.now())): Period => PRESETS[preset](today);

/** The period of equal length that ends the day before this one starts. */
export function periodBefore(period: Period): Period {
  return { dateFrom: addDays(period.dateFrom, -lengthOf(period)), dateTo: addDays(period.dateFrom, -1) };
}
