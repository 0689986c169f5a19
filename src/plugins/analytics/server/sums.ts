import { sql } from 'kysely';
import type { Database } from '../../../server/platform/database/connect';
import type { Figures } from '../contract/endpoints';
import type { ZonedPeriod } from './period';
import { cover, SPANS, type SpanRange } from './spans';

const FIGURES = [
  sql<number>`sum(views)`.as('count'),
  sql<number>`sum(ar_views)`.as('arCount'),
  sql<number>`sum(collections)`.as('addedToCollection'),
] as const;

function countsIn(database: Database, companyId: string, series: string, { span, from, to }: SpanRange) {
  return database
    .selectFrom('event_counts')
    .where('company_id', '=', companyId)
    .where('series', '=', series)
    .where('span', '=', span)
    .where('start', '>=', from)
    .where('start', '<', to);
}

/** A query for the figures of each label of a series. */
export function sumsByLabel(database: Database, companyId: string, series: string, { from, to }: ZonedPeriod) {
  const ranges = cover(from, to);
  // A day that a zone skipped has no quarter hours.
  const counts = (ranges.length ? ranges : [{ span: 1, from, to }])
    .map((range) => countsIn(database, companyId, series, range).select(['label', 'views', 'ar_views', 'collections']))
    .reduce((all, more) => all.unionAll(more));
  return database
    .selectFrom(counts.as('counts'))
    .select(['label', ...FIGURES])
    .groupBy('label');
}

export function total(rows: readonly Figures[]): Figures {
  const sum = (name: keyof Figures): number => rows.reduce((all, row) => all + row[name], 0);
  return { count: sum('count'), arCount: sum('arCount'), addedToCollection: sum('addedToCollection') };
}

export const mostViewedFirst = (a: Figures & { label: string }, b: Figures & { label: string }): number =>
  b.count - a.count || b.arCount - a.arCount || (a.label < b.label ? -1 : 1);

/** A company's figures from each of these quarter hours up to the next. */
export async function sumsBetween(database: Database, companyId: string, edges: number[]): Promise<Figures[]> {
  const span = SPANS.find((length) => edges.every((edge) => edge % length === 0))!;
  const rows = await countsIn(database, companyId, 'source', { span, from: edges[0]!, to: edges.at(-1)! })
    .select(['start', ...FIGURES])
    .groupBy('start')
    .orderBy('start')
    .execute();
  let next = 0;
  return edges.slice(1).map((end) => {
    const first = next;
    while (next < rows.length && rows[next]!.start < end) next++;
    return total(rows.slice(first, next));
  });
}
