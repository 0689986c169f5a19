// A report comes from five endpoints.
import {
  searchCount,
  searchModelViewCount,
  searchSiteCount,
  searchSourceTypeCount,
  searchViewCountPerDay,
} from './contract/endpoints';
import type { EndpointInput } from '../../contracts/api/endpoint';
import type { Queries } from '../../services';

export const REPORT_ENDPOINTS = [
  searchCount,
  searchViewCountPerDay,
  searchModelViewCount,
  searchSourceTypeCount,
  searchSiteCount,
];

/** A report is costly to sum, and its figures should hold still while they are read. */
export const NO_POLL = { poll: () => false as const };

type Input = () => EndpointInput<typeof searchCount> | undefined;

/** The parts that two periods are compared by. */
export const watchComparable = (queries: Queries, input: Input) => ({
  totals: queries.watch(searchCount, input, NO_POLL),
  days: queries.watch(searchViewCountPerDay, input, NO_POLL),
  models: queries.watch(searchModelViewCount, input, NO_POLL),
});

export const watchReport = (queries: Queries, input: Input) => ({
  ...watchComparable(queries, input),
  sources: queries.watch(searchSourceTypeCount, input, NO_POLL),
  sites: queries.watch(searchSiteCount, input, NO_POLL),
});

export type ComparableQueries = ReturnType<typeof watchComparable>;
export type ReportQueries = ReturnType<typeof watchReport>;

type Parts = Record<string, { data: unknown }>;
export type DataOf<P extends Parts> = { [Name in keyof P]: NonNullable<P[Name]['data']> };

/** Undefined until every part has loaded. */
export function dataOf<P extends Parts>(parts: P): DataOf<P> | undefined {
  const entries = Object.entries(parts).map(([name, { data }]) => [name, data]);
  return entries.every(([, data]) => data) ? (Object.fromEntries(entries) as DataOf<P>) : undefined;
}
