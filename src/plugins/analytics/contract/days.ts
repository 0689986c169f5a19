// Calendar days, written YYYY-MM-DD.
const DAY_MS = 86_400_000;

export interface Period {
  dateFrom: string;
  dateTo: string;
}

const dayAt = (time: number): string => new Date(time).toISOString().slice(0, 10);

export const addDays = (day: string, days: number): string => dayAt(Date.parse(day) + days * DAY_MS);

/** How many days a period has, its first and last included. */
export const lengthOf = ({ dateFrom, dateTo }: Period): number =>
  (Date.parse(dateTo) - Date.parse(dateFrom)) / DAY_MS + 1;

export const firstOfMonth = (day: string): string => `${day.slice(0, 8)}01`;

/** The same day of the month before, or its last day where it is shorter. */
export function monthBefore(day: string): string {
  const last = addDays(firstOfMonth(day), -1);
  const same = last.slice(0, 8) + day.slice(8);
  return same < last ? same : last;
}

/** Gives the day that a time falls on in a time zone: the system's own by default. Throws for an unknown zone. */
export function calendarOf(timeZone?: string): (time: number) => string {
  const format = new Intl.DateTimeFormat('en', { timeZone, year: 'numeric', month: '2-digit', day: '2-digit' });
  return (time) => {
    const { year, month, day } = Object.fromEntries(format.formatToParts(time).map(({ type, value }) => [type, value]));
    return `${year}-${month}-${day}`;
  };
}
